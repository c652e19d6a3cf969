"""What to model: the user's choices, as far as they are made."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain

from logreg_app.errors import DataError
from logreg_app.reader.names import find_column
from logreg_app.reader.table import Table

MAX_DEGREE = 20
COUNTING = "count", "trials", "non_events"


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
    def shaped(self) -> tuple[str, ...]:
        """The columns of the interactions, logs, curves and steps, which must be features."""
        return (*self.logs, *self.curves, *chain(*self.interactions), *dict(self.per))

    @property
    def has_events(self) -> bool:
        """Whether the target holds numbers of events, and not classes."""
        return bool(self.trials or self.non_events)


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
        raise DataError("Give only one of {allowed}.", allowed=COUNTING)
    if choices.has_events and choices.positive is not None:
        raise DataError("A target that holds numbers of events has no positive class to choose.")
    for name, units in choices.per:
        if not 0 < units < math.inf:
            raise DataError("The units of {column} must be a number above 0.", column=name)


def column_name(table: Table, name: str) -> str:
    found = name if name in table.columns else find_column(table.names, name)
    if found is None:
        raise DataError(
            "There is no column {column}. The file has {names}.", column=name, names=table.names
        )
    return found


def column_names(table: Table, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(column_name(table, name) for name in names))
