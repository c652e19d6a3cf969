"""The visitor's own file. It lives in their session's memory and nowhere else."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, partial

import streamlit as st

from logreg_app.errors import DataError
from logreg_app.reader.read import read_table
from logreg_app.reader.table import FileFormat, Table
from logreg_app.settings import links, selection
from logreg_app.settings.schema import Settings
from logreg_app.settings.source import UPLOAD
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

    @cached_property
    def digest(self) -> str:
        return links.digest(self.content)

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


def load(name: str, content: bytes, asked: FileFormat | None = None) -> None:
    """Make a file the data set, with what was chosen for it before, if anything."""
    st.session_state.pop("refused", None)
    workspace, digest = state.workspace(), links.digest(content)
    known = workspace.find(lambda kept: kept.file == digest) or _version_1_owner(content)
    chosen = known or Settings(data=UPLOAD)
    if asked:
        chosen = chosen.changed(**vars(asked))
    asked = selection.file_format(chosen)
    try:
        upload = Upload.read(name, content, asked)
    except DataError as error:
        st.session_state["refused"] = Refused(name, content, asked, error.message)
        return
    if not known and awaited():
        state.notify(
            Message(
                "This is not the file that the settings were made for, so it starts afresh. "
                "They come back if you upload that file."
            )
        )
    cache.forget()
    st.session_state["upload"] = replace(upload, table=links.renumbered(upload.table, chosen.lines))
    state.keep(workspace.opened(chosen))
    state.restate(replace(state.settings(), file=digest, file_shape=upload.shape))


def awaited() -> tuple[int, int] | None:
    """The rows and columns of the file that the settings were made for, if it is not here."""
    return None if loaded() else state.settings().file_shape


def _version_1_owner(content: bytes) -> Settings | None:
    """A version 1 link knows its file by its shape alone, if at all."""
    old = state.workspace().find(lambda kept: kept.data == UPLOAD and not kept.file)
    if old and old.file_shape:
        with suppress(DataError):
            if Upload.read("", content, selection.file_format(old)).shape == old.file_shape:
                return old
    return None


def reread(asked: FileFormat) -> None:
    """Read the loaded file in another way. Choices about columns that it still has are kept."""
    file = loaded()
    assert file
    load(file.name, file.content, asked)
