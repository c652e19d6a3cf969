"""What was merged, converted or passed over in reading one column."""

from collections.abc import Iterator, Mapping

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
    told = say_values({cell: to for of, cell, to in choices.values if of == name})
    told += map(say_rule, sorted(column.rules - {readings.NO_QUESTIONS}))
    if told:
        yield Message("In {column}: {readings}.", column=name, readings=told)
    yield from reader_notes(table, column)


def reader_notes(table: Table, column: Column) -> Iterator[Message]:
    """What the reader did of its own accord."""
    if column.merged:
        merged = say_values(
            {cell: to for to, cells in column.merged.items() for cell in cells if cell != to}
        )
        yield Message("In {column}: {readings}.", column=column.name, readings=merged)
    if column.is_number:
        yield from _decorated(column)
        yield from _words(table, column)


def say_values(cells: Mapping[str, str | None]) -> list[Message]:
    """One clause for all the cells that are read in the same way."""
    alike: dict[str | None, list[str | Message]] = {}
    for cell, reading in cells.items():
        kind = "" if reading and tidy(cell) == tidy(reading) else reading or None
        alike.setdefault(kind, []).append(brief(cell) or Message("an empty cell"))
    said = []
    for reading, shown in alike.items():
        if reading:
            said.append(Message("{cells} read as {reading}", cells=shown, reading=brief(reading)))
        elif reading is None:
            said.append(Message("{cells} read as missing", cells=shown))
        else:
            said.append(Message("{cells} kept as written", cells=shown))
    return said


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
