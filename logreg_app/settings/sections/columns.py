"""What is modelled. Each setting has the name of the field of Choices that it fills."""

from dataclasses import dataclass

from logreg_app.settings.fields import COLUMN, COLUMNS, INPUTS, LABELS, TERMS, one_of, setting
from logreg_app.settings.value_types import Group, Many, Maybe, Text

LONGEST_CELL = 200
CELL = Text(LONGEST_CELL)
MOST_READINGS = 5_000
Labels = tuple[tuple[str, str], ...]  # (column, label)


@dataclass(frozen=True)
class ColumnSettings:
    """A choice about a column waits, unused, while that column has another role."""

    target: str | None = setting(None, COLUMN, alters=INPUTS)
    positive: Labels = setting((), LABELS)
    features: tuple[str, ...] | None = setting(None, COLUMNS, alters=INPUTS)
    categorical: tuple[str, ...] = setting((), COLUMNS, alters=INPUTS)
    references: Labels = setting((), LABELS, alters=INPUTS)
    missing: str = one_of("drop", "fill", alters=INPUTS)

    count: str | None = setting(None, COLUMN, alters=INPUTS)
    trials: str | None = setting(None, COLUMN, alters=INPUTS)
    non_events: str | None = setting(None, COLUMN, alters=INPUTS)
    values: tuple[tuple[str, str, str | None], ...] = setting(
        (), Many(Group((COLUMN, CELL, Maybe(CELL))), MOST_READINGS), alters=INPUTS
    )
    readings: tuple[tuple[str, str], ...] = setting(
        (), Many(Group((COLUMN, CELL)), MOST_READINGS), alters=INPUTS
    )

    interactions: tuple[tuple[str, str], ...] = setting(
        (), Many(Group((COLUMN, COLUMN)), 100), alters=TERMS
    )
    logs: tuple[str, ...] = setting((), COLUMNS, alters=TERMS)
    curves: tuple[str, ...] = setting((), COLUMNS, alters=TERMS)
