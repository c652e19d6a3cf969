"""The visitor's own file. It lives in their session's memory and nowhere else."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

import streamlit as st

from logreg.cached import cached_property
from logreg_app.design.choices import Choices
from logreg_app.design.guesses.target import target_name
from logreg_app.design.resolve import check_possible
from logreg_app.errors import DataError
from logreg_app.reader.read import read_table
from logreg_app.reader.table import FileFormat, Table
from logreg_app.settings import links, selection
from logreg_app.settings.schema import Settings
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.text import Message, tr
from logreg_app.ui import cache, controls, state
from logreg_app.ui.files import dropzone, refusal

DROP_ZONE = "file"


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


def loaded() -> Upload | None:
    """The session's file, unless the settings in use were made for another."""
    file: Upload | None = st.session_state.get("upload")
    return file if file and state.settings().file in (None, file.digest) else None


def table() -> Table:
    upload = loaded()
    if upload is None:
        raise NoFile
    return upload.table


def uploader() -> None:
    """A drop zone. A readable file becomes the data set; after any other, the old data stays."""
    dropzone.receive(
        DROP_ZONE, tr("A table: CSV or other text, Excel, OpenDocument, SPSS or Stata"), load
    )
    if panel := controls.popover(tr("Or paste from a spreadsheet"), "paste", type="tertiary"):
        with panel, st.form("paste-form", clear_on_submit=True, border=False):
            about = tr("Copy the cells with their header row, and paste them here.")
            st.text_area(about, key="pasted", height=200, width=420)
            use = partial(_load_pasted, tr("pasted table"))
            st.form_submit_button(tr("Use this table"), key="use-pasted", on_click=use)
    refusal.draw(DROP_ZONE, load, partial(load, anyway=True))


def _load_pasted(name: str) -> None:
    st.session_state["paste"] = False
    content = st.session_state["pasted"].encode()
    dropzone.queue(DROP_ZONE, partial(load, name, content))


def load(
    name: str, content: bytes, asked: FileFormat | None = None, *, anyway: bool = False
) -> None:
    """Make a file the data set, with what was chosen for it before, if anything."""
    digest = links.digest(content)
    known = state.workspace().find(lambda kept: kept.file == digest) or _open_to(content)
    chosen = known or Settings(data=UPLOAD)
    if asked:
        chosen = chosen.changed(**vars(asked))
    asked = selection.file_format(chosen)
    with refusal.refusing(DROP_ZONE, name, content, asked):
        upload = Upload.read(name, content, asked)
        if not (known and known.file or anyway):
            check_possible(upload.table)
            if "upload" in st.session_state:  # a doubt about the outcome is not worth that file
                target_name(upload.table, Choices())
        _adopt(upload, chosen, is_known=bool(known))


def _adopt(upload: Upload, chosen: Settings, *, is_known: bool) -> None:
    if not is_known and awaited():
        state.notify(
            Message(
                "This is not the file that the settings were made for, so it starts afresh. "
                "They come back if you upload that file."
            )
        )
    cache.forget()
    st.session_state["upload"] = replace(upload, table=links.renumbered(upload.table, chosen.lines))
    state.keep(state.workspace().opened(chosen))
    state.restate(replace(state.settings(), file=upload.digest, file_shape=upload.shape))


def awaited() -> tuple[int, int] | None:
    """The rows and columns of the file that the settings were made for, if it is not here."""
    return None if loaded() else state.settings().file_shape


def _open_to(content: bytes) -> Settings | None:
    """Settings that name no file: those of a version 1 link, which knew only its shape."""
    waiting = state.workspace().find(lambda kept: kept.data == UPLOAD and not kept.file)
    if waiting and waiting.file_shape:
        with suppress(DataError):
            if Upload.read("", content, selection.file_format(waiting)).shape == waiting.file_shape:
                return waiting
        return None
    return waiting and replace(waiting, by_position=None)


def reread(asked: FileFormat) -> None:
    """Read the loaded file in another way. Choices about columns that it still has are kept."""
    file = loaded()
    assert file
    dropzone.queue(DROP_ZONE, partial(load, file.name, file.content, asked))
