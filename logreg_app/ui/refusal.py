"""A file that could not be used. It changes nothing, and waits for another format to be tried."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import streamlit as st

from logreg_app.reader.table import FileFormat
from logreg_app.text import Message, tr
from logreg_app.ui import file_format


@dataclass(frozen=True, eq=False)
class Refusal:
    name: str
    content: bytes
    asked: FileFormat
    why: Message


def keep(key: str, refusal: Refusal) -> None:
    st.session_state[f"{key} file"] = refusal


def dismiss(key: str) -> None:
    st.session_state.pop(f"{key} file", None)


def draw(key: str, retry: Callable[[str, bytes, FileFormat], None]) -> None:
    refusal: Refusal | None = st.session_state.get(f"{key} file")
    if not refusal:
        return
    with st.container(border=True):
        failure = Message("{file} was not loaded. {why}", file=refusal.name, why=refusal.why)
        st.error(failure.markdown(), icon=":material/error:")
        file_format.format_controls(
            key, refusal.asked, partial(retry, refusal.name, refusal.content)
        )
        st.button(tr("Dismiss"), f"dismiss-{key}", on_click=dismiss, args=(key,))
