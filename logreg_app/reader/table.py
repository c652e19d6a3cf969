"""A file once it is read: its columns, and an account of how it was read."""

import csv
import hashlib
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
import pyarrow as pa
from numpy.typing import NDArray

from logreg_app.reader.column import Column, label_key
from logreg_app.text import Message

__all__ = ["CLEAN_FORMAT", "DETECT", "Column", "FileFormat", "Table", "label_key"]


@dataclass(frozen=True)
class FileFormat:
    """How to read a file. None means: work it out."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header_row: int | None = None  # a line, counted from 1; 0 where there is no header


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

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, NDArray[Any]]) -> Self:
        columns, digest = {}, hashlib.sha256(repr(list(arrays)).encode())
        for name, array in arrays.items():
            is_number = array.dtype.kind in "biuf"
            array = array.astype(float if is_number else str)
            digest.update(array.tobytes())
            values = np.full(len(array), np.nan)
            if is_number:
                np.copyto(values, array, where=np.isfinite(array))
            column = Column(name, pa.array(array), slice(None), values, is_number)
            columns[name] = column if is_number else column.as_text()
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
