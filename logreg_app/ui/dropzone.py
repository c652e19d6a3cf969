"""Receive a file from the visitor's browser."""

from collections.abc import Callable

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from logreg_app.limits import MAX_UPLOAD_MB
from logreg_app.text import tr
from logreg_app.ui import session_cleanup


def upload_limit() -> int:
    """In MB. A host lowers it with Streamlit's own option, which the server enforces."""
    return min(st.get_option("server.maxUploadSize"), MAX_UPLOAD_MB)


def receive(
    key: str, label: str, take: Callable[[str, bytes], None], most_mb: int | None = None
) -> None:
    """A drop zone that hands a file's name and bytes to `take`, and is then empty again."""
    count = st.session_state.get(f"{key} count", 0)
    file = st.file_uploader(label, key=f"{key}-{count}", max_upload_size=most_mb or upload_limit())
    context = get_script_run_ctx()
    if file is None or context is None:
        return
    session_cleanup.watch(file.size)
    with st.spinner(tr("Reading the file…"), show_time=True):
        take(file.name, file.getvalue())
    st.session_state[f"{key} count"] = count + 1
    if isinstance(context.uploaded_file_mgr, MemoryUploadedFileManager):
        # Streamlit would keep its own copy of every file for the rest of the session.
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)
    st.rerun()
