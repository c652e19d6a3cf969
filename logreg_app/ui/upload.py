"""The visitor's own file. It lives in their session's memory and nowhere else."""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import streamlit as st

from logreg_app.errors import DataError
from logreg_app.reader.read import read_table
from logreg_app.reader.table import DETECT, FileFormat, Table
from logreg_app.settings import selection
from logreg_app.settings.schema import COLUMN_CHOICES, MODEL, OF_DATA, UPLOAD
from logreg_app.text import Message, tr
from logreg_app.ui import cache, dropzone, file_format, state


class NoFile(Exception):
    """The settings ask for an uploaded file, and this session has none."""


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes
    asked: FileFormat
    table: Table

    @classmethod
    def read(cls, name: str, content: bytes, asked: FileFormat) -> "Upload":
        return cls(name, content, asked, read_table(content, asked))

    @property
    def shape(self) -> tuple[int, int]:
        return self.table.rows, len(self.table.names)


@dataclass(frozen=True, eq=False)
class Refused:
    """A file that could not be read. It is kept, so that another format can be tried."""

    name: str
    content: bytes
    asked: FileFormat
    why: Message


def loaded() -> Upload | None:
    return st.session_state.get("upload")


def table() -> Table:
    upload = loaded()
    if upload is None:
        raise NoFile
    return upload.table


def uploader() -> None:
    """A drop zone. A readable file becomes the data set; after any other, the old data stays."""
    dropzone.receive("file", tr("A table saved as text: .csv, .tsv, .txt, .data or .dat"), load)
    refused: Refused | None = st.session_state.get("refused")
    if refused:
        with st.container(border=True):
            failure = Message("{file} was not loaded. {why}", file=refused.name, why=refused.why)
            st.error(failure.markdown(), icon=":material/error:")
            retry = partial(load, refused.name, refused.content)
            file_format.format_controls("refused", refused.asked, retry)
            st.button(
                tr("Dismiss"), "dismiss", on_click=st.session_state.pop, args=("refused", None)
            )


def load(name: str, content: bytes, asked: FileFormat = DETECT) -> None:
    st.session_state.pop("refused", None)
    settings = state.settings()
    awaited = settings.file_shape if settings.data == UPLOAD and not loaded() else None
    upload = None
    if awaited:  # by a link, whose choices of format and columns apply if this is its file
        with suppress(DataError):
            upload = Upload.read(name, content, selection.file_format(settings))
        if upload and upload.shape == awaited:
            st.session_state["upload"] = upload
            return
    try:
        if upload is None or upload.asked != asked:
            upload = Upload.read(name, content, asked)
    except DataError as error:
        st.session_state["refused"] = Refused(name, content, asked, error.message)
        return
    if awaited:
        state.notify(Message("This is not the link's file, so its columns were chosen afresh."))
    cache.forget()
    st.session_state["upload"] = upload
    # A degree or a penalty left over from a lesson would spoil a first look at a file.
    lesson_over = () if settings.data == UPLOAD else MODEL
    fresh = state.defaults(*OF_DATA, *lesson_over) | vars(asked)
    state.update(data=UPLOAD, **fresh | {"file_shape": upload.shape})


def reread(asked: FileFormat) -> None:
    """Read the loaded file with another encoding, separator, decimal mark or header row."""
    old = loaded()
    assert old
    try:
        upload = Upload.read(old.name, old.content, asked)
    except DataError as error:
        st.session_state["refused"] = Refused(old.name, old.content, asked, error.message)
        return
    st.session_state.pop("refused", None)
    cache.forget()
    st.session_state["upload"] = upload
    same_cells = upload.shape == old.shape and upload.table.cells(0, 100).equals(
        old.table.cells(0, 100)
    )
    kept = {name: getattr(state.settings(), name) for name in COLUMN_CHOICES if same_cells}
    state.update(**vars(asked), **kept, file_shape=upload.shape)
