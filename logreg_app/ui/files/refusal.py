"""A file that could not be used. It changes nothing, and waits for another format to be tried."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import streamlit as st

from logreg_app.errors import DataError, Question
from logreg_app.reader.table import FileFormat
from logreg_app.text import Message, tr
from logreg_app.ui.files import dropzone, file_format
from logreg_app.ui.host.memory import ServerFull

Read = Callable[[str, bytes, FileFormat], None]


@dataclass(frozen=True, eq=False)
class Refusal:
    name: str
    content: bytes
    asked: FileFormat
    why: Message
    is_doubt: bool  # the file could be used once a question is answered


@contextmanager
def refusing(drop_zone: str, name: str, content: bytes, asked: FileFormat) -> Iterator[None]:
    """A DataError in this block becomes the drop zone's refusal, which `draw` shows."""
    _dismiss(drop_zone)
    try:
        yield
    except ServerFull:
        raise  # the drop zone says so, and the file's bytes are not kept
    except DataError as error:
        refusal = Refusal(name, content, asked, error.message, isinstance(error, Question))
        st.session_state[f"{drop_zone} refused"] = refusal


def later(drop_zone: str, read: Callable[[FileFormat], None]) -> Callable[[FileFormat], None]:
    """A callback that leaves the reading to the drop zone, where it can be cancelled."""
    return lambda asked: dropzone.queue(drop_zone, partial(read, asked))


def draw(drop_zone: str, read: Read, read_anyway: Read | None = None) -> None:
    refusal: Refusal | None = st.session_state.get(f"{drop_zone} refused")
    if not refusal:
        return
    with st.container(border=True):
        failure = Message("{file} was not loaded. {why}", file=refusal.name, why=refusal.why)
        st.error(failure.markdown(), icon=":material/error:")
        retry = later(drop_zone, partial(read, refusal.name, refusal.content))
        file_format.format_controls(f"refused-{drop_zone}", refusal.asked, retry, refusal.content)
        with st.container(horizontal=True):
            st.button(tr("Dismiss"), f"dismiss-{drop_zone}", on_click=_dismiss, args=(drop_zone,))
            if read_anyway and refusal.is_doubt:
                insist = later(drop_zone, partial(read_anyway, refusal.name, refusal.content))
                st.button(
                    tr("Load it anyway"), "load-anyway", on_click=insist, args=(refusal.asked,)
                )


def _dismiss(drop_zone: str) -> None:
    st.session_state.pop(f"{drop_zone} refused", None)
