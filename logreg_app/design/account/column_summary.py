"""What one column holds, in the few words and values that a row of the Data page needs."""

from typing import NamedTuple

import numpy as np

from logreg_app.design.account.column_notes import reader_notes
from logreg_app.design.guesses.defaults import MANY_LEVELS
from logreg_app.limits import MAX_TERMS
from logreg_app.reader.column import Column, brief, number_label, tidy
from logreg_app.reader.table import Table
from logreg_app.text import Message

FEW_INTEGERS = 7


class Summary(NamedTuple):
    holds: Message
    notes: list[Message]
    has_numbers: bool
    may_be_categories: bool  # a few small whole numbers, such as a rank


def summarise(table: Table, name: str) -> Summary:
    column = table.columns[name]
    holds = _holds(column)
    if gaps := int(np.count_nonzero(column.missing)):
        holds = Message("{holds} · {gaps:,} missing", holds=holds, gaps=gaps)
    is_few = column.is_number and 2 < column.count_labels(FEW_INTEGERS + 1) <= FEW_INTEGERS
    return Summary(
        holds,
        list(reader_notes(table, column)),
        not np.isnan(column.values).all(),
        is_few and all(label.isdigit() and len(label) <= 2 for label in column.labels),
    )


def _holds(column: Column) -> Message:
    if column.is_number:
        if column.count_labels(3) <= 2:
            return Message("Numbers: {labels}", labels=column.labels)
        low, high = column.span
        return Message("Numbers from {low:,.7g} to {high:,.7g}", low=low, high=high)
    count = column.count_labels(MAX_TERMS + 1)
    if count > MAX_TERMS:
        return Message("Text with over {count:,} values", count=MAX_TERMS)
    if count > 4:
        return Message("Text with {count:,} values", count=count)
    labels = [brief(label) for label in column.labels]
    return Message("Text: {labels}", labels=labels) if count else Message("Nothing")


def some_cells(column: Column) -> list[str]:
    """The cells that one may want to read as something else: words first, then the extremes."""
    column = column.written or column
    is_word = np.isnan(column.values) | (not column.is_number)
    words = column.texts.filter(is_word).unique()[: 4 * MANY_LEVELS].to_pylist()
    numbers = np.unique(column.values[~is_word])
    if len(numbers) > MANY_LEVELS:
        numbers = np.delete(numbers, slice(10, -10))
    return [*sorted(set(map(tidy, words))), *map(number_label, numbers)]
