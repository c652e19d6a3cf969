"""Which column is the target, and whether it holds classes or counts of events."""

from logreg_app.design.choices import Choices
from logreg_app.design.guesses.defaults import MAX_CLASSES, guess_target, is_named_as_target
from logreg_app.design.questions import labels, notation, numbers
from logreg_app.design.questions.counted import (
    ask_about_events,
    find_count,
    guess_events,
    without_counts,
)
from logreg_app.design.questions.doubt import Answer, Doubt, ask, question
from logreg_app.errors import DataError
from logreg_app.reader.column import Column
from logreg_app.reader.table import Table
from logreg_app.text import Message

MAX_LABELS = 100


def target_name(table: Table, choices: Choices) -> str:
    """The chosen target, or else the guess."""
    if choices.target is not None:
        return choices.target
    events = guess_events(table, choices)
    if events and choices.has_events:
        return events
    lone = [
        name
        for name, column in table.columns.items()
        if is_named_as_target(name) and column.count_labels(2) == 1
    ]
    try:
        guess = guess_target(without_counts(table, choices))
    except DataError:
        if not (events or lone):
            raise
        return events or lone[-1]
    if is_named_as_target(guess):
        return guess
    if lone:
        column = table.columns[lone[-1]]
        ask([labels.tick_box], [column], choices)
        raise question(_one_class(column, guess), [column.name], choices)
    if events and table.columns[guess].count_labels(3) >= min(3, table.rows):
        return events
    return max(guess, events or guess, key=table.names.index)


def _one_class(column: Column, other: str) -> Doubt:
    return Doubt(
        Message(
            "{column} is named like an outcome, but has only one class, {label}, and a model "
            "needs two. Which column is the target?",
            column=column.name,
            label=column.labels[0],
        ),
        [
            Answer(Message("Predict {column}", column=other), arguments={"target": other}),
            Answer(
                Message("As written: {column}", column=column.name),
                arguments={"target": column.name},
            ),
        ],
    )


def settle_target(table: Table, target: Column, given: Choices) -> str | None:
    """Ask what the target holds, and return the count column, if there is one."""
    if given.counting:
        counts = [table.columns[given.counting], *([target] if given.has_events else [])]
        ask([notation.decimal_mark, numbers.words], counts, given)
    if given.has_events:
        return None
    ask([labels.tick_box, labels.capitals], [target], given)
    if given.positive is None:
        if not given.count:
            ask_about_events(table, target, given)
        ask([labels.third_class], [target], given)
    check_target(target)
    return given.count or find_count(table, target, given)


def check_target(column: Column) -> None:
    count = column.count_labels(MAX_LABELS + 1)
    if column.is_number and (count > MAX_CLASSES or count > max(5, len(column.missing) / 2)):
        raise DataError(
            "{column} is a quantity with many different values, but logistic regression predicts "
            "one of two classes. Choose another target, or add a column that says whether the "
            "value is above a cut-off.",
            column=column.name,
        )
    if count > MAX_LABELS:
        raise DataError(
            "{column} has more than {most} different values, too many to be classes. "
            "Choose a target with a few, such as yes and no.",
            column=column.name,
            most=MAX_LABELS,
        )
    if not column.labels:
        raise DataError("{column} has no values. Choose another target.", column=column.name)
    if len(column.labels) == 1:
        raise DataError(
            "{column} has only one class, {label}. A model needs two classes to tell apart.",
            column=column.name,
            label=column.labels[0],
        )
