"""Receive a file from the visitor's browser."""

from collections.abc import Callable
from contextlib import suppress

import streamlit as st

from logreg_app import limits
from logreg_app.text import tr
from logreg_app.ui.host import memory
from logreg_app.ui.host.middleware import TURNED_AWAY
from logreg_app.ui.streamlit_internals import Session
from logreg_app.ui.work.jobs import Job
from logreg_app.ui.work.panel import Paused, Status


def upload_limit() -> int:
    """In MB: the least of the app's limit, Streamlit's option and what the memory budget allows."""
    option = st.get_option("server.maxUploadSize")
    return max(int(min(option, limits.MAX_UPLOAD_MB, memory.largest_upload_mb())), 1)


def receive(
    key: str, label: str, take: Callable[[str, bytes], None], most_mb: int | None = None
) -> None:
    """A drop zone that hands a file's name and bytes to `take`, and is then empty again.

    `take` can be cancelled, and is not called if the server has no room to read the file.
    """
    count = st.session_state.get(f"{key} count", 0)
    file = st.file_uploader(label, key=f"{key}-{count}", max_upload_size=most_mb or upload_limit())
    if file is None:
        if refusal := st.session_state.pop(f"{key} refusal", None):
            st.error(refusal.markdown(), icon=":material/error:")
        return

    def read() -> None:
        if file.type == TURNED_AWAY:
            raise memory.full()
        with memory.reserving(upload=True):
            limits.check_bytes(file.size)
            take(file.name, file.getvalue())

    status = Status(key, text=tr("Reading the file…"), asked_for=True)
    job = st.session_state.setdefault(f"reading {file.file_id}", Job(status))
    try:
        with suppress(Paused):
            job.result(read, slow=True)
    except memory.ServerFull as error:
        st.session_state[f"{key} refusal"] = error.message
    st.session_state[f"{key} count"] = count + 1
    del st.session_state[f"reading {file.file_id}"]
    Session().drop_upload(file.file_id)
    st.rerun()
