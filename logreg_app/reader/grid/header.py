"""Where the table starts, and whether it has a header. Judged from the first lines alone."""

from itertools import pairwise
from typing import NamedTuple

from logreg_app.errors import DataError
from logreg_app.limits import check_columns
from logreg_app.reader.column import label_key
from logreg_app.reader.dialect import (
    HEAD_BYTES,
    SEP_LINE,
    SEPARATORS,
    Record,
    head,
    split,
    usual_width,
    without_comments,
)
from logreg_app.reader.numerals import NON_ANSWERS, is_number, is_word

JUDGED_COLUMNS = 20  # at each end of a row
SURVEY_MONKEY = {"Response", "Open-Ended Response"}  # under the questions in its exports


class Layout(NamedTuple):
    header: Record | None
    first_line: int  # where the rows start
    width: int  # cells in a row
    skipped: list[int]  # lines with a title, a comment or units


def find_layout(text: bytes, separator: str, header_row: int | None, every_line: bool) -> Layout:
    top = head(text)
    records = split(top, separator)[bool(SEP_LINE.match(top)) :]
    if not records or not top.strip("".join(SEPARATORS) + "\n"):
        if len(top) >= HEAD_BYTES:
            raise DataError("Most lines of the file are empty or cut short. Remove those lines.")
        raise DataError("The file is empty. Choose a file with a row for each case.")
    table = split(head(text, header_row), separator, header_row) if header_row else records
    if header_row and not (table and table[0].line == header_row):
        raise DataError(
            "Line {line:,} is empty, so it cannot be the header. Choose another header row.",
            line=header_row,
        )
    plain = without_comments(table)
    width = usual_width(plain)
    check_columns(width)
    judge = _Judge([record for record in plain if len(record.cells) == width])

    first, is_header = (table[0], True) if header_row else _first_record(records, judge)
    skipped = [record.line for record in records if record.line < first.line]
    if header_row == 0 or not is_header:
        if every_line:
            return Layout(None, records[0].line, width, [])
        return Layout(None, first.line, width, skipped)
    subheaders = [] if every_line else judge.subheaders(first)
    header = _without_comment_sign(first, width)
    check_columns(width := max(width, header.reach))  # Most rows may leave their last cells off.
    last_line = [first, *subheaders][-1].last_line
    return Layout(header, last_line + 1, width, skipped + [row.line for row in subheaders])


