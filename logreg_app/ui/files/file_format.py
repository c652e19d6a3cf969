"""Say how a file was read, and let the visitor have it read another way."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logreg_app.reader.binary.formats import kind_of, sheet_names
from logreg_app.reader.table import SHOWN_CHARACTERS, FileFormat, Table
from logreg_app.settings.schema import span
from logreg_app.text import Message, code_span, tr
from logreg_app.ui import cache, controls

ENCODING_NAMES = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "cp1252": "Windows-1252",
    "cp1251": "Windows-1251",
    "cp932": "Shift JIS",
    "big5": "Big5",
    "cp1250": "Windows-1250",
}
APPLICABLE = {
    "text": ("encoding", "separator", "decimal", "header_row"),
    "workbook": ("sheet", "decimal", "header_row"),
}


def describe(table: Table) -> str:
    """One line of Markdown."""
    found, titles = table.file_format, _titles()
    if table.kind not in APPLICABLE:
        return tr("{program} file", program=table.kind)
    header = (
        tr("header in row {row}", row=found.header_row) if found.header_row else tr("no header")
    )
    if table.kind == "workbook":
        return " · ".join([Message("sheet {name}", name=found.sheet).markdown(), header])
    encoding = ENCODING_NAMES.get(found.encoding or "", (found.encoding or "").upper())
    words = tr(", ").join(map(code_span, table.decoded[:3]))
    parts = [
        tr("{name} text", name=encoding) + (f" ({words})" if words else ""),
        tr("{name} between cells", name=titles["separator"][found.separator]),
        tr("decimal {name}", name=titles["decimal"][found.decimal]),
    ]
    return " · ".join([*parts, header])


def format_controls(
    key: str, asked: FileFormat, store: Callable[[FileFormat], None], found: Table | bytes
) -> None:
    """The choices that this kind of file has. `found` is its table, or its bytes if refused."""

    # A selectbox takes None for no choice at all, so "" stands in for it.
    def change(field: str, value: Any) -> None:
        of_old_sheet = {"header_row": None} if field == "sheet" else {}
        store(replace(asked, **of_old_sheet | {field: None if value == "" else value}))

    kind, sheets = _kind_and_sheets(found)
    labels = {
        "sheet": tr("Sheet"),
        "encoding": tr("Encoding"),
        "separator": tr("Separator"),
        "decimal": tr("Decimal mark") if kind == "text" else tr("Decimal mark in text cells"),
        "header_row": tr("Header row"),
    }
    options = _titles() | {"sheet": {name: name[:SHOWN_CHARACTERS] for name in sheets}}
    if kind not in APPLICABLE and isinstance(found, Table):
        st.caption(tr("This kind of file says itself how it is to be read."))
    if kind not in APPLICABLE or (kind == "workbook" and not sheets):
        return
    with st.container(horizontal=True):
        for field in APPLICABLE[kind]:
            titles = {"": tr("automatic"), **options[field]}
            shown = getattr(asked, field) if getattr(asked, field) in titles else ""
            controls.choice(f"{key}-{field}", labels[field], titles, shown, partial(change, field))
    if isinstance(found, Table) and found.decoded:
        check = Message(
            "In this encoding the file has {words}. If that is nonsense, choose another encoding.",
            words=found.decoded,
        )
        st.caption(check.markdown())


def _kind_and_sheets(found: Table | bytes) -> tuple[str, tuple[str, ...]]:
    if isinstance(found, Table):
        return found.kind, found.sheets
    if (kind := kind_of(found)) != "workbook":
        return kind, ()
    return kind, cache.remember("sheets", hash(found), lambda: sheet_names(found))


def _titles() -> dict[str, Mapping[Any, str]]:
    separators = {";": tr("semicolon"), "\t": tr("tab"), " ": tr("spaces"), "|": tr("bar")}
    rows = {row: str(row) for row in range(1, span("header_row")[1] + 1)}
    return {
        "encoding": ENCODING_NAMES,
        "separator": {",": tr("comma"), **separators},
        "decimal": {".": tr("point"), ",": tr("comma")},
        "header_row": {0: tr("no header"), **rows},
    }
