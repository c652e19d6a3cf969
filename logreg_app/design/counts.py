"""Tables in which a row stands for many cases: a count, or events with trials or non-events."""

import numpy as np
from numpy.typing import NDArray

from logreg.checks import Array
from logreg_app.design.choices import Choices
from logreg_app.errors import DataError
from logreg_app.reader.table import Column, Table

MAX_COUNT = 10**11


def case_weights(table: Table, choices: Choices, rows: NDArray[np.intp], y: Array) -> Array | None:
    """The cases behind each row of a design, or None where a row is a case."""
    if choices.has_events:
        positives, negatives = events(table, choices)
        return np.where(y == 1, positives[rows], negatives[rows])
    return table.columns[choices.count].numbers[rows] if choices.count else None


def events(table: Table, choices: Choices) -> tuple[Array, Array]:
    """The events and the non-events of each row."""
    target, other = table.columns[choices.target or ""], table.columns[choices.counting or ""]
    happened, others = whole_numbers(target), whole_numbers(other)
    if choices.non_events:
        return happened, others
    if (too_many := happened > others).any():
        raise DataError(
            "In row {row:,}, {target} holds more events than {column} holds trials. "
            "If {column} counts the cases without the event, give it as non-events.",
            row=int(table.row_numbers[too_many.argmax()]),
            target=target.name,
            column=other.name,
        )
    return happened, others - happened


def whole_numbers(column: Column) -> Array:
    """A column's counts, with NaN in its gaps."""
    if (wrong := _not_counts(column)).any():
        row = int(wrong.argmax())
        raise DataError(
            "{column} must hold counts, whole numbers from 0 to {most:,}, but it has {text}.",
            column=column.name,
            most=MAX_COUNT,
            text=column.cells(row, row + 1)[0].as_py()[:60],
        )
    return column.numbers


def holds_counts(column: Column) -> bool:
    return column.is_number and not _not_counts(column).any()


def _not_counts(column: Column) -> NDArray[np.bool_]:
    values = column.values
    is_count = (values >= 0) & (values <= MAX_COUNT) & (values == np.round(values))
    return ~is_count[column.index] & ~column.missing