def _first_record(records: list[Record], judge: "_Judge") -> tuple[Record, bool]:
    """The first record that is part of the table, and whether it is a header."""
    width = len(judge.rows[0].cells)
    usual = sorted(row.filled for row in judge.rows)[len(judge.rows) // 2]
    full = [row for row in judge.rows if 2 * row.filled > usual]
    start = next((row for row in full if judge.is_data(row)), None)
    if start is None:
        return full[0], True

    def could_be_names(record: Record) -> bool:
        cells = len(_without_comment_sign(record, width).cells)
        if cells == width:
            return 2 * record.filled > usual
        is_title = record.is_comment or _is_prose(record) or 2 * record.filled <= usual
        return not (is_title or _holds_numbers(record))

    above = [record for record in records if record.line < start.line]
    if not (candidates := [record for record in above if could_be_names(record)]):
        rows = (r for r in above if not r.is_comment and r.filled > 1 and _holds_numbers(r))
        return next(rows, next(row for row in judge.rows if judge.is_data(row))), False
    widths = {len(record.cells) for record in records if record.line >= start.line}
    set_off = {a.line for a, b in pairwise(candidates) if b.line > a.last_line + 1}

    def merit(record: Record) -> tuple[bool, bool, bool, int]:
        is_title = _is_prose(record) or record.line in set_off

        is_long_row = record.reach > width and any(map(is_number, record.cells))
        fits = (
            abs(len(record.cells) - width) <= 1 or len(record.cells) in widths
        ) and not is_long_row
        return not record.is_comment, fits, not is_title, len({*record.cells} - {""})

    return max(candidates, key=merit), True


def _without_comment_sign(header: Record, width: int) -> Record:
    """numpy writes its header as a comment."""
    first, *rest = header.cells
    if first == "#" and len(rest) == width and any(rest):
        return header._replace(cells=rest)
    if first.startswith("# ") and not first.startswith("# of "):
        return header._replace(cells=[first[2:], *rest])
    return header


def _is_prose(record: Record) -> bool:
    return ": " in record.cells[0] or record.cells[0].endswith(":")


def _holds_numbers(record: Record) -> bool:
    return 2 * sum(map(is_number, record.cells)) >= record.filled


class _Judge:
    """Tells a row of data from a line of names, by what the columns hold further down."""

    def __init__(self, rows: list[Record]) -> None:
        self.rows = rows
        places = range(len(rows[0].cells))
        self.places = sorted({*places[:JUDGED_COLUMNS], *places[-JUDGED_COLUMNS:]})
        lower = [row.cells for row in rows[min(len(rows) // 2, 10) :][:20]]
        self.numeric = {
            place
            for place in self.places
            if sum(is_number(cells[place]) - is_word(cells[place]) for cells in lower) > 0
        }

    def subheaders(self, header: Record) -> list[Record]:
        under = [row for row in self.rows if row.line > header.line][:2]
        if len(under) == 2 and under[1].cells[0].startswith('{"ImportId"'):  # Qualtrics
            return under
        is_next = under and under[0].line == header.last_line + 1
        return under[:1] if is_next and self._is_subheader(under[0]) else []

    def _is_subheader(self, row: Record) -> bool:
        """Units or questions over the number columns, and no data over the others."""
        later = (cell for other in self.rows if other.line > row.line for cell in other.cells)
        if SURVEY_MONKEY & {*row.cells} and SURVEY_MONKEY.isdisjoint(later):
            return True
        if row.filled > 1 and not "".join(row.cells).strip("-–—=()[] "):  # A rule, or no units.
            return True
        words = {place for place in self.places if is_word(row.cells[place])}
        others = (row.cells[place] for place in words - self.numeric)
        return (
            2 * len(words & self.numeric) > len(self.numeric)
            and not any(map(is_number, row.cells))
            and not any(row.cells[place].lower() in NON_ANSWERS for place in words)
            and all(cell.startswith(("(", "[")) for cell in others)
        )

    def is_data(self, row: Record) -> bool:
        below = [other for other in self.rows if other.line > row.line and other.cells != row.cells]
        if _holds_numbers(row) and sum(other.cells == row.cells for other in self.rows) > 2:
            return True  # Numbers that keep coming back are no names.
        if self._rises(row, at_least=6) and not any(self._rises(r, at_least=6) for r in below):
            return False  # Names that are numbers: years, wavelengths, pixels.
        counts_up = self._rises(row, at_least=2) and "." not in "".join(row.cells)
        votes = 0.0
        for place in self.places:
            if not (cell := row.cells[place]):
                continue
            if place in self.numeric and not is_number(cell):
                votes += -2 if is_word(cell) else 0.5
                continue
            seen = {label_key(other.cells[place]) for other in below}
            is_new = label_key(cell) not in seen
            is_odd_one = is_new and 4 * len(seen) <= len(below)
            if place not in self.numeric:
                votes += -is_odd_one if is_new else 1
            elif counts_up and cell.isdecimal():
                whole = {len(key) for key in seen if key.isdecimal()}
                votes += -1 if is_odd_one or (len(seen) > 8 and len(cell) not in whole) else 0.5
            else:
                votes += 1 if cell.isdecimal() else 2
        return votes > 0 or (votes == 0 and bool(self.numeric) and _holds_numbers(row))

    def _rises(self, row: Record, at_least: int) -> bool:
        """Whether the numbers in a row go up. A few must also go up evenly."""
        cells = (row.cells[place] for place in self.places)
        values = [float(cell) for cell in cells if cell.replace(".", "", 1).isdecimal()]
        steps = {b - a for a, b in pairwise(values)}
        is_even = steps == {1} or (len(steps) == 1 and len(values) > 2) or len(values) >= 6
        return len(values) >= at_least and is_even and min(steps) > 0
