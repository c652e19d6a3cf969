"""Free a visitor's memory once they have left.

Streamlit keeps up to 128 disconnected sessions whatever their size, and drops one only when a
later visitor leaves. Its session-scoped caches have the opposite fault: they are emptied the
moment that a connection drops. So sessions are watched here, and closed in good time.
"""

import time
from collections import deque
from dataclasses import dataclass
from threading import Lock, Thread

import streamlit as st

from logreg_app.ui.host import allocator
from logreg_app.ui.streamlit_internals import Session

CONNECTION_HEADER = "x-logreg-connection"
AFTER_GOODBYE = 10  # seconds in which the Back button may still bring a visitor back

# The connections that a browser ended on purpose: the tab was closed, reloaded or sent elsewhere.
goodbyes: deque[str] = deque(maxlen=1000)


@dataclass
class Visitor:
    session: Session
    connection: str | None
    seen: float

    def is_overdue(self, now: float, *, room_is_needed: bool) -> bool:
        if self.session.is_connected:
            self.seen = now
            return False
        if self.connection in goodbyes and (room_is_needed or now - self.seen > AFTER_GOODBYE):
            return True
        # Past Streamlit's own time limit a session can no longer be closed, so stay inside it.
        return now - self.seen > 0.8 * st.get_option("server.disconnectedSessionTTL")


_visitors: dict[str, Visitor] = {}
_closing = Lock()


def watch() -> None:
    """Note the session of this run."""
    session, connection = Session(), st.context.headers.get(CONNECTION_HEADER)
    _visitors[session.id] = Visitor(session, connection, time.monotonic())


def close_overdue(*, room_is_needed: bool = False) -> bool:
    """Whether any session was closed. One whose connection merely dropped never gives way."""
    with _closing:
        now = time.monotonic()
        overdue = [
            name
            for name, visitor in _visitors.copy().items()
            if visitor.is_overdue(now, room_is_needed=room_is_needed)
        ]
        for name in overdue:
            _visitors.pop(name).session.close()
    return bool(overdue)


def start() -> None:
    Thread(target=_sweep, name="sessions", daemon=True).start()


def _sweep() -> None:
    while True:
        closed = close_overdue()
        time.sleep(0.5)  # in which Streamlit lets go of them too
        if closed:
            allocator.release_unused()
