"""A file once it is read: its columns, and an account of how it was read."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logreg.cached import cached_property
from logreg_app.reader.column import Column, distinct, label_key
from logreg_app.reader.names import distinct as distinct_names
from logreg_app.text import Message

__all__ = ["CLEAN_FORMAT", "DETECT", "Column", "FileFormat", "Table", "label_key"]

SAMPLE = 4000
SHOWN_CHARACTERS = 200
COLUMN_BYTES = 3_000  # the objects of one column, apart from its cells

Kind = Literal["text", "workbook", "SPSS", "Stata", "DataFrame"]


@dataclass(frozen=True)
class FileFormat:
    """How to read a file. None means: work it out."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # a line, counted from 1; 0 where there is no header
    sheet: str | None = None  # of a workbook, by name


DETECT = FileFormat()
CLEAN_FORMAT = FileFormat("utf-8", ",", ".", 1)


@dataclass(frozen=True, eq=False)
class Table:
    columns: dict[str, Column]
    row_numbers: NDArray[np.integer[Any]]  # the line of the file on which each row starts
    digest: str
    file_format: FileFormat = CLEAN_FORMAT
    notes: tuple[Message, ...] = ()
    row_names: str | None = None  # the first column, where R or pandas left it without a name
    kind: Kind = "text"
    sheets: tuple[str, ...] = ()  # all those of a workbook
    decoded: tuple[str, ...] = ()  # some cells that depend on the encoding, unless it is UTF-8
    frame: pd.DataFrame | None = None  # the source, if it was a DataFrame

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        columns, digest = {}, hashlib.sha256(repr(list(arrays)).encode())
        for name, array in arrays.items():
            is_number = array.dtype.kind in "biuf"
            array = array.astype(float if is_number else str)
            digest.update(array.tobytes())
            if is_number:
                columns[name] = number_column(name, array)
            else:
                no_numbers = np.full(len(array), np.nan)
                columns[name] = Column(name, pa.array(array), slice(None), no_numbers).as_text()
        return cls(columns, np.arange(len(array)) + 1, digest.hexdigest())

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(self.columns)

    @property
    def rows(self) -> int:
        return len(self.row_numbers)

    @property
    def has_header(self) -> bool:
        return self.file_format.header_row != 0

    def cells(self, start: int = 0, stop: int | None = None) -> pd.DataFrame:
        """The cells as they were typed: 007 stays 007."""
        cells = {name: column.cells(start, stop) for name, column in self.columns.items()}
        return pa.table(cells).to_pandas()

    def preview(self, rows: int, columns: int) -> pd.DataFrame:
        """The top left corner, with long cells and names shortened for display."""
        names = self.names[:columns]
        cells = [_shortened(self.columns[name].cells(0, rows)) for name in names]
        titles = _shortened(pa.array(names, pa.string())).to_pylist()
        return pa.table(cells, list(distinct_names(titles))).to_pandas()

    @cached_property
    def nbytes(self) -> int:
        """About how much memory the table holds."""
        return self.row_numbers.nbytes + sum(
            COLUMN_BYTES + c.spellings.nbytes + c.values.nbytes + getattr(c.index, "nbytes", 0)
            for c in self.columns.values()
        )

    def to_csv(self, names: Iterable[str]) -> bytes:
        """These columns as a small file in CLEAN_FORMAT, with the same numbers and labels."""
        columns = [self.columns[name] for name in names]
        cells = [np.array([*column.labels, "?"], object)[column.codes] for column in columns]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_ALL).writerow(
            column.name for column in columns
        )
        csv.writer(text, lineterminator="\n").writerows(zip(*cells, strict=True))
        return text.getvalue().encode()


def text_column(cells: pa.Array | pa.ChunkedArray) -> Column:
    """A column with no name or type yet. Looking for distinct cells pays only where many repeat."""
    if not len(cells) or (len(cells) > SAMPLE and len(pc.unique(cells[:SAMPLE])) > 0.8 * SAMPLE):
        return Column("", cells, slice(None))
    return Column("", *distinct(cells))


def number_column(name: str, numbers: NDArray[np.float64]) -> Column:
    values = np.where(np.isfinite(numbers), numbers, np.nan)
    return Column(name, pa.array(numbers), slice(None), values, is_number=True)


def _shortened(cells: pa.Array) -> pa.Array:
    start = pc.utf8_slice_codeunits(cells, 0, SHOWN_CHARACTERS)
    cut = pc.utf8_replace_slice(start, SHOWN_CHARACTERS - 1, SHOWN_CHARACTERS, "…")
    return pc.if_else(pc.equal(start, cells), start, cut)
