"""Long work takes turns, one job at a time, and stands aside while anybody's quick run is drawn.

Python runs one thread at a time. A run that competed with busy threads would wait for them at
each of its hundreds of steps.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Condition, Lock, get_ident
from time import monotonic

QUICK = 0.8  # seconds; a run or a job is long once it has lasted for more
TURN = 0.5  # after which a job lets the next one in line go on
LEAST_STEP = 0.2  # for which a job that has stood aside for QUICK goes on, however busy the server

_changed = Condition()
_runs: dict[int, float] = {}  # when each thread began its run
_line: list["Turn"] = []  # the first has the turn
_spare_time = Lock()


@contextmanager
def quick_run() -> Iterator[None]:
    with _changed:
        _runs[get_ident()] = monotonic()
    try:
        yield
    finally:
        with _changed:
            del _runs[get_ident()]
            _changed.notify_all()


@contextmanager
def spare_time() -> Iterator[None]:
    """For a run that a page can do without. It should end early unless `is_quiet`."""
    with _spare_time:
        _wait_for(is_quiet, QUICK)
        yield


class Turn:
    """One job's place in the line."""

    def __init__(self) -> None:
        self._long_from = monotonic() + QUICK
        self._ends = self._undisturbed_until = 0.0

    @property
    def is_long(self) -> bool:
        return monotonic() > self._long_from

    def wait(self, stop_if_unwanted: Callable[[], None]) -> None:
        """Return when the job may go on."""
        if not self.is_long:
            return
        if monotonic() > self._ends:
            with _changed:
                self.leave()
                _line.append(self)
            while not _wait_for(lambda: _line[0] is self, 0.1):
                stop_if_unwanted()
            self._ends = monotonic() + TURN
        if monotonic() > self._undisturbed_until and not _wait_for(is_quiet, QUICK):
            self._undisturbed_until = monotonic() + LEAST_STEP

    def leave(self) -> None:
        self._ends = 0.0
        with _changed:
            if self in _line:
                _line.remove(self)
                _changed.notify_all()


def _wait_for(condition: Callable[[], bool], seconds: float) -> bool:
    with _changed:
        return _changed.wait_for(condition, seconds)


def is_quiet() -> bool:
    """Whether nobody is waiting for a quick run."""
    with _changed:
        return monotonic() - max(_runs.values(), default=0.0) > QUICK
