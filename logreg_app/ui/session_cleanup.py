"""Free a visitor's files once they have left.

Streamlit keeps up to 128 disconnected sessions whatever their size, and drops one only when a
later visitor leaves. So the sessions that hold files are watched here, and closed in good time.
"""

import gc
import time
from collections.abc import Mapping
from functools import cache
from threading import Thread

import streamlit as st
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.state import SessionState

WAITING_BYTES = 25 * 2**20  # of files kept for visitors who may reconnect

_held: dict[str, int] = {}
_states: dict[str, SessionState] = {}


def watch(size: int) -> None:
    """Note that this session has received a file."""
    if context := get_script_run_ctx():
        _states[context.session_id] = context.session_state._state
        _held[context.session_id] = _held.get(context.session_id, 0) + size
        _start()


def overdue(absences: Mapping[str, float], sizes: Mapping[str, int], grace: float) -> list[str]:
    """The sessions away for too long, and those that later leavers have crowded out."""
    sessions, waiting = [], 0
    for session in sorted(absences, key=absences.__getitem__):
        if absences[session] > grace or waiting > WAITING_BYTES:
            sessions.append(session)
        waiting += sizes[session]
    return sessions


@cache
def _start() -> None:
    Thread(target=_sweep, name="departures", daemon=True).start()


def _sweep() -> None:
    left_at: dict[str, float] = {}
    closed: list[str] = []
    while True:
        time.sleep(0.5)
        if closed:
            gc.collect()
        if not runtime.exists():
            continue
        server, now = runtime.get_instance(), time.monotonic()
        gone = [session for session in list(_held) if not server.is_active_session(session)]
        left_at = {session: left_at.get(session, now) for session in gone}
        # Past Streamlit's own time limit a session can no longer be closed, so stay inside it.
        grace = 0.8 * st.get_option("server.disconnectedSessionTTL")
        closed = overdue({session: now - left_at[session] for session in gone}, _held, grace)
        for session in closed:
            server.clear_user_info_for_session(session)  # the thread-safe way to close one
            _states.pop(session).clear()  # Streamlit holds on to the last session that it served
            del _held[session]
