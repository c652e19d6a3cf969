"""Let a caller stop long work. Loops call `checkpoint`; a check that raises ends them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


def checkpoint() -> None:
    _check.get()()


@contextmanager
def checking(check: Callable[[], None]) -> Iterator[None]:
    """Within this block, and on this thread, every checkpoint calls `check`."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)
