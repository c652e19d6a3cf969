"""Work takes turns, and what is quick goes first.

Python runs one thread at a time, and threads that overlap spend much of that time handing over to
each other. One after another, they all finish sooner. Nobody knows how long a run will be, so it
moves back in the line, at its checkpoints, by how long it has been.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from threading import Event, Lock
from time import monotonic

QUICK = 0.8  # seconds of work, after which it is long
PATIENCE = 0.1  # seconds of waiting for work that reaches no checkpoint
LONG_PATIENCE = 2.0  # the same, if that work is long


class Rank(IntEnum):
    """Each gets only the time that those before it leave."""

    quick = 0
    spare = 1
    long = 2


_lock = Lock()
_line: set["Turn"] = set()
_own: ContextVar["Turn | None"] = ContextVar("turn", default=None)


class Turn:
    """One thread's place in the line."""

    def __init__(self, spare: bool) -> None:
        self.place = Rank.spare if spare else Rank.quick, monotonic()  # then when it is due
        self._going, self._since, self._worked = Event(), 0.0, 0.0

    def wait(self, stop_if_unwanted: Callable[[], None] = lambda: None) -> None:
        """Let those who are due sooner go first."""
        with _lock:
            self._pause()
            _line.add(self)
            _start_the_first()
        # Looking takes time from the work, so in a long line each looks less often.
        while not self._going.wait(PATIENCE / 2 * max(len(_line) / 4, 1)):
            stop_if_unwanted()
            with _lock:
                _start_the_first()

    def leave(self) -> None:
        with _lock:
            self._pause()
            _line.discard(self)
            _start_the_first()

    def _pause(self) -> None:
        if self._going.is_set():
            self._going.clear()
            step, (rank, due) = monotonic() - self._since, self.place
            self._worked += step
            self.place = rank, due + step
            if rank != Rank.long and self._worked > QUICK:  # from now on it gets an equal share
                others = (turn.place for turn in _line if turn.place[0] == Rank.long)
                self.place = min(others, default=(Rank.long, 0.0))

    def start(self) -> None:
        self._since = monotonic()
        self._going.set()

    @property
    def is_waiting(self) -> bool:
        return not self._going.is_set()

    @property
    def is_stuck(self) -> bool:
        patience = LONG_PATIENCE if self.place[0] == Rank.long else PATIENCE
        return self._going.is_set() and monotonic() > self._since + patience


def _start_the_first() -> None:
    waited_for = (turn for turn in _line if not turn.is_stuck)
    first = min(waited_for, key=lambda turn: (turn.place, turn.is_waiting), default=None)
    if first and first.is_waiting:
        first.start()


@contextmanager
def taking(
    stop_if_unwanted: Callable[[], None] = lambda: None, *, spare: bool = False
) -> Iterator[Turn]:
    """The turn that this thread has, or a new one. A page can do without `spare` work.

    On a busy server its turn may never come, so work that is no longer wanted leaves the line.
    """
    if turn := _own.get():
        yield turn
        return
    token = _own.set(turn := Turn(spare))
    try:
        turn.wait(stop_if_unwanted)
        yield turn
    finally:
        turn.leave()
        _own.reset(token)
