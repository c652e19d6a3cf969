"""One memory budget for all visitors together: LOGREG_MEMORY_MB.

What is in use is measured, not counted, so nothing escapes it. Work that is about to need much
more reserves it first, through `limits.need_memory`, and is refused if that would pass the budget.
"""

import math
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from threading import Lock

import psutil
import streamlit as st

from logreg_app import limits
from logreg_app.errors import DataError
from logreg_app.text import Message
from logreg_app.ui.host import allocator, sessions

MB = 2**20
DEFAULT_SHARE = 0.8  # of the machine's memory, or the container's
UPLOAD_SHARE = 0.8  # of the budget. The rest is kept for the work of those who have a file already
SMALL = 8 * MB  # work of this size is never refused, so the lessons go on in a full server
CONTAINER_LIMITS = "/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"

_budget, _when_empty = math.inf, 0  # in bytes. There is no budget until a server starts
_reserved: dict[object, int] = {}
_lock = Lock()


class ServerFull(DataError):
    def __init__(self, message: Message) -> None:
        super().__init__(message.english, **message.values)


def start() -> None:
    global _budget, _when_empty
    _budget, _when_empty = budget(), in_use()


def budget() -> float:
    if setting := os.environ.get("LOGREG_MEMORY_MB"):
        if not setting.isdecimal():
            raise ValueError(f"LOGREG_MEMORY_MB must be a number of MB, such as 800: {setting!r}")
        return int(setting) * MB
    sizes = [psutil.virtual_memory().total]
    for path in CONTAINER_LIMITS:
        with suppress(OSError, ValueError):  # no container, or one without a limit
            sizes.append(int(Path(path).read_text()))
    return DEFAULT_SHARE * min(sizes)


def in_use() -> int:
    return psutil.Process().memory_info().rss


def _available() -> int:
    """Other programs, and other replicas, may have taken what the budget counted on."""
    return psutil.virtual_memory().available


def upload_limit() -> int:
    """In MB: what the app and Streamlit allow, and an empty server can receive, copy and read."""
    room = (UPLOAD_SHARE * _budget - _when_empty) / (limits.READING_PEAK + 2) / MB
    return max(int(min(room, limits.MAX_UPLOAD_MB, st.get_option("server.maxUploadSize"))), 1)


@contextmanager
def reserving(*, upload: bool = False) -> Iterator[None]:
    """Within this block, `limits.need_memory` reserves room or raises ServerFull."""
    work = object()

    def need(size: int) -> None:
        if size > _reserved.get(work, 0 if upload else SMALL):
            _reserve(work, size, UPLOAD_SHARE * _budget if upload else _budget)

    token = limits.memory_keeper.set(need)
    try:
        yield
    finally:
        limits.memory_keeper.reset(token)
        _reserved.pop(work, None)


def _reserve(work: object, size: int, ceiling: float) -> None:
    def fits() -> bool:
        others = sum(held for owner, held in _reserved.copy().items() if owner is not work)
        return size + others <= min(ceiling - in_use(), _available())

    if size > ceiling - _when_empty:
        raise too_large()
    with _lock:
        if not fits():
            sessions.close_overdue(room_is_needed=True)
            allocator.release_unused()
            if not fits():
                raise full()
        _reserved[work] = size


def full() -> ServerFull:
    return ServerFull(
        Message(
            "The server is full: it has no memory free for this now. What you have is kept. "
            "Try again in a few minutes, or use fewer rows or columns."
        )
    )


def too_large() -> ServerFull:
    return ServerFull(
        Message(
            "This needs more memory than the server has. What you have is kept. "
            "Use fewer rows, columns or terms, or run the app on your own computer."
        )
    )
