"""All that was guessed, merged, converted or dropped on the way from a file to a model."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from logreg_app.design.account.column_notes import column_notes
from logreg_app.design.choices import Choices
from logreg_app.design.features import Positions
from logreg_app.design.guesses.defaults import is_named_as_target, review_columns, said_positive
from logreg_app.design.row_selection import RowCounts
from logreg_app.reader.column import brief
from logreg_app.reader.table import Column, Table
from logreg_app.text import Message

MUCH = 0.2  # of the rows
MANY_DUPLICATES = 0.1


def design_notes(
    table: Table, asked: Choices, choices: Choices, rows: Positions, row_counts: RowCounts
) -> Iterator[Message]:
    yield from guesses(table, asked, choices)
    yield from table.notes
    yield from row_counts.messages()
    yield from warnings(table, choices, rows, row_counts)
    for name in filter(None, (choices.target, choices.counting, *(choices.features or ()))):
        yield from column_notes(table, name, choices)
    if asked.features is None:
        yield from _left_out(table, choices)


def guesses(table: Table, asked: Choices, choices: Choices) -> Iterator[Message]:
    target = table.columns[choices.target or ""]
    if asked.target is None and not is_named_as_target(target.name):
        yield Message(
            "The target {column} is a guess: no column's name says that it is the outcome.",
            column=target.name,
        )
    if choices.count and not asked.count:
        yield Message(
            "This is read as a frequency table: {column} says how many cases each row stands for.",
            column=choices.count,
        )
    if choices.positive and asked.positive is None and not said_positive(target):
        yield Message(
            "No word says which class of {column} is positive. {label} is taken, as no other "
            "class is rarer.",
            column=target.name,
            label=choices.positive,
        )


def warnings(
    table: Table, choices: Choices, rows: Positions, row_counts: RowCounts
) -> Iterator[Message]:
    """What may have made the rows used differ from those that the user has in mind."""
    if len(row_counts.positive) + len(row_counts.negative) > 2:
        yield Message(
            "The model tells {positive} from {negative}.",
            positive=row_counts.positive,
            negative=row_counts.negative,
        )
    gaps = {name: n for name, n in row_counts.missing.items() if name in (choices.features or ())}
    if gaps:
        worst = max(gaps, key=gaps.__getitem__)
        if (share := (row_counts.dropped - row_counts.empty) / row_counts.read) >= MUCH:
            yield Message(
                "{share:.0%} of the rows are dropped as incomplete. Of the features, {column} has "
                "the most gaps ({rows:,}): leave it out, or fill the gaps, to keep more.",
                share=share,
                column=worst,
                rows=gaps[worst],
            )
        for name in choices.target or "", *(choices.features or ()):
            column = table.columns[name]
            if not column.is_number or name in (choices.target, *choices.categorical):
                yield from _lost_levels(column, rows, [table.columns[name] for name in gaps])
    if not choices.counting:
        yield from _duplicates(table)


def _lost_levels(column: Column, rows: Positions, gappy: list[Column]) -> Iterator[Message]:
    codes = column.codes
    lost = np.flatnonzero(np.bincount(codes[rows] + 1, minlength=len(column.labels) + 1)[1:] == 0)
    where = np.flatnonzero(np.isin(codes, lost))
    blamed = max(gappy, key=lambda other: np.count_nonzero(other.missing[where]))
    if gone := np.unique(codes[where[blamed.missing[where]]]).tolist():
        yield Message(
            "No row is left where {column} is {labels}. Such rows have gaps in {blamed}.",
            column=column.name,
            labels=[brief(column.labels[code]) for code in gone],
            blamed=blamed.name,
        )


def _duplicates(table: Table) -> Iterator[Message]:
    """Rows that repeat in every column, where the columns vary too much for that to be chance."""
    groups, chance = np.zeros(table.rows, np.intp), 1.0
    for column in table.columns.values():
        cells = column.as_text()
        groups *= len(cells.values)
        groups += np.arange(len(cells.values))[cells.index]
        groups, distinct = pd.factorize(groups)
        if len(distinct) > (1 - MANY_DUPLICATES) * table.rows:
            return
        chance *= float(np.square(cells.counts / table.rows).sum())
    if chance * table.rows < MANY_DUPLICATES:
        yield Message(
            "{copies:,} of the {rows:,} rows are exact copies of an earlier row. They are kept. If "
            "they are not separate cases, intervals are too narrow and held-out scores too good.",
            copies=table.rows - len(distinct),
            rows=table.rows,
        )


def _left_out(table: Table, choices: Choices) -> Iterator[Message]:
    used, by_reason = set(choices.features or ()), dict[str, tuple[Message, list[str]]]()
    for name, review in review_columns(table, choices.target or "", choices.counting).items():
        if review.reason and name not in used:
            by_reason.setdefault(str(review.reason), (review.reason, []))[1].append(name)
    for why, names in by_reason.values():
        yield Message("Left out: {columns}. {why}", columns=names, why=why)
