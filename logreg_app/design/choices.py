"""What to model: the user's choices, and the guesses that stand in for those not made."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from logreg_app.design.defaults import MAX_CLASSES, guess_positive, guess_target, review_columns
from logreg_app.errors import DataError
from logreg_app.reader.names import find_column, find_label
from logreg_app.reader.readings import read_as
from logreg_app.reader.table import Column, Table

MAX_DEGREE = 20
MAX_LABELS = 100


@dataclass(frozen=True)
class Choices:
    """None stands for a guess. Columns and labels are given by name."""

    target: str | None = None
    positive: tuple[str, ...] | None = None
    features: tuple[str, ...] | None = None
    categorical: tuple[str, ...] = ()
    references: tuple[tuple[str, str], ...] = ()
    missing: str = "drop"
    degree: int = 1
    lam: float = 0.0
    penalty: str = "l2"
    standardise: bool = True
    firth: bool = False
    count: str | None = None
    trials: str | None = None
    non_events: str | None = None
    values: tuple[tuple[str, str, str | None], ...] = ()  # (column, cell, how to read it)
    readings: tuple[tuple[str, str], ...] = ()  # (column, a rule of reader/readings.py)
    interactions: tuple[tuple[str, str], ...] = ()
    logs: tuple[str, ...] = ()
    curves: tuple[str, ...] = ()
    per: tuple[tuple[str, float], ...] = ()
    intervals: str | None = None
    binary_powers: bool = False  # keep the powers of 0/1 columns, as version 1 links do

    @property
    def counting(self) -> str | None:
        """The column that says how many cases a row stands for, if there is one."""
        return self.count or self.trials or self.non_events

    @property
    def has_events(self) -> bool:
        """Whether the target holds numbers of events, and not classes."""
        return bool(self.trials or self.non_events)


def resolve(table: Table, choices: Choices) -> Choices:
    """The same choices with every guess made, and every name spelled as the table spells it."""
    return settle(table, choices)[1]


def settle(table: Table, choices: Choices) -> tuple[Table, Choices]:
    """The table as the choices read it, and the resolved choices."""
    check_options(choices)
    choices = spelled(table, choices)
    table = read_as(table, choices.values, choices.readings)
    target = choices.target or guess_target(table)
    if not choices.has_events:
        check_target(table.columns[target])
    features = choices.features
    shaped = (*choices.logs, *choices.curves, *chain(*choices.interactions), *dict(choices.per))
    if features is None:
        reviews = review_columns(table, target)
        features = tuple(
            name
            for name, review in reviews.items()
            if (review.use or name in shaped) and name != choices.counting
        )
    if target in features:
        raise DataError("{column} is the target, so it cannot also be a feature.", column=target)
    if choices.counting in (target, *features):
        raise DataError(
            "{column} counts the cases, so it cannot also be the target or a feature.",
            column=choices.counting,
        )
    if not features:
        raise DataError(
            "There is nothing to predict {column} from. Choose a feature.", column=target
        )
    if absent := [name for name in shaped if name not in features]:
        raise DataError("{column} is not among the features. Add it to them.", column=absent[0])
    positive = None
    if not choices.has_events:
        positive = positive_labels(table.columns[target], choices.positive)
    references = tuple(
        (name, label_name(table.columns[name], level)) for name, level in choices.references
    )
    return table, replace(
        choices, target=target, positive=positive, features=features, references=references
    )


def spelled(table: Table, choices: Choices) -> Choices:
    """The choices with each column named as the table names it, and nothing said twice."""

    def one(name: str | None) -> str | None:
        return None if name is None else column_name(table, name)

    name = partial(column_name, table)
    cells = {(name(column), cell): reading for column, cell, reading in choices.values}
    pairs = [(name(first), name(second)) for first, second in choices.interactions]
    if twice := [first for first, second in pairs if first == second]:
        raise DataError("{column} cannot interact with itself.", column=twice[0])
    return replace(
        choices,
        target=one(choices.target),
        features=None if choices.features is None else column_names(table, choices.features),
        categorical=column_names(table, choices.categorical),
        references=tuple({name(column): level for column, level in choices.references}.items()),
        count=one(choices.count),
        trials=one(choices.trials),
        non_events=one(choices.non_events),
        values=tuple((*cell, reading) for cell, reading in cells.items()),
        readings=tuple(dict.fromkeys((name(column), rule) for column, rule in choices.readings)),
        interactions=tuple({frozenset(pair): pair for pair in pairs}.values()),
        logs=column_names(table, choices.logs),
        curves=column_names(table, choices.curves),
        per=tuple({name(column): units for column, units in choices.per}.items()),
    )


def check_options(choices: Choices) -> None:
    if choices.missing not in ("drop", "fill"):
        raise DataError("Incomplete rows take one of {allowed}.", allowed=("drop", "fill"))
    if choices.penalty not in ("l1", "l2"):
        raise DataError("The penalty must be one of {allowed}.", allowed=("l1", "l2"))
    if not (isinstance(choices.degree, int) and 1 <= choices.degree <= MAX_DEGREE):
        raise DataError("The degree must be a whole number from 1 to {most}.", most=MAX_DEGREE)
    if not 0 <= choices.lam < math.inf:
        raise DataError("λ must be a finite number, 0 or more.")
    if choices.firth and choices.lam:
        raise DataError("Firth's correction is a penalty of its own. Use it with λ = 0.")
    if choices.intervals not in (None, "wald", "profile"):
        raise DataError("The intervals must be one of {allowed}.", allowed=("wald", "profile"))
    if sum(name is not None for name in (choices.count, choices.trials, choices.non_events)) > 1:
        raise DataError("Give only one of {allowed}.", allowed=("count", "trials", "non_events"))
    if choices.has_events and choices.positive is not None:
        raise DataError("A target that holds numbers of events has no positive class to choose.")
    for name, units in choices.per:
        if not 0 < units < math.inf:
            raise DataError("The units of {column} must be a number above 0.", column=name)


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


def positive_labels(target: Column, wanted: tuple[str, ...] | None) -> tuple[str, ...]:
    if wanted is None:
        wanted = guess_positive(target)
    chosen = {label_name(target, label) for label in wanted}
    if not 0 < len(chosen) < len(target.labels):
        raise DataError(
            "Count at least one class of {column} as positive, and leave at least one out. "
            "Its classes are {labels}.",
            column=target.name,
            labels=target.labels,
        )
    return tuple(label for label in target.labels if label in chosen)


def column_name(table: Table, name: str) -> str:
    found = name if name in table.columns else find_column(table.names, name)
    if found is None:
        raise DataError(
            "There is no column {column}. The file has {names}.", column=name, names=table.names
        )
    return found


def column_names(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column_name(table, name) for name in names))


def label_name(column: Column, label: str) -> str:
    found = find_label(column.labels, label)
    if found is None:
        raise DataError(
            "{column} has no value {label}. It has {labels}.",
            column=column.name,
            label=label,
            labels=column.labels,
        )
    return found
