"""Whether a row is one case or many: frequency tables, and events out of trials."""

from collections.abc import Collection

import numpy as np

from logreg_app.design import words
from logreg_app.design.choices import Choices
from logreg_app.design.counts import holds_counts
from logreg_app.design.defaults import MAX_CLASSES, is_id
from logreg_app.design.questions.doubt import Answer, Doubt, question
from logreg_app.reader.readings import NO_QUESTIONS
from logreg_app.reader.table import Column, Table
from logreg_app.text import Message

MOST_COLUMNS = 30
MOST_ROWS_UNNAMED = 2_000
MOST_GROUPS_UNNAMED = 50


def find_count(table: Table, target: Column, choices: Choices) -> str | None:
    """The count column of a frequency table, or a Question where that is only likely.

    Such a table has each combination of its other columns once, most of them with every class.
    """
    if NO_QUESTIONS in target.rules:
        return None
    columns = _others(table, target)
    free = _free(columns, choices.features or ())
    named = [column for column in free if words.COUNT.fullmatch(column.name)]
    if not named and table.rows > MOST_ROWS_UNNAMED:
        return None
    factors = [column for column in columns if _repeats(column)]
    for column in reversed(named or [column for column in free if column not in factors]):
        if not holds_counts(column) or column.count_labels(3) < 3 and not named:
            continue
        groups = _groups([factor for factor in factors if factor is not column], table.rows)
        sizes = np.bincount(groups)
        is_once_each = len(np.unique(groups * 1000 + target.codes + 1)) == table.rows
        is_crossed = is_once_each and len(sizes) > 1 and np.mean(sizes > 1) >= 0.75
        is_all_factors = all(other in factors or other is column for other in columns)
        if named and is_crossed and is_all_factors:
            return column.name
        is_likely = is_crossed and (bool(named) or is_all_factors)
        is_sparse = is_once_each and is_all_factors
        if is_likely or named and (is_sparse or words.SURE_COUNT.fullmatch(column.name)):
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
    free = [c for c in _free(_others(table, target), choices.features or ()) if holds_counts(c)]
    trials = [column for column in free if not (target.numbers > column.numbers).any()]
    rest = [column for column in free if words.NON_EVENTS.fullmatch(column.name)]
    named = [column for column in trials if words.TRIALS.fullmatch(column.name)]
    if named or rest:
        trials = named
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
    partner = choices.trials or choices.non_events
    for name in [partner] if partner else table.columns:
        is_rest = bool(choices.non_events or not partner and words.NON_EVENTS.fullmatch(name))
        if (partner or is_rest or words.TRIALS.fullmatch(name)) and holds_counts(
            other := table.columns[name]
        ):
            for column in reversed(_free(_others(table, other), choices.features or ())):
                if _may_be_events(column) and (
                    is_rest or not (column.numbers > other.numbers).any()
                ):
                    return column.name
    return None


def _may_be_events(column: Column) -> bool:
    return column.is_number and column.count_labels(3) > 2 and holds_counts(column)


def _others(table: Table, target: Column) -> list[Column]:
    if len(table.columns) > MOST_COLUMNS:
        return []
    return [
        column
        for name, column in table.columns.items()
        if name not in (target.name, table.row_names) and not is_id(column)
    ]


def _free(columns: list[Column], features: Collection[str]) -> list[Column]:
    """The number columns to which the user has given no other part."""
    return [
        column
        for column in columns
        if column.is_number and column.name not in features and NO_QUESTIONS not in column.rules
    ]


def _repeats(column: Column) -> bool:
    most = min(len(column.missing) // 2, 10 * MAX_CLASSES)
    return column.count_labels(most + 1) <= most


def _groups(columns: list[Column], rows: int) -> np.typing.NDArray[np.intp]:
    """A number for each combination of these columns' values."""
    groups = np.zeros(rows, np.intp)
    for column in columns:
        combined = groups * (len(column.labels) + 1) + column.codes + 1
        groups = np.unique(combined, return_inverse=True)[1]
    return groups
