"""The part that a column plays in the model, and the settings that give it another."""

from collections.abc import Collection
from typing import Any

from logreg_app.design.choices import COUNTING, Choices
from logreg_app.reader.readings import NO_QUESTIONS, NUMBERS, TEXT
from logreg_app.reader.table import Column
from logreg_app.settings.schema import Settings

OUTCOME, NUMBER, CATEGORY, LEFT_OUT = "outcome", "number", "category", "left out"


def role_of(column: Column, target: str | None, features: Collection[str], choices: Choices) -> str:
    if column.name == target:
        return OUTCOME
    for role in COUNTING:
        if column.name == getattr(choices, role):
            return role
    if column.name not in features:
        return LEFT_OUT
    return NUMBER if column.is_number and column.name not in choices.categorical else CATEGORY


def with_role(
    settings: Settings, column: Column, old: str, new: str, features: tuple[str, ...]
) -> dict[str, Any]:
    """The changes that give a column a new role. `features` are those now in use."""
    name = column.name
    if new == OUTCOME:
        return {"target": name}
    if new in COUNTING:
        return dict.fromkeys(COUNTING) | {new: name}
    changes: dict[str, Any] = {old: None} if old in COUNTING else {}
    is_used = new != LEFT_OUT
    if old in COUNTING or is_used != (name in features):
        others = tuple(other for other in settings.features or features if other != name)
        changes["features"] = (*others, name) if is_used else others
    if is_used:
        others = tuple(other for other in settings.categorical if other != name)
        changes["categorical"] = (*others, name) if new == CATEGORY else others
    if new == NUMBER and not column.is_number:
        rest = (reading for reading in settings.readings if reading != (name, TEXT))
        changes["readings"] = (*rest, (name, NUMBERS))
    elif new == LEFT_OUT and old in COUNTING:  # or it would be taken for a count again
        changes["readings"] = (*settings.readings, (name, NO_QUESTIONS))
    return changes
