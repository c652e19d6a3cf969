"""What was merged, converted or passed over in reading one column."""

from collections.abc import Iterator

import numpy as np

from logreg_app.design.choices import Choices
from logreg_app.reader import readings
from logreg_app.reader.column import Column, brief, tidy
from logreg_app.reader.numerals import MISSING, is_among, matches
from logreg_app.reader.table import Table
from logreg_app.text import LISTED_AT_MOST, Message


def column_notes(table: Table, name: str, choices: Choices) -> Iterator[Message]:
    """`table` has the readings of `choices` applied."""
    column = table.columns[name]
    told = [say_value(cell, to) for of, cell, to in choices.values if of == name]
    told += map(say_rule, sorted(column.rules - {readings.NO_QUESTIONS}))
    if told:
        yield Message("In {column}: {readings}.", column=name, readings=told)
    yield from reader_notes(table, column)


def reader_notes(table: Table, column: Column) -> Iterator[Message]:
    """What the reader did of its own accord."""
    if column.merged:
        merged = [
            say_value(cell, label)
            for label, cells in column.merged.items()
            for cell in cells
            if cell != label
        ]
        yield Message("In {column}: {readings}.", column=column.name, readings=merged)
    if column.is_number:
        yield from _decorated(column)
        yield from _words(table, column)


def say_value(cell: str, reading: str | None) -> Message:
    what = brief(cell) or Message("an empty cell")
    if not reading:
        return Message("{cell} is missing", cell=what)
    if tidy(cell) == tidy(reading):
        return Message("{cell} is kept as written", cell=what)
    return Message("{cell} is read as {reading}", cell=what, reading=brief(reading))


def say_rule(rule: str) -> Message:
    return {
        "decimal point": Message("the decimal mark is the point"),
        "decimal comma": Message("the decimal mark is the comma"),
        readings.EITHER_MARK: Message("point and comma are both decimal marks"),
        readings.FRACTIONS: Message("45% is read as 0.45"),
        readings.ANY_UNIT: Message("units are ignored"),
        readings.NUMBERS: Message("words are missing"),
        readings.TEXT: Message("each different cell is a category"),
        readings.NO_QUESTIONS: Message("no questions are asked"),
    }.get(rule) or Message(
        "numbers in a unit other than {unit} are missing", unit=rule.removeprefix(readings.ONLY)
    )


def _decorated(column: Column) -> Iterator[Message]:
    if column.is_plain:
        return
    is_bare = matches(column.texts, rf"^\s*[-+]?[0-9]*[{column.decimal}]?[0-9]*\s*$")
    if (places := np.flatnonzero(~is_bare & ~np.isnan(column.values))).size:
        yield Message(
            "In {column}, a cell such as {cell} is read as {value:.10g}.",
            column=column.name,
            cell=brief(column.texts[places[0]].as_py()),
            value=column.values[places[0]],
        )


def _words(table: Table, column: Column) -> Iterator[Message]:
    is_word = np.isnan(column.values)
    if not is_word.any():
        return
    is_word &= ~is_among(column.texts, MISSING)
    rows = np.flatnonzero(is_word[column.index])
    cells = [
        Message(
            "row {row:,} has {text}",
            row=int(table.row_numbers[row]),
            text=brief(column.cells(row, row + 1)[0].as_py()),
        )
        for row in rows[: LISTED_AT_MOST + 1].tolist()
    ]
    if cells:
        yield Message(
            "In {column}, cells that are not finite numbers count as missing ({count:,}): {cells}.",
            column=column.name,
            count=len(rows),
            cells=cells,
        )
