"""A piece of work that lasts for as long as some run of the page is waiting for it.

It runs on the thread of the run that first asked. When the visitor acts, Streamlit starts a new
run: if that asks for the same job, the old thread carries on for it. If not, the job ends at its
next `logreg.interrupt.checkpoint`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Lock
from time import monotonic, thread_time
from typing import Generic, TypeVar

import streamlit as st

from logreg.interrupt import checking
from logreg_app.ui.host import memory
from logreg_app.ui.streamlit_internals import Session, run_is_wanted, stop_if_unwanted
from logreg_app.ui.work import turns
from logreg_app.ui.work.panel import Paused, ProgressPanel, Status

T = TypeVar("T")

ASK_ABOVE = 10  # seconds that a job is expected to take
UNASKED_AT_MOST = 20  # seconds of processor time, for a job that was expected to be shorter
HANDOVER = 0.4  # seconds that a new run has to ask for a job again
CHECK_EVERY = 0.002

# A job that another one asks for is part of it: it shares its panel, its turn and its memory.
_outer: ContextVar["_Watch | None"] = ContextVar("outer job", default=None)


class Job(Generic[T]):
    def __init__(self, status: Status) -> None:
        self.status = status
        self._working = Lock()
        self._result: list[T] = []

    def result(self, compute: Callable[[], T], *, slow: bool) -> T:
        """Raises Paused while the job waits for the visitor's button."""
        if self._result:
            return self._result[0]
        status = self.status
        _pause_if_due(status)
        with _watching(status, slow) as watch:
            if self._working.locked():  # an earlier run is at it, and needs the turn
                watch.turn.leave()
            while not self._working.acquire(timeout=0.05):
                watch.panel.start()
                status.wanted_at = monotonic()
                stop_if_unwanted()
            try:
                if not self._result:
                    _pause_if_due(status)  # the earlier run may have found it too long
                    self._result.append(compute())
            finally:
                self._working.release()
        return self._result[0]


def _pause_if_due(status: Status) -> None:
    if status.cancelled or (status.seconds > ASK_ABOVE and not status.asked_for):
        raise Paused(status)


class _Watch:
    """What happens at each checkpoint of a job."""

    def __init__(self, status: Status, turn: turns.Turn) -> None:
        self.status, self.turn, self.panel = status, turn, ProgressPanel(status)
        self._next_check, self._unasked_until = 0.0, thread_time() + UNASKED_AT_MOST
        self._shown_from = monotonic() + turns.QUICK

    def check(self) -> None:
        if monotonic() < self._next_check:
            return
        self._stop_if_unwanted()
        if monotonic() > self._shown_from:
            self.panel.start()
            if thread_time() > self._unasked_until and not self.status.asked_for:
                self.status.seconds = float("inf")
                raise Paused(self.status)
        self.turn.wait(self._stop_if_unwanted)
        self._next_check = monotonic() + CHECK_EVERY

    def _stop_if_unwanted(self) -> None:
        if run_is_wanted():
            self.status.wanted_at = monotonic()
        elif self.status.cancelled or monotonic() - self.status.wanted_at > HANDOVER:
            st.stop()


@contextmanager
def _watching(status: Status, slow: bool) -> Iterator[_Watch]:
    if outer := _outer.get():
        outer.status.asked_for |= status.asked_for
        if slow:
            outer.panel.start()
        yield outer
        return
    with turns.taking() as turn:
        token = _outer.set(watch := _Watch(status, turn))
        try:
            if slow:
                watch.panel.start()
            with checking(watch.check), memory.reserving():
                yield watch
        finally:
            _outer.reset(token)
            watch.panel.close()


@contextmanager
def while_connected(session: Session) -> Iterator[None]:
    """For work outside any run: it takes turns like a job, and ends if its visitor leaves."""

    def stop_if_gone() -> None:
        if not session.is_connected:
            raise ConnectionAbortedError("the visitor has left")

    def check() -> None:
        stop_if_gone()
        turn.wait(stop_if_gone)

    with turns.taking(stop_if_gone) as turn, checking(check), memory.reserving():
        yield
