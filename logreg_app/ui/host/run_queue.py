"""Let reruns take turns.

Python runs one thread at a time, and reruns that overlap spend much of that time handing over to
each other. One after another, they all finish sooner.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from threading import Event, Lock
from time import monotonic

LONGEST_TURN = 0.1  # seconds; a longer run goes on, but nobody waits for it


class RunQueue:
    def __init__(self) -> None:
        self._queue = Lock()
        self._done, self._ends = Event(), 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        with self._queue:
            self._done.wait(max(self._ends - monotonic(), 0))
            done = self._done = Event()
            self._ends = monotonic() + LONGEST_TURN
        try:
            yield
        finally:
            done.set()
