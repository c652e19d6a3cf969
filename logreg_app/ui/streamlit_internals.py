"""Every use of a private part of Streamlit, Starlette or uvicorn. Read it again on an upgrade.

Importing it checks that each hook is still there. Otherwise a renamed one would fail in silence,
and could send uploads to the disk.
"""

import pkgutil
import socket
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from threading import Thread
from weakref import WeakSet

import streamlit as st
from starlette.formparsers import MultiPartParser
from starlette.types import Send
from streamlit import runtime
from streamlit.errors import StreamlitAPIException
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import (
    ScriptRunner,
    StopException,
    add_script_run_ctx,
    get_script_run_ctx,
)

INTERRUPTING = "interrupting"  # the key of the one fragment whose controls may stop a run

# A module, an object in it, and the name that its code must still use.
HOOKS = [
    ("starlette.formparsers:MultiPartParser.on_headers_finished", "spool_max_size"),
    ("streamlit.runtime:Runtime.is_active_session", "is_active_session"),
    ("streamlit.runtime:Runtime.clear_user_info_for_session", "mark_session_nonresumable"),
    ("streamlit.runtime.app_session:AppSession.request_script_stop", "_scriptrunner"),
    ("streamlit.runtime.app_session:AppSession.has_fragment", "_fragment_storage"),
    ("streamlit.runtime.app_session:AppSession._handle_rerun_script_request", "request_rerun"),
    ("streamlit.runtime.state:SafeSessionState.__contains__", "_yield_callback"),
    ("streamlit.runtime.state:SafeSessionState.__contains__", "_state"),
    ("streamlit.runtime.state:SessionState.clear", "clear"),
    (f"{MemoryUploadedFileManager.__module__}:MemoryUploadedFileManager.remove_file", "pop"),
    ("uvicorn.protocols.websockets.auto:AutoWebSocketsProtocol.connection_made", "transport"),
]


def check_hooks() -> None:
    for function, name in HOOKS:
        try:
            pkgutil.resolve_name(function).__code__.co_names.index(name)
        except (ImportError, AttributeError, ValueError) as error:
            raise RuntimeError(
                f"The app needs {function} to use `{name}`, and in this installation it does not. "
                f"Install the versions in requirements.txt, or update {__name__}."
            ) from error


check_hooks()
MultiPartParser.spool_max_size = 0  # the size at which an upload moves to a file; 0 means never


def let_fragment_interrupt() -> None:
    """A fragment's rerun would wait for the run under way, however long. This one's stops it."""
    request_rerun = AppSession.request_rerun
    dispensable: WeakSet[ScriptRunner] = WeakSet()  # they run only other fragments

    def interrupting(self: AppSession, client_state: ClientState | None) -> None:
        urgent: Collection[str] = ()
        with suppress(StreamlitAPIException):  # the page has no such fragment
            urgent = self._fragment_storage.resolve_target(INTERRUPTING)
        fragment = client_state.fragment_id if client_state else ""
        if client_state and self._scriptrunner and fragment in urgent:
            if self._scriptrunner in dispensable:
                self.request_script_stop()
                self._scriptrunner = None
            else:  # it may have left any part of the page undrawn
                client_state.fragment_id = ""
        before = self._scriptrunner
        request_rerun(self, client_state)
        runner = self._scriptrunner
        if runner and runner is not before and fragment and fragment not in urgent:
            dispensable.add(runner)

    AppSession.request_rerun = interrupting  # type: ignore[method-assign]


def script_of(element: str) -> str:
    """The URL of the JavaScript that Streamlit fetches when a page first has such an element."""
    (file,) = (Path(st.__file__).parent / "static/static/js").glob(f"{element}.*.js")
    return f"static/js/{file.name}"


def send_without_delay(send: Send) -> None:
    """A websocket holds small messages back, which adds 40 ms to quick changes."""
    with suppress(AttributeError, OSError):  # another server than uvicorn, or not TCP
        transport = send.__self__.transport  # type: ignore[attr-defined]
        transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)


def stop_if_unwanted() -> None:
    """End this run if the visitor has started another, or has left."""
    st.session_state.get("any")  # any look at the session does that


def run_is_wanted() -> bool:
    try:
        stop_if_unwanted()
    except StopException:
        return False
    return True


def start_drawing_thread(draw: Callable[[], None]) -> Thread:
    """A thread that may draw anywhere on the page of this run, as it belongs to no fragment."""
    context = get_script_run_ctx()

    def attach_and_draw() -> None:
        add_script_run_ctx(ctx=context)
        draw()

    thread = Thread(target=attach_and_draw, daemon=True)
    thread.start()
    return thread


class Session:
    """The visitor whose run this is. Its methods work from any thread."""

    def __init__(self) -> None:
        context = get_script_run_ctx()
        assert context
        self.id = context.session_id
        self._state, self._files = context.session_state._state, context.uploaded_file_mgr

    @property
    def is_connected(self) -> bool:
        return runtime.get_instance().is_active_session(self.id)

    def drop_upload(self, file_id: str) -> None:
        """Streamlit would keep its own copy of every file for the rest of the session."""
        if isinstance(self._files, MemoryUploadedFileManager):
            self._files.remove_file(self.id, file_id)

    def close(self) -> None:
        runtime.get_instance().clear_user_info_for_session(self.id)  # the thread-safe way
        self._state.clear()  # Streamlit holds on to the last session that it served
