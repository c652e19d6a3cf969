"""Receive a file from the visitor's browser."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import streamlit as st

from logreg_app import limits
from logreg_app.text import tr
from logreg_app.ui.host import memory
from logreg_app.ui.host.middleware import TURNED_AWAY
from logreg_app.ui.streamlit_internals import Session
from logreg_app.ui.work.jobs import Job
from logreg_app.ui.work.panel import Paused, Status


def receive(
    key: str, label: str, take: Callable[[str, bytes], None], most_mb: int | None = None
) -> None:
    """A drop zone that hands a file's name and bytes to `take`, and is then empty again.

    `take` can be cancelled, and is not called if the server has no room to read the file.
    """
    count = st.session_state.get(f"{key} count", 0)
    most_mb = most_mb or memory.upload_limit()
    file = st.file_uploader(label, key=f"{key}-{count}", max_upload_size=most_mb)
    if file is not None:
        queue(key, partial(_admit, take, file.name, file.type, file.getvalue()))
        st.session_state[f"{key} count"] = count + 1
        Session().drop_upload(file.file_id)
    if queued := st.session_state.get(f"{key} queued"):
        _read(key, *queued)
        st.rerun()
    if refusal := st.session_state.pop(f"{key} refusal", None):
        st.error(refusal.markdown(), icon=":material/error:")


def queue(key: str, read: Callable[[], None]) -> None:
    """From a callback: have the drop zone with this key run `read` as it does an upload."""
    st.session_state[f"{key} queued"] = Job(Status(key, asked_for=True)), read


def _admit(take: Callable[[str, bytes], None], name: str, kind: str, content: bytes) -> None:
    if kind == TURNED_AWAY:
        raise memory.full()
    limits.check_bytes(len(content))
    take(name, content)


def _read(key: str, job: Job[None], read: Callable[[], None]) -> None:
    job.status.text = tr("Reading the file…")
    try:
        with suppress(Paused):
            job.result(memory.reserving(upload=True)(read), slow=True)
    except memory.ServerFull as error:
        st.session_state[f"{key} refusal"] = error.message
    finally:
        # In a run that was stopped this raises, so the file stays queued for the next run.
        del st.session_state[f"{key} queued"]
