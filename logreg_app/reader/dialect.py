"""The first lines of a file, cut into cells, and the separator that cuts them best."""

import re
from collections import Counter
from typing import NamedTuple

from logreg_app.reader.numerals import is_number, is_word

SEPARATORS = (",", ";", "\t", " ", "|")
HEAD_BYTES = 2**17
HEAD_RECORDS = 100
COMMENT = re.compile(r"\s*(#(?!N/?[AVD]|[A-Z/0]+[!?])|//|%\s|```)")
UNCUT = re.compile(r"[,;\t|]|^-?\d+ +-?\d+( |$)")
MISCUT = re.compile(r'^[^"]*"[^"]*$|[,;\t|]"|"[,;\t|]|" "|\d "|" -?\d|\t|\|.*\|')
SEP_LINE = re.compile(r'"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)
# A cell's quoted part, its plain part and its end. The csv module would do, but that its limit on
# the length of a cell can be raised only for the whole process.
CELL = {
    mark: re.compile(rf' *+(?:"((?:[^"]++|"")*+)"?)?([^{mark}\n]*+)([{mark}\n]|\Z)')
    for mark in SEPARATORS
}


class Record(NamedTuple):
    line: int
    last_line: int
    cells: list[str]

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))

    @property
    def reach(self) -> int:
        """The cells up to the last that is filled."""
        return max(place for place, cell in enumerate(self.cells, 1) if cell)

    @property
    def is_comment(self) -> bool:
        return bool(COMMENT.match(self.cells[0]))


def line_start(text: bytes, line: int, start: int = 0) -> int:
    """Where a line begins, counting the one at `start` as the first."""
    for _ in range(line - 1):
        if not (start := text.find(b"\n", start) + 1):
            return len(text)
    return start


def head(text: bytes, first_line: int = 1) -> str:
    """Whole lines from the top: enough bytes for narrow files, and enough lines for wide ones."""
    start = line_start(text, first_line)
    end = min(line_start(text, 6, start + HEAD_BYTES), start + 50 * HEAD_BYTES)
    return text[start:end].decode(errors="ignore")


def split(text: str, separator: str, first_line: int = 1) -> list[Record]:
    """The first records that are not empty."""
    if separator == " ":
        text = "\n".join(line.rstrip() for line in text.replace("\t", " ").split("\n"))
    records: list[Record] = []
    line, cells = first_line, []
    for match in CELL[separator].finditer(text):
        quoted, plain, end = match.groups("")
        cells.append(quoted.replace('""', '"') + plain)
        if end == separator:
            continue
        last_line = line + (row := "".join(cells)).count("\n")
        if row.strip():
            records.append(Record(line, last_line, [cell.strip() for cell in cells]))
        line, cells = last_line + 1, []
        if len(records) == HEAD_RECORDS:
            break
    return records


def with_double_quotes(text: bytes, separator: str) -> bytes:
    """Weka and MATLAB put cells in single quotation marks."""
    quoted = re.compile(rb"(?<![^%b\n])'([^'\"\n]*+)'(?![^%b\n])" % (2 * (separator.encode(),)))
    top = text[:HEAD_BYTES]
    is_their_style = b"'" in top and b'"' not in top and quoted.search(top)
    return quoted.sub(rb'"\1"', text) if is_their_style else text


def without_comments(records: list[Record]) -> list[Record]:
    plain = [record for record in records if not record.is_comment]
    if len(plain) > 1 or (plain and len(plain[0].cells) != len(records[-1].cells)):
        return plain
    return records  # A first column of #1, #2, … is data.


def usual_width(records: list[Record]) -> int:
    """The commonest number of cells, leaving out the titles of one cell at the top."""
    widths = [len(record.cells) for record in records]
    titles = next((place for place, width in enumerate(widths) if width > 1), 0)
    counts = Counter(widths[titles:] if len(widths) - titles > 1 else widths)
    return max(counts, key=lambda width: (counts[width], width))


def find_separator(text: bytes) -> str:
    top = head(text)
    if (declared := SEP_LINE.match(top)) and declared[1] in SEPARATORS:
        return declared[1]

    def merit(separator: str) -> float:
        quoted = with_double_quotes(top.encode(), separator).decode()
        return _merit(split(quoted, separator), separator)

    return max(SEPARATORS, key=merit)


def _merit(records: list[Record], separator: str) -> float:
    """The right separator gives a header and rows of one width, and leaves no cell uncut."""
    if not (records := without_comments(records)):
        return 0
    width = usual_width(records)
    rows = [record.cells for record in records if len(record.cells) == width]
    agreement = len(rows) / len(records)
    is_named = not any(map(is_number, rows[0][:30]))
    if width == 1:  # One column of 1,5 and 2,5 under its name, or else a last resort.
        name, *cells = (row[0] for row in rows)
        is_alone = agreement == 1 and is_named and not any(mark in name for mark in SEPARATORS)
        return 2 if is_alone and not any(map(is_word, cells)) and len(cells) > 0 else 0.2
    cells = [cell for row in rows[-20:] for cell in row[:30]]
    numbers = sum(map(is_number, cells)) / len(cells)
    uncut = sum(_is_uncut(cell, separator) for cell in cells) / len(cells)
    if separator == " ":  # Spaces are everywhere, so they must prove more.
        if not numbers and (agreement < 1 or len(rows) < 3):
            return 0
        agreement -= 0.2
    miscut = sum(bool(MISCUT.search(cell)) for cell in cells) / len(cells)
    has_header = is_named and (numbers > 0 or not uncut)
    return agreement * (1 + has_header / 3) + numbers / 4 - uncut / 2 - miscut


def _is_uncut(cell: str, separator: str) -> bool:
    """A cell that holds the separator itself was in quotation marks, and so is whole."""
    return separator not in cell and bool(UNCUT.search(cell)) and not is_number(cell)
