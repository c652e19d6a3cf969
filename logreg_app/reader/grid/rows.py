"""The rows that hold data, and an account of every line that does not."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike, NDArray

from logreg.interrupt import checkpoint
from logreg_app.errors import DataError
from logreg_app.reader.dialect import Record
from logreg_app.reader.grid.cells import Lines, parse
from logreg_app.reader.grid.footer import find_footer, find_subtotals
from logreg_app.reader.grid.header import find_layout
from logreg_app.reader.grid.misfits import mend
from logreg_app.reader.table import Column, text_column
from logreg_app.text import LISTED_AT_MOST, Message


class Grid(NamedTuple):
    header: Record | None
    columns: list[pa.ChunkedArray]
    lines: Lines
    notes: list[Message]


def read_grid(text: bytes, separator: str, header_row: int | None, every_line: bool) -> Grid:
    """With `every_line`, each line from the header to the last that is not empty is a row."""
    layout = find_layout(text, separator, header_row, every_line)
    checkpoint()
    parsed = parse(text, separator, layout)
    cells, lines, short, others = mend(parsed, separator, layout, every_line)
    checkpoint()

    first = text_column(cells.column(0))  # It tells most lines that are no rows from the others.
    keep = ~_rows_like(cells, first, [""] * layout.width)
    if not keep.any():
        raise DataError("The file has a header but no rows. Add a row for each case under it.")
    end = len(keep) - int(keep[::-1].argmax())
    if every_line or layout.width == 1:  # In one column, an empty line is a missing value.
        keep[:end] = True
    notes = [
        Message("Skipped above the first row: line {lines}.", lines=_first(layout.skipped)),
        Message("Skipped as empty: line {lines}.", lines=_first(lines[:end][~keep[:end]])),
        Message("The cells left off at the end count as empty: line {lines}.", lines=_first(short)),
        Message(
            "A cell in quotation marks runs over several lines: line {lines}.",
            lines=_first(parsed.spanning),
        ),
    ]
    if not every_line:
        notes += _skip_other_lines(cells, first, lines, keep, layout.header, others)
    if not (kept := np.count_nonzero(keep)):
        raise DataError("The file has a header but no rows. Add a row for each case under it.")
    if not keep.all():
        cells = cells.slice(0, kept) if keep[:kept].all() else cells.filter(keep)
        lines = lines[keep]
    notes = [note for note in notes if note.values["lines"]]
    return Grid(layout.header, cells.columns, lines, notes)


def _skip_other_lines(
    cells: pa.Table,
    first: Column,
    lines: Lines,
    keep: NDArray[np.bool_],
    header: Record | None,
    misfits: list[Record],
) -> list[Message]:
    """Take comments, repeats of the header, totals and notes out of `keep`, and list them."""
    repeats = np.flatnonzero(_rows_like(cells, first, header.cells) if header else keep[:0])
    comments = np.flatnonzero(first.by_row(np.asarray(pc.starts_with(first.spellings, "# "))))
    comments = comments if 2 * len(comments) < len(cells) else comments[:0]
    keep[repeats] = keep[comments] = False
    subtotals = find_subtotals(cells, first, keep)
    keep[subtotals] = False
    footer = find_footer(cells, keep)
    keep[footer] = False

    commented = [*lines[comments], *(record.line for record in misfits if record.is_comment)]
    under = [*lines[footer], *(record.line for record in misfits if not record.is_comment)]
    return [
        Message("Skipped as a comment: line {lines}.", lines=_first(commented)),
        Message("Skipped as a repeat of the header: line {lines}.", lines=_first(lines[repeats])),
        Message("Skipped as a total of other rows: line {lines}.", lines=_first(lines[subtotals])),
        Message("Skipped as totals or a note under the table: line {lines}.", lines=_first(under)),
    ]


def _first(lines: ArrayLike) -> list[int]:
    return np.sort(lines)[: LISTED_AT_MOST + 1].tolist()


def _rows_like(cells: pa.Table, first: Column, texts: list[str]) -> NDArray[np.bool_]:
    """The rows that hold these texts. Each column looks only at the rows still in question."""

    def equal(column: pa.Array | pa.ChunkedArray, text: str) -> NDArray[np.bool_]:
        return np.array(pc.equal(pc.utf8_trim_whitespace(column), text))

    alike = first.by_row(equal(first.spellings, texts[0]))
    for place, text in enumerate(texts[1 : cells.num_columns], 1):
        if not alike.any():
            break
        alike[alike.copy()] = equal(cells.column(place).filter(alike), text)
    return alike
