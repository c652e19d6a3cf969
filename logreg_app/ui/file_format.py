"""Say how a file was read, and let the visitor have it read another way."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logreg_app.reader.table import FileFormat
from logreg_app.settings.schema import span
from logreg_app.text import tr
from logreg_app.ui import controls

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


def describe(found: FileFormat) -> str:
    titles = _titles()
    encoding = ENCODING_NAMES.get(found.encoding or "", (found.encoding or "").upper())
    header = tr("header in row {row}", row=found.header_row)
    parts = [
        tr("{name} text", name=encoding),
        tr("{name} between cells", name=titles["separator"][found.separator]),
        tr("decimal {name}", name=titles["decimal"][found.decimal]),
        header if found.header_row else tr("no header"),
    ]
    return " · ".join(parts)


def format_controls(key: str, asked: FileFormat, store: Callable[[FileFormat], None]) -> None:
    # A selectbox takes None for no choice at all, so "" stands in for it.
    def change(field: str, value: Any) -> None:
        store(replace(asked, **{field: None if value == "" else value}))

    labels = {
        "encoding": tr("Encoding"),
        "separator": tr("Separator"),
        "decimal": tr("Decimal mark"),
        "header_row": tr("Header row"),
    }
    with st.container(horizontal=True):
        for field, names in _titles().items():
            shown = "" if getattr(asked, field) is None else getattr(asked, field)
            titles = {"": tr("automatic"), **names}
            controls.choice(f"{key}-{field}", labels[field], titles, shown, partial(change, field))


def _titles() -> dict[str, Mapping[Any, str]]:
    separators = {";": tr("semicolon"), "\t": tr("tab"), " ": tr("spaces"), "|": tr("bar")}
    rows = {row: str(row) for row in range(1, span("header_row")[1] + 1)}
    return {
        "encoding": ENCODING_NAMES,
        "separator": {",": tr("comma"), **separators},
        "decimal": {".": tr("point"), ",": tr("comma")},
        "header_row": {0: tr("no header"), **rows},
    }
