"""The rows that hold data, and an account of every line that does not."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from logreg.blocks import Indices
from logreg_app.errors import DataError
from logreg_app.reader.cells import Parsed, parse, ragged
from logreg_app.reader.dialect import Record, split
from logreg_app.reader.footer import find_footer, is_remark
from logreg_app.reader.header import Layout
from logreg_app.text import LISTED_AT_MOST, Message


class Grid(NamedTuple):
    columns: list[pa.ChunkedArray]
    lines: NDArray[np.int64]
    notes: list[Message]


def read_grid(text: bytes, separator: str, layout: Layout) -> Grid:
    parsed = parse(text, separator, layout)
    cells, lines, misfits = _mend(parsed, separator, layout)

    empty = _rows_like(cells, [""] * layout.width)
    if layout.width == 1:  # Here an empty line between values is a missing value.
        empty = empty[empty - np.arange(len(empty)) == len(lines) - len(empty)]
    repeats = _rows_like(cells, layout.header.cells) if layout.header else empty[:0]
    comments = _comments(cells)
    keep = np.ones(len(lines), bool)
    keep[empty] = keep[repeats] = keep[comments] = False
    footer = find_footer(cells, np.flatnonzero(keep))
    keep[footer] = False

    last = lines[keep][-1] if keep.any() else np.inf
    remarks = [record for record in misfits if not record.is_comment]
    for record in remarks:
        if layout.header and len(record.cells) == len(layout.header.cells) and len(lines):
            raise DataError(
                "The rows are ragged: line {line:,} and others have {found:,} cells where the "
                "header has {width:,}. Keep the separators of empty cells.",
                line=int(lines[0]),
                found=layout.width,
                width=len(record.cells),
            )
        if record.line < last or not is_remark(record.cells):
            raise ragged(record.line, parsed.misfits[record.line], len(record.cells), layout.width)
    if not keep.any():
        raise DataError("The file has a header but no rows. Add a row for each case under it.")

    commented = [*lines[comments], *(record.line for record in misfits if record.is_comment)]
    under = [*lines[footer], *(record.line for record in remarks)]
    notes = [
        Message("Skipped above the first row: line {lines}.", lines=_first(layout.skipped)),
        Message("Skipped as empty: line {lines}.", lines=_first(lines[empty][lines[empty] < last])),
        Message("Skipped as a comment: line {lines}.", lines=_first(commented)),
        Message("Skipped as a repeat of the header: line {lines}.", lines=_first(lines[repeats])),
        Message("Skipped as totals or a note under the table: line {lines}.", lines=_first(under)),
        Message(
            "A cell in quotation marks runs over several lines: line {lines}.",
            lines=_first(parsed.spanning),
        ),
    ]
    kept = np.count_nonzero(keep)
    cells = cells.slice(0, kept) if keep[:kept].all() else cells.filter(keep)
    return Grid(cells.columns, lines[keep], [note for note in notes if note.values["lines"]])


def _first(lines: ArrayLike) -> list[int]:
    return np.sort(lines)[: LISTED_AT_MOST + 1].tolist()


def _mend(
    parsed: Parsed, separator: str, layout: Layout
) -> tuple[pa.Table, NDArray[np.int64], list[Record]]:
    """Put back the rows that have only too many or too few separators at their end."""
    cells, lines, width = parsed.cells, parsed.lines, layout.width
    needed = width
    if layout.header and not layout.header.cells[-1]:
        needed = min(width, max(i for i, name in enumerate(layout.header.cells, 1) if name))
    elif layout.header and len(layout.header.cells) < width:
        is_trailing = not pc.any(pc.not_equal(cells.column(width - 1), "")).as_py()
        needed = len(layout.header.cells) if is_trailing else width
    mended, misfits = {}, []
    for line, text in parsed.misfits.items():
        for record in split(text, separator, line):
            if len(record.cells) >= needed and not any(record.cells[width:]):
                mended[line] = (record.cells + [""] * width)[:width]
            else:
                misfits.append(record)
    if mended:
        extra = pa.table(list(map(list, zip(*mended.values(), strict=True))), schema=cells.schema)
        lines = np.append(lines, list(mended))
        cells, lines = pa.concat_tables([cells, extra]).take(lines.argsort()), np.sort(lines)
    return cells, lines, misfits


def _rows_like(cells: pa.Table, texts: list[str]) -> Indices:
    """The rows that hold these texts. Each column looks only at the rows still in question."""
    rows = np.arange(len(cells))
    for column, text in zip(cells.columns, texts, strict=False):
        if not rows.size:
            break
        column = column if len(rows) == len(cells) else column.take(rows)
        rows = rows[pc.equal(pc.utf8_trim_whitespace(column), text).to_numpy()]
    return rows


def _comments(cells: pa.Table) -> Indices:
    """Comments that happen to be as wide as the table."""
    rows = np.flatnonzero(pc.starts_with(cells.column(0), "# ").to_numpy())
    return rows if 2 * len(rows) < len(cells) else rows[:0]
