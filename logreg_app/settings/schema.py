"""Everything that the visitor has chosen for the data set in use, as one frozen value.

Its fields give the controls their ranges and a link its parameters. A link leaves out defaults,
so neither a field's name nor its default can change without a new link version.
"""

from dataclasses import dataclass, fields, replace
from typing import Any

from logreg_app.settings.fields import Rules, Scope, setting
from logreg_app.settings.sections.columns import ColumnSettings
from logreg_app.settings.sections.descent import DescentSettings
from logreg_app.settings.sections.lessons import LessonSettings
from logreg_app.settings.sections.results import ResultSettings
from logreg_app.settings.sections.source import SourceSettings
from logreg_app.settings.value_types import Number, OneOf
from logreg_app.text import LANGUAGES


@dataclass(frozen=True)
class Settings(DescentSettings, LessonSettings, ResultSettings, ColumnSettings, SourceSettings):
    """None leaves the choice to the app."""

    language: str | None = setting(None, OneOf.ids(*LANGUAGES), scope=Scope.visitor)

    def changed(self, **changes: Any) -> "Settings":
        """These settings with `changes`, and without the choices that they make meaningless."""
        if changes.get("data", self.data) != self.data:
            return replace(DEFAULTS, **self.of(Scope.page, Scope.visitor) | changes)
        causes = {
            cause
            for name, value in changes.items()
            if value != getattr(self, name)
            for cause in (name, *RULES[name].alters)
        }
        stale = defaults(*(name for name in RULES if causes.intersection(RULES[name].reset_by)))
        if changes.get("firth"):
            stale["lam"] = 0.0
        if changes.get("lam"):
            stale["firth"] = False
        return replace(self, **stale | changes)

    def of(self, *scopes: Scope) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if RULES[name].scope in scopes}


DEFAULTS = Settings()
RULES: dict[str, Rules] = {item.name: item.metadata["rules"] for item in fields(Settings)}
VALUE_TYPES = {name: rules.value_type for name, rules in RULES.items()}
COLUMN_CHOICES = tuple(item.name for item in fields(ColumnSettings))


def defaults(*names: str) -> dict[str, Any]:
    """Changes that put these settings back."""
    return {name: getattr(DEFAULTS, name) for name in names}


def span(name: str) -> tuple[Any, Any]:
    """The least and the greatest value of a number setting."""
    value_type = VALUE_TYPES[name]
    assert isinstance(value_type, Number)
    return value_type.low, value_type.high


def rungs(low: float, high: float) -> list[float]:
    """…, 1, 2, 5, 10, 20, … from `low` to `high`."""
    return [value for value in _RUNGS if low <= value <= high]


_RUNGS = [float(f"{rung}e{power}") for power in range(-12, 6) for rung in (1, 2, 5)]
LAMBDAS = (0.0, *rungs(0.001, span("lam")[1]))
