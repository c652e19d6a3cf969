"""Arrow's CSV reader, made to say which line each row came from."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from pyarrow import csv

from logreg.blocks import row_blocks
from logreg.interrupt import checkpoint
from logreg_app.errors import DataError
from logreg_app.reader.dialect import Record, line_start
from logreg_app.reader.grid.header import Layout

BLOCK_BYTES = 2**21
# Arrow needs this much for each column that it is reading, so a short, wide file is read in parts.
ARROW_COLUMN_BYTES = 12_000
COLUMNS_AT_ONCE = 1_500
MAX_MISFITS = 200_000
JUDGED_SPANS = 200

Lines = NDArray[np.int32]


class Parsed(NamedTuple):
    cells: pa.Table  # the rows of the usual width, as text
    lines: Lines
    misfits: dict[int, str]  # the other rows, by line
    spanning: list[int]  # lines on which a quoted cell runs on to the next line


def parse(text: bytes, separator: str, layout: Layout) -> Parsed:
    has_quotes = text.find(b'"', line_start(text, layout.first_line)) >= 0
    if has_quotes or separator == " ":
        text = _tidy_spaces(text, separator)
    start = line_start(text, layout.first_line)
    last_line = _count_lines(text) + (not text.endswith(b"\n"))
    # Arrow gives an empty line a cell in every column, at no cost to the file.
    if last_line * layout.width > 2 * len(text) + 2**24:
        raise DataError("Most lines of the file are empty or cut short. Remove those lines.")
    body = pa.py_buffer(text)[start:] if start < len(text) else pa.py_buffer(b"\n")
    cells, misfits = _read(body, separator, layout, has_quotes)

    fits = np.ones(len(cells) + len(misfits), bool)
    fits[[misfit.number - 1 for misfit in misfits]] = False
    lines = np.arange(layout.first_line, layout.first_line + len(fits), dtype=np.int32)
    spanning = []
    if has_quotes and layout.first_line + len(fits) <= last_line:
        breaks = np.zeros(len(fits), np.int32)
        breaks[~fits] = [misfit.text.count("\n") for misfit in misfits]
        breaks[fits] = sum(pc.count_substring(c, "\n").to_numpy() for c in cells.columns)
        lines += breaks.cumsum(dtype=np.int32) - breaks
        if breaks[-1] and text.count(b'"', start) % 2:
            raise DataError(
                "A quotation mark on line {line:,} is never closed. Close it or remove it.",
                line=int(lines[-1]),
            )
        spanning = lines[breaks > 0].tolist()
        _check_quotes(text, separator, layout.width, spanning, breaks[breaks > 0].tolist())
    by_line = dict(zip(lines[~fits].tolist(), (misfit.text for misfit in misfits), strict=True))
    return Parsed(cells, lines[fits] if misfits else lines, by_line, spanning)


def _check_quotes(
    text: bytes, separator: str, width: int, starts: list[int], breaks: list[int]
) -> None:
    """Refuse quoted cells whose lines are rows of the table, as between two ditto marks."""
    strays, swallowed, spanned = [], 0, 0
    place, line = 0, 1
    for start, count in zip(starts[:JUDGED_SPANS], breaks, strict=False):
        place, line = line_start(text, start - line + 1, place), start
        rows = text[place : line_start(text, min(count, JUDGED_SPANS) + 2, place)].splitlines()
        whole = sum(row.count(separator.encode()) == width - 1 for row in rows)
        spanned += count
        if width > 1 and whole > 0.8 * len(rows):
            strays.append((start, start + count))
            swallowed += count
    if 2 * swallowed > spanned:
        raise DataError(
            "The quotation marks on lines {first:,} and {last:,} make one cell of the rows between "
            "them. Remove these marks, or write out what they stand for.",
            first=strays[0][0],
            last=strays[0][1],
        )


def _count_lines(text: bytes) -> int:
    """Several times faster than bytes.count."""
    data = np.frombuffer(text, np.uint8)
    return sum(int(np.count_nonzero(data[part] == ord("\n"))) for part in row_blocks(len(data)))


def _tidy_spaces(text: bytes, separator: str) -> bytes:
    """Arrow knows neither runs of spaces nor a space before an opening quote."""
    if separator != " ":
        if separator.encode() + b' "' not in text:
            return text
        quoted = rb'(?<![^%b\n]) *("[^"]*(?:""[^"]*)*")' % separator.encode()
        return re.sub(quoted, rb"\1", text)
    data = np.frombuffer(text.replace(b"\t", b" "), np.uint8)
    spare = (data == ord(" ")) & ~np.logical_xor.accumulate(data == ord('"'))
    spare[:-1] &= spare[1:]
    return data[~spare].tobytes().replace(b" \n", b"\n").replace(b"\n ", b"\n").strip(b" ")


def _read(
    body: pa.Buffer, separator: str, layout: Layout, has_quotes: bool
) -> tuple[pa.Table, list[Any]]:
    names = [str(place) for place in range(layout.width)]
    misfits: list[Any] = []

    def set_aside(row: Any) -> str:
        misfits.append(row)
        return "skip" if len(misfits) < MAX_MISFITS else "error"

    def read_some(wanted: list[str], quickly: bool) -> list[pa.ChunkedArray]:
        checkpoint()
        misfits.clear()
        # Each block costs a little for each column, so wide files get large blocks.
        block = BLOCK_BYTES * (1 + layout.width // 50) if quickly else len(body) + 1
        cells = csv.read_csv(
            body,
            csv.ReadOptions(
                use_threads=quickly and len(body) > block, block_size=block, column_names=names
            ),
            csv.ParseOptions(
                delimiter=separator,
                newlines_in_values=has_quotes,
                ignore_empty_lines=False,
                invalid_row_handler=None if quickly else set_aside,
            ),
            csv.ConvertOptions(
                column_types=dict.fromkeys(wanted, pa.string()),
                include_columns=wanted,
                check_utf8=False,
            ),
        )
        pa.default_memory_pool().release_unused()
        return cells.columns

    def read(*, quickly: bool) -> pa.Table:
        step = max(len(body) // ARROW_COLUMN_BYTES, COLUMNS_AT_ONCE)
        groups = (names[start : start + step] for start in range(0, len(names), step))
        return pa.table([column for group in groups for column in read_some(group, quickly)], names)

    with suppress(pa.ArrowInvalid):
        return read(quickly=True), []
    try:  # Rows have their numbers only when they are read in order.
        return read(quickly=False), misfits
    except pa.ArrowInvalid:
        first = misfits[0]
        line = layout.first_line + first.number - 1
        raise ragged(line, first.text, first.actual_columns, layout.width) from None


def ragged(line: int, text: str, found: int, width: int) -> DataError:
    return DataError(
        "The rows are ragged: line {line:,}, which starts with {start}, has {found:,} cells where "
        "the others have {width:,}. Give it as many, put quotation marks around any cell that "
        "holds the separator, or choose another separator.",
        line=line,
        start=text[:40],
        found=found,
        width=width,
    )


def ragged_header(header: Record, width: int) -> DataError:
    return DataError(
        "The rows are ragged: the header on line {line:,} has {found:,} cells where the rows "
        "have {width:,}. Give each column one name, put quotation marks around any cell that "
        "holds the separator, or choose another separator or header row.",
        line=header.line,
        found=len(header.cells),
        width=width,
    )
