"""However a file is spoiled, `analyze` gives a fit or a DataError, and no row goes unaccounted."""

import csv
import io
import os
import random
import re
from contextlib import suppress

import pytest

from logreg_app import DataError, Question, analyze
from logreg_app.reader.read import read_table
from tests.reader.workbooks import xls, xlsx
from tests.tables import clinic

ROUNDS = int(os.environ.get("LOGREG_MUTATIONS", 1))
ROWS = 30
CELLS = [
    "",
    " ",
    "NA",
    "Total",
    "SD",
    "# x",
    '"',
    "'a'",
    "３８",
    "1,5",
    "1.200",
    "45%",
    "3 kg",
    "<3",
]
CELLS += ["$", "a: b", "x\ny", "1e999", "-", "²", "Max", "age", "好", 999, -1, 1e300, 0.5, True]
MARKS = [*"\",;\t |\n\r\0#'.", "\n\n", '""', "\ufeff", "é"]


def mutated_rows(r):
    """Each case has an id, by which it can be found again."""
    columns = clinic(ROWS, r.randrange(5))
    items = [*columns.items()]
    items.insert(r.randrange(5), ("id", [f"case{row}" for row in range(ROWS)]))
    rows = [list(row) for row in zip(*([name, *cells] for name, cells in items), strict=True)]
    for _ in range(r.randint(1, 4)):
        at = r.choice([0, 1, len(rows) - 1, r.randrange(len(rows))])
        row, place, cell = rows[at], r.randrange(5), r.choice(CELLS)
        match r.randrange(6):
            case 0:
                row[place : place + 1] = [cell]
            case 1:
                del row[place:]
            case 2:
                row.insert(place, cell)
            case 3:
                rows.insert(at + r.randrange(2), r.choices(CELLS, k=r.randrange(7)))
            case 4:
                rows.insert(at, list(rows[0]))
            case 5:
                for other in r.sample(rows, r.randrange(len(rows))):
                    other[place : place + 1] = [cell]
    return rows


def answered(table, r):
    """The analysis after any questions, each answered at random."""
    given = {}
    for _ in range(30):
        try:
            return analyze(table, **given)
        except Question as question:
            given |= r.choice(question.answers)
    pytest.fail(f"The questions do not end: {given}")


def check(file, lines):
    """A line with a case is a row, lies within a quoted cell that is noted, or is listed."""
    with suppress(DataError):
        table = read_table(file)
        listed = [note.values.get("lines", []) for note in table.notes]
        known = {*table.row_numbers.tolist(), table.file_format.header_row}.union(*listed)
        is_cut = any(len(numbers) > 12 for numbers in listed)
        within = " ".join([*table.names, *table.cells().to_numpy().ravel()])
        for number, line in enumerate(lines, 1):
            for case in re.findall(r"case\d+", line):
                is_quoted = case in within and "several lines" in str(table.notes)
                assert number in known or is_quoted or case in str(table.names) or is_cut, line
        analysis = answered(table, random.Random(len(file)))
        counts = analysis.design.row_counts
        assert counts.read == table.rows
        assert counts.dropped <= sum(counts.missing.values())


@pytest.mark.parametrize("seed", range(15 * ROUNDS))
def test_spoiled_text(seed):
    r = random.Random(seed)
    for _ in range(10):
        csv.writer(file := io.StringIO(), delimiter=r.choice(",;\t |")).writerows(mutated_rows(r))
        text = file.getvalue()
        for _ in range(r.randrange(3)):
            at = r.randrange(len(text))
            text = text[:at] + r.choice(MARKS) + text[at + r.randrange(3) :]
        check(text.encode(r.choice(["utf-8", "utf-16"])), re.split(r"\r\n|\r|\n", text))


@pytest.mark.parametrize("seed", range(12 * ROUNDS))
def test_spoiled_workbooks(seed):
    r = random.Random(seed)
    rows = mutated_rows(r)
    file = bytearray(r.choice([xlsx, xls])(Data=rows))
    check(bytes(file), list(map(str, rows)))
    for _ in range(3):
        file[r.randrange(len(file))] = r.randrange(256)
    check(bytes(file), [])
