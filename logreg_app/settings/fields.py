"""How a setting is declared: its default, its values, whom it belongs to and what outdates it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from logreg_app.settings.value_types import (
    FileText,
    Group,
    Many,
    Number,
    OneOf,
    ValueType,
)

FLAG = OneOf({"0": False, "1": True})
POSITION = Number(0, 10**9)
REAL = Number(-1e100, 1e100)
PAIR = Group((POSITION, POSITION))
ENTRIES = Many(Group((POSITION, REAL)), 1001)
COLUMN = LABEL = FileText()
COLUMNS = Many(COLUMN, 1001)
LABELS = Many(Group((COLUMN, LABEL)), 1001)

Entries = tuple[tuple[int, float], ...]  # changes to a vector: (position, value)

# What a setting can alter. Other rows or inputs give other terms too.
TERMS = ("terms",)
INPUTS = ("inputs", *TERMS)


class Scope(Enum):
    data_set = auto()  # each data set has a value of its own
    page = auto()  # one value for all data sets, such as the open tab
    visitor = auto()  # also kept through an experiment, and left out of a shared link


@dataclass(frozen=True)
class Rules:
    value_type: ValueType
    scope: Scope = Scope.data_set
    alters: tuple[str, ...] = ()  # TERMS or INPUTS
    reset_by: tuple[str, ...] = ()  # names of settings, "inputs" or "terms"


def setting(default: Any, value_type: ValueType, **rules: Any) -> Any:
    return field(default=default, metadata={"rules": Rules(value_type, **rules)})


def one_of(*ids: str, **rules: Any) -> Any:
    """The first is the default."""
    return setting(ids[0], OneOf.ids(*ids), **rules)


def tabs(*ids: str) -> Any:
    return one_of(*ids, scope=Scope.page)
