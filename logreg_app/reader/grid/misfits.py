"""Lines with another number of cells than the table: rows to mend, remarks, or mistakes."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg.interrupt import checkpoint
from logreg_app.errors import DataError
from logreg_app.reader.column import brief
from logreg_app.reader.dialect import Record, split
from logreg_app.reader.grid.cells import Lines, Parsed, ragged, ragged_header
from logreg_app.reader.grid.footer import is_remark
from logreg_app.reader.grid.header import Layout
from logreg_app.reader.grid.shifts import find_shift

RARE = 0.02  # of the rows


class Mended(NamedTuple):
    cells: pa.Table
    lines: Lines
    short: list[int]  # lines whose last cells were left off
    others: list[Record]  # comments, and remarks under the table


def mend(parsed: Parsed, separator: str, layout: Layout, every_line: bool) -> Mended:
    cells, lines, width = parsed.cells, parsed.lines, layout.width
    records = []
    for line, text in parsed.misfits.items():
        checkpoint()
        records += split(text, separator, line) or [Record(line, line, [""])] * every_line
    if not records:
        return Mended(cells, lines, [], [])

    needed = _cells_needed(cells, layout)
    is_filled = pc.not_equal(cells.column(0), "").to_numpy()  # Arrow pads the empty lines.
    filled = lines[is_filled]
    last_row = max([*filled[-1:], *(r.line for r in records if not is_remark(r.cells))], default=0)
    rows, short, others = list[Record](), list[Record](), list[Record]()
    for record in records:
        if len(record.cells) >= needed and not any(record.cells[width:]):
            rows.append(record)
        elif record.is_comment or record.line > last_row or (every_line and record.filled < 2):
            (rows if every_line else others).append(record)
        elif len(record.cells) < needed:
            short.append(record)
        else:
            raise ragged(record.line, parsed.misfits[record.line], len(record.cells), width)

    if short:
        gaps = np.count_nonzero(pc.equal(cells.column(needed - 1), "").to_numpy() & is_filled)
        if layout.header and not len(filled) and not rows:
            raise ragged_header(layout.header, len(short[0].cells))
        # Where the last cell is seldom empty, a short row may have lost any of its cells.
        if gaps + len(short) <= 1 + RARE * len(cells):
            raise ragged(short[0].line, parsed.misfits[short[0].line], len(short[0].cells), width)
    if rows := rows + short:
        padded = (_as_wide_as(width, record.cells, separator) for record in rows)
        extra = pa.table(list(map(list, zip(*padded, strict=True))), schema=cells.schema)
        lines = np.append(lines, [record.line for record in rows]).astype(lines.dtype)
        cells, lines = pa.concat_tables([cells, extra]).take(lines.argsort()), np.sort(lines)
    short_lines = [record.line for record in short]
    if short and (shift := find_shift(cells, lines.searchsorted(short_lines))):
        raise DataError(
            "Line {line:,} seems to have lost a cell: it is short, and {cell} looks like a value "
            "of the next column. Give it a cell for each column, even if some are empty.",
            line=int(lines[shift.row]),
            cell=brief(shift.cell),
        )
    return Mended(cells, lines, short_lines, others)


def _cells_needed(cells: pa.Table, layout: Layout) -> int:
    """The width, less the columns that only a separator at the end of each line has made."""
    if layout.header and not layout.header.cells[-1]:
        return min(layout.width, layout.header.reach)
    if layout.header and len(layout.header.cells) < layout.width:
        is_trailing = not pc.any(pc.not_equal(cells.column(layout.width - 1), "")).as_py()
        return len(layout.header.cells) if is_trailing else layout.width
    return layout.width


def _as_wide_as(width: int, cells: list[str], separator: str) -> list[str]:
    """Empty cells are added, and a remark that is too long runs on in the last cell."""
    cells = cells + [""] * (width - len(cells))
    return [*cells[: width - 1], separator.join(filter(None, cells[width - 1 :]))]
