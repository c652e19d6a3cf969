"""From a file to a Table: turn it into text, cut that into cells, then name and type them."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import pandas as pd
import pyarrow as pa

from logreg.interrupt import checkpoint
from logreg_app.errors import DataError
from logreg_app.reader.binary.formats import convert, kind_of
from logreg_app.reader.column import Column
from logreg_app.reader.decimals import DECIMALS, type_columns
from logreg_app.reader.decoding import to_utf8, words_to_check
from logreg_app.reader.dialect import SEPARATORS, find_separator, with_double_quotes
from logreg_app.reader.frames import read_frame
from logreg_app.reader.grid.rows import Grid, read_grid
from logreg_app.reader.naming import name_columns
from logreg_app.reader.sources import File, load
from logreg_app.reader.table import DETECT, FileFormat, Kind, Table, text_column

BATCH_CELLS = 2**23

Source = File | pd.DataFrame | Table


def as_table(
    source: Source, file_format: FileFormat | None = None, *, every_line: bool = False
) -> Table:
    if isinstance(source, Table):
        return source
    asked = file_format or DETECT
    if isinstance(source, pd.DataFrame):
        _check(asked)
        return read_frame(source, asked.decimal)
    return read_table(source, asked, every_line=every_line)


def read_table(file: File, file_format: FileFormat = DETECT, *, every_line: bool = False) -> Table:
    """Read a file, or raise a DataError that names the cause and the cure.

    With `every_line`, as for scoring, no line under the header is skipped.
    """
    _check(file_format)
    with ThreadPoolExecutor(1) as pool:  # hashlib works outside Python's lock.
        data = load(file)
        hashed = pool.submit(hashlib.sha256, data)
        if (kind := kind_of(data)) == "text":
            table = _read_text(data, file_format, every_line)
        else:
            table = _read_binary(data, kind, file_format, every_line)
    pa.default_memory_pool().release_unused()
    digest = hashlib.sha256(hashed.result().digest() + repr((file_format, every_line)).encode())
    return replace(table, digest=digest.hexdigest())


def _read_text(data: bytes, asked: FileFormat, every_line: bool) -> Table:
    text, encoding = to_utf8(data, asked.encoding)
    checkpoint()
    separator = asked.separator or find_separator(text)
    grid = read_grid(with_double_quotes(text, separator), separator, asked.header_row, every_line)
    table = _as_table(grid, separator, asked.decimal, fractional=set())
    found = replace(table.file_format, encoding=encoding, separator=separator)
    return replace(table, file_format=found, decoded=words_to_check(text, encoding))


def _read_binary(data: bytes, kind: Kind, asked: FileFormat, every_line: bool) -> Table:
    text, sheet, sheets, fractional, labels, notes = convert(data, kind, asked.sheet)
    if kind == "workbook":
        try:
            grid = read_grid(text, ",", asked.header_row, every_line)
        except DataError as error:
            if type(error) is not DataError:  # A full server is not the sheet's fault.
                raise
            raise DataError("Sheet {sheet}: {why}", sheet=sheet, why=error.message) from None
    else:  # SPSS and Stata hold nothing but names and cases, and count cases from 1.
        grid = read_grid(text, ",", 1, every_line=True)
        grid = grid._replace(lines=grid.lines - 1)
    table = _as_table(grid._replace(notes=notes + grid.notes), ",", asked.decimal, {*fractional})
    found = replace(table.file_format, sheet=sheet)
    columns = {
        name: replace(column, order=tuple(labels[name])) if name in labels else column
        for name, column in table.columns.items()
    }
    return replace(table, columns=columns, file_format=found, kind=kind, sheets=sheets)


def _as_table(grid: Grid, separator: str, decimal: str | None, fractional: set[int]) -> Table:
    """`fractional` columns were written by the converter, so their decimal mark is known."""
    header, cells, lines, notes = grid
    untyped = _take_columns(cells)
    names, row_names = name_columns(untyped, header, notes)

    def typed(places: set[int], mark: str | None) -> tuple[dict[str, Column], str]:
        named = [replace(untyped[place], name=names[place]) for place in sorted(places)]
        columns, mark = type_columns(named, lines, separator, mark, notes)
        return {column.name: column for column in columns}, mark

    columns, decimal = typed(names.keys() - fractional, decimal)
    columns |= typed(names.keys() & fractional, ".")[0]
    found = FileFormat(decimal=decimal, header_row=header.line if header else 0)
    in_order = {name: columns[name] for name in names.values()}
    return Table(in_order, lines, "", found, tuple(notes), row_names)


def _take_columns(cells: list[pa.ChunkedArray]) -> list[Column]:
    """Empties `cells` as it goes, so that each is freed once its distinct spellings are known."""
    columns: list[Column] = []
    batch = min(1 + BATCH_CELLS // len(cells[0]), 500)
    with ThreadPoolExecutor(2) as pool:  # Arrow works outside Python's lock.
        while cells:
            checkpoint()
            pa.default_memory_pool().release_unused()
            columns += pool.map(text_column, cells[:batch])
            del cells[:batch]
    return columns


def _check(asked: FileFormat) -> None:
    def is_encoding(name: str) -> bool:
        with suppress(LookupError):
            return "a".encode(name) != b""
        return False

    is_valid = {
        "encoding": asked.encoding is None or is_encoding(asked.encoding),
        "separator": asked.separator in (None, *SEPARATORS),
        "decimal": asked.decimal in (None, *DECIMALS),
        "header_row": isinstance(asked.header_row or 0, int) and (asked.header_row or 0) >= 0,
        "sheet": isinstance(asked.sheet, str | None),
    }
    for field, value in vars(asked).items():
        if not is_valid[field]:
            raise DataError("{field} cannot be {value}.", field=field, value=str(value))
