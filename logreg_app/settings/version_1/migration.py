"""Links of version 1, which gave columns and labels by their position."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from logreg_app.design.guesses.defaults import guess_target
from logreg_app.errors import DataError
from logreg_app.reader.table import Table
from logreg_app.settings.fields import PAIR, POSITION
from logreg_app.settings.schema import Settings
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.settings.selection import target_of
from logreg_app.settings.value_types import Many, ValueType
from logreg_app.settings.version_1.first_reading import first_table, with_first_guesses

POSITIONS = Many(POSITION, 1001)
BY_POSITION: dict[str, ValueType] = {
    "target": POSITION,
    "positive": POSITIONS,
    "features": POSITIONS,
    "categorical": POSITIONS,
    "references": Many(PAIR, 1001),
}
# Settings that version 1 had at another default, or did not have.
OLD_DEFAULTS: dict[str, Any] = {
    "hypothesis_tab": "features",
    "cost_tab": "row",
    "round_steps": False,
    "intervals": "wald",
}


def positions(name: str, text: str) -> list[tuple[str, int, int]]:
    """A parameter as entries of the setting `by_position`."""
    value = BY_POSITION[name].read(text)
    if name == "references":
        return [(name, column, label) for column, label in value]
    return [(name, position, 0) for position in ([value] if name == "target" else value)]


def migrated(settings: Settings, table: Table) -> tuple[Settings, list[str]]:
    """The same choices by name, and those that point outside the table."""
    entries, misfits = settings.by_position or (), []
    settings = replace(settings, by_position=None, binary_powers=settings.degree > 1)
    as_read = table
    table = first_table(as_read)

    def label(column: str, position: int) -> tuple[str, str]:
        return column, table.columns[column].labels[position]

    def target() -> str:
        if settings.data == UPLOAD:
            return settings.target or guess_target(table)
        return target_of(table, settings)

    for name in BY_POSITION:
        if not (places := [entry[1:] for entry in entries if entry[0] == name]):
            continue
        value: Any
        try:
            if name == "positive":
                value = tuple(label(target(), at) for at, _ in places)
            elif name == "references":
                value = tuple(label(table.names[column], at) for column, at in places)
            else:
                value = tuple(table.names[column] for column, _ in places)
            settings = replace(settings, **{name: value[0] if name == "target" else value})
        except IndexError:
            misfits.append(name)
    if settings.data == UPLOAD or target() != target_of(table, Settings(data=settings.data)):
        with suppress(DataError):  # no target: the Data page says so
            settings = with_first_guesses(settings, as_read)
    return settings, misfits
