"""The map of the cost, descents across it, and the lessons that follow them."""

from dataclasses import dataclass

from logreg_app.settings.fields import ENTRIES, FLAG, PAIR, Entries, Scope, setting, tabs
from logreg_app.settings.value_types import Number

OF_UNITS = ("terms", "standardise")


@dataclass(frozen=True)
class DescentSettings:
    axes: tuple[int, int] | None = setting(None, PAIR, reset_by=("terms",))
    surface: bool = setting(False, FLAG, scope=Scope.page)
    rival_start: float = setting(1.0, Number(-0.5, 1.5), scope=Scope.page)

    gradient_tab: str = tabs("descent", "rates", "race", "code")
    alpha: float = setting(2.0, Number(1e-12, 100.0))
    steps: int = setting(300, Number(1, 10_000))
    start: Entries = setting((), ENTRIES, reset_by=OF_UNITS)
    step: int | None = setting(None, Number(0, 10_000), reset_by=(*OF_UNITS, "steps"))

    regularization_tab: str = tabs("boundary", "paths")
    summary_tab: str = tabs("formulas", "derivation", "check")
    nudge: int = setting(-5, Number(-13, 0), scope=Scope.page)
