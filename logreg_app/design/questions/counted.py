"""Whether a row is one case or many: frequency tables, and events out of trials."""

from dataclasses import replace

import numpy as np

from logreg_app.design.choices import Choices
from logreg_app.design.counts import holds_counts
from logreg_app.design.features import Positions
from logreg_app.design.guesses import words
from logreg_app.design.guesses.defaults import is_id
from logreg_app.design.questions.doubt import Answer, Doubt, question
from logreg_app.reader.readings import NO_QUESTIONS
from logreg_app.reader.table import Column, Table
from logreg_app.text import Message

MOST_COLUMNS = 30
MOST_LEVELS = 200
MOST_ROWS_UNNAMED = 2_000
MOST_GROUPS_UNNAMED = 50


def find_count(table: Table, target: Column, choices: Choices) -> str | None:
    """The count column of a frequency table, or a Question where that is only likely.

    Such a table has each combination of its other columns once, most of them with every class.
    """
    if NO_QUESTIONS in target.rules:
        return None
    columns = _others(table, target)
    free = _free(columns, choices)
    named = [column for column in free if words.COUNT.fullmatch(column.name)]
    if not named and table.rows > MOST_ROWS_UNNAMED:
        return None
    factors = [column for column in columns if _repeats(column, 0.8)]
    for column in reversed(named or [column for column in free if not _repeats(column)]):
        if not holds_counts(column) or column.count_labels(3) < 3 and not named:
            continue
        groups = _groups([f for f in factors if f is not column], np.zeros(table.rows, np.intp))
        sizes = np.bincount(groups)
        is_once_each = len(sizes) > 1 and _groups([target], groups).max() + 1 == table.rows
        paired = np.mean(sizes > 1) if is_once_each else 0.0
        is_all_factors = all(other in factors or other is column for other in columns)
        if named and is_all_factors and paired >= 0.75:
            return column.name
        is_likely = paired >= 0.3 if named else is_all_factors and paired >= 0.75
        if is_likely or words.SURE_COUNT.fullmatch(column.name):
            raise question(_count_doubt(column), [column.name], choices)
    return None


def _count_doubt(column: Column) -> Doubt:
    return Doubt(
        Message(
            "Does {column}, with numbers such as {cells}, say how many cases each row stands for?",
            column=column.name,
            cells=column.texts[:4].to_pylist(),
        ),
        [
            Answer(Message("Yes, it counts the cases"), arguments={"count": column.name}),
            _one_case_a_row(),
        ],
    )


def _one_case_a_row(**arguments: str) -> Answer:
    return Answer(Message("As written: each row is one case"), {}, NO_QUESTIONS, arguments)


def ask_about_events(table: Table, target: Column, choices: Choices) -> None:
    """A target of whole numbers, beside a column that may hold its trials or its non-events."""
    if NO_QUESTIONS in target.rules or not _may_be_events(target):
        return
    free = [c for c in _free(_others(table, target), choices) if holds_counts(c)]
    trials = [column for column in free if not (target.numbers > column.numbers).any()]
    if named := [column for column in free if _role_by_name(table, target, column)]:
        trials = [column for column in named if _role_by_name(table, target, column) == "trials"]
        rest = [column for column in named if column not in trials]
    elif table.rows > MOST_GROUPS_UNNAMED or _repeats(target):
        return
    else:
        rest = free[-2:]
    answers = [
        Answer(
            Message("Yes, out of the trials in {column}", column=c.name),
            arguments={"trials": c.name},
        )
        for c in trials[-2:]
    ] + [
        Answer(
            Message("Yes, beside the non-events in {column}", column=c.name),
            arguments={"non_events": c.name},
        )
        for c in rest
    ]
    if answers:
        message = Message(
            "{column} holds numbers such as {cells}. Does it count events, such as deaths "
            "in a group?",
            column=target.name,
            cells=target.texts[:4].to_pylist(),
        )
        answers.append(_one_case_a_row(target=target.name))
        raise question(Doubt(message, answers), [target.name], choices)


def guess_events(table: Table, choices: Choices) -> str | None:
    """The column of events, in a table that has one of trials or of non-events."""
    if len(table.columns) > MOST_COLUMNS:
        return None
    columns = list(table.columns.values())
    for column in reversed(_free(columns, choices)):
        if column.name == choices.counting or not column.is_number:
            continue
        if choices.trials:
            fits = not (column.numbers > table.columns[choices.trials].numbers).any()
        else:
            fits = any(_role_by_name(table, column, other) for other in columns)
        if (fits or choices.non_events) and _may_be_events(column) and not is_id(column):
            return column.name
    return None


def without_counts(table: Table, choices: Choices) -> Table:
    """The table less the columns that count cases, which are no guess for a target."""

    def counts(column: Column) -> bool:
        is_named = words.COUNT.fullmatch(column.name)
        return bool(is_named and holds_counts(column) and column.span[1] > 2)

    kept = {n: c for n, c in table.columns.items() if n != choices.counting and not counts(c)}
    return replace(table, columns=kept)


def _role_by_name(table: Table, events: Column, other: Column) -> str | None:
    """Whether a column next to the events is named as their trials or their non-events."""
    if abs(table.names.index(events.name) - table.names.index(other.name)) != 1:
        return None
    is_yes_and_no = (events.name.casefold(), other.name.casefold()) == ("yes", "no")
    if (is_yes_and_no or words.NON_EVENTS.fullmatch(other.name)) and _may_be_events(other):
        return "non_events"
    if words.TRIALS.fullmatch(other.name) and holds_counts(other):
        return None if (events.numbers > other.numbers).any() else "trials"
    return None


def _may_be_events(column: Column) -> bool:
    """Two different numbers are classes, unless they fill a table of a few groups."""
    if not column.is_number or column.span[1] < 2:
        return False
    is_tiny = len(column.missing) <= 4 and column.span[1] > 2
    return (is_tiny or column.count_labels(3) > 2) and holds_counts(column)


def _others(table: Table, target: Column) -> list[Column]:
    if len(table.columns) > MOST_COLUMNS:
        return []
    return [
        column
        for name, column in table.columns.items()
        if name not in (target.name, table.row_names)
        and (not is_id(column) or _role_by_name(table, target, column))
    ]


def _free(columns: list[Column], choices: Choices) -> list[Column]:
    """The number columns to which the user has given no other part."""
    features = {*(choices.features or ()), *choices.categorical, *choices.shaped}
    return [
        column
        for column in columns
        if column.is_number and column.name not in features and NO_QUESTIONS not in column.rules
    ]


def _repeats(column: Column, share: float = 0.5) -> bool:
    """Whether the different values are few, and at most this share of the rows."""
    most = min(int(share * len(column.missing)), MOST_LEVELS)
    return column.count_labels(most + 1) <= most


def _groups(columns: list[Column], groups: Positions) -> Positions:
    """The groups split further by these columns' values, and numbered from 0."""
    for column in columns:
        combined = groups * (len(column.labels) + 1) + column.codes + 1
        groups = np.unique(combined, return_inverse=True)[1]
    return groups
