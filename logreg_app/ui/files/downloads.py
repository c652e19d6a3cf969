"""A download button whose file is built only when it is clicked."""

from collections.abc import Callable, Hashable
from contextvars import Context
from pathlib import PurePath
from typing import Any

import streamlit as st

from logreg_app.text import language
from logreg_app.ui.cache import remember
from logreg_app.ui.streamlit_internals import Session
from logreg_app.ui.work import jobs
from logreg_app.ui.work.panel import section

ICON = ":material/download:"
# The visitor has clicked once already, so the button that appears is clicked for them.
SAVE = """<script>(function save(tries) {
    const button = document.querySelector(".st-key-built-download button");
    if (button) button.click();
    else if (tries) setTimeout(save, 100, tries - 1);
})(50)</script>"""
TYPES = {
    ".csv": "text/csv",
    ".html": "text/html",
    ".json": "application/json",
    ".py": "text/x-python",
    ".R": "text/plain",
}


def button(
    label: str,
    file_name: str,
    build: Callable[[], bytes],
    slow_key: Hashable = None,
    **options: Any,
) -> None:
    """`build` may run on another thread, so it must not touch the session.

    For a file that may take over a second, give a `slow_key` that names all it depends on. It is
    then built by a job, with progress and Cancel.
    """
    code, session = language.get(), Session()

    def in_background() -> bytes:
        language.set(code)
        with jobs.while_connected(session):
            return build()

    def offer(content: Callable[[], bytes], **more: Any) -> None:
        more |= {"on_click": "ignore", "icon": ICON, **options}
        st.download_button(label, content, file_name, TYPES[PurePath(file_name).suffix], **more)

    key = file_name, slow_key, code
    if slow_key is None:
        offer(lambda: Context().run(in_background))
    elif st.session_state.get("download") != hash(key):
        asked = {"download": hash(key), "download is unsaved": True}
        st.button(label, on_click=st.session_state.update, args=(asked,), icon=ICON, **options)
    else:
        with section():
            content = remember("download", key, build, slow=True)
            offer(lambda: content, key="built-download")
            if st.session_state.pop("download is unsaved", False):
                st.sidebar.html(SAVE, unsafe_allow_javascript=True)
