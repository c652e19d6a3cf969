"""A download button whose file is built only when it is clicked."""

from collections.abc import Callable, Hashable
from contextvars import Context
from pathlib import PurePath
from typing import Any

import streamlit as st

from logreg_app.text import language, tr
from logreg_app.ui.cache import remember
from logreg_app.ui.streamlit_internals import Session
from logreg_app.ui.work import jobs
from logreg_app.ui.work.panel import section

ICON = ":material/download:"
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

    For a file that may take over a second, give a `slow_key` that names all it depends on. A first
    click then builds it, with progress and Cancel, and a second click saves it.
    """
    code, session = language.get(), Session()
    slot, key = f"download-{file_name}", (slow_key, code)

    def in_background() -> bytes:
        language.set(code)
        with jobs.while_connected(session):
            return build()

    def offer(text: str, content: Callable[[], bytes]) -> None:
        kind = TYPES[PurePath(file_name).suffix]
        st.download_button(text, content, file_name, kind, on_click="ignore", icon=ICON, **options)

    if slow_key is None:
        offer(label, lambda: Context().run(in_background))
    elif not (clicks := remember(f"{slot} clicks", key, list[bool])):
        st.button(label, slot, on_click=clicks.append, args=(True,), icon=ICON, **options)
    else:
        with section():
            content = remember(slot, key, build, slow=True)
            offer(tr("Ready: save the file"), lambda: content)
