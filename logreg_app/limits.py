"""How much data the app takes on. Each limit is checked before the memory is asked for."""

import os
from collections.abc import Callable
from contextvars import ContextVar

from logreg_app.errors import DataError

MAX_UPLOAD_MB = 200
MAX_COLUMNS = 20_000
MAX_NAME = 1_000
MAX_TERMS = 1_000
MAX_CELLS = int(os.environ.get("LOGREG_MAX_CELLS", 50_000_000))

# The most memory that work takes, in bytes for each:
READING_PEAK = 7  # byte of a file, beside the file itself
COLUMN_PEAK = 10_000  # column of a file
VALUE_PEAK = 32  # value of a model, which a fit and its folds copy

# A server sets this to a function that reserves so many bytes, or raises a DataError.
memory_keeper: ContextVar[Callable[[int], None]] = ContextVar("keeper", default=lambda _: None)


def need_memory(size: int) -> None:
    """Call this before asking for many bytes."""
    memory_keeper.get()(size)


def check_bytes(size: int) -> None:
    if size > MAX_UPLOAD_MB * 2**20:
        raise DataError(
            "The file is larger than the limit of {limit} MB. "
            "Remove the columns that you do not need, or take a sample of the rows.",
            limit=MAX_UPLOAD_MB,
        )
    need_memory(READING_PEAK * size)


def check_columns(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(
            "The file has {columns:,} columns, and the limit is {limit:,}. "
            "Save it with one row for each case, and only the columns that you need.",
            columns=columns,
            limit=MAX_COLUMNS,
        )
    need_memory(COLUMN_PEAK * columns)


def check_name(name: str) -> None:
    if len(name) > MAX_NAME:
        raise DataError(
            "The name of the column {start} is over {limit:,} characters long. Shorten it.",
            start=name[:40] + "…",
            limit=MAX_NAME,
        )


def check_size(rows: int, terms: int) -> None:
    """Refuse a model that is too large. `terms` does not count the intercept."""
    if terms > MAX_TERMS:
        raise DataError(
            "This model would have {terms:,} terms, and the limit is {limit:,}. "
            "Choose fewer features, leave out columns with many levels, or lower the degree.",
            terms=terms,
            limit=MAX_TERMS,
        )
    if rows * terms > MAX_CELLS:
        raise DataError(
            "{rows:,} rows × {terms:,} terms is more than the limit of {limit:,} values. "
            "Choose fewer features, lower the degree, or take a sample of the rows.",
            rows=rows,
            terms=terms,
            limit=MAX_CELLS,
        )
    need_memory(VALUE_PEAK * rows * terms)
