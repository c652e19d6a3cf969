"""The map of the cost, descents across it, and the lessons that follow them."""

from dataclasses import dataclass

from logreg_app.settings.fields import ENTRIES, FLAG, PAIR, REAL, Entries, Scope, setting, tabs
from logreg_app.settings.value_types import Group, Number, OneOf

OF_UNITS = ("terms", "standardise")


@dataclass(frozen=True)
class DescentSettings:
    # The two entries of θ that the map of J is drawn over
    axes: tuple[int, int] | None = setting(None, PAIR, reset_by=("terms",))
    # Whether the landscape is a 3-D surface, instead of a map
    surface: bool = setting(False, FLAG, scope=Scope.page)
    # θ₁ at the second start, in the example of squared error
    rival_start: float = setting(1.0, Number(-0.5, 1.5), scope=Scope.page)

    gradient_tab: str = tabs("descent", "rates", "race", "code", "exercises")
    # The learning rate
    alpha: float = setting(2.0, Number(1e-12, 100.0))
    # How many steps a descent takes
    steps: int = setting(300, Number(1, 10_000))
    # The entries of θ that do not start at 0, in descent's units
    start: Entries = setting((), ENTRIES, reset_by=OF_UNITS)
    # The step at which the playback rests; None is its end
    step: int | None = setting(None, Number(0, 10_000), reset_by=(*OF_UNITS, "steps"))

    regularization_tab: str = tabs("boundary", "paths", "exercises")

    classes_tab: str = tabs("compare", "exercises")
    # The data of the lesson on classes; None is the visitor's own if it has three or more
    classes_data: str | None = setting(
        None, OneOf.ids("triangle", "row", "penguins", "own"), reset_by=("target",)
    )
    # The spread of that lesson's clouds
    classes_noise: float = setting(0.5, Number(0.0, 1.0))
    # That lesson's own λ, for an L2 penalty on standardised terms
    classes_lam: float = setting(0.0, Number(0.0, 1000.0))
    # The place on its charts whose probabilities are listed
    spot: tuple[float, float] | None = setting(
        None, Group((REAL, REAL)), reset_by=("classes_data", "inputs", "drawn")
    )

    summary_tab: str = tabs("formulas", "glossary", "derivation", "check", "exercises")
    # The gradient check's ε, as a power of ten
    nudge: int = setting(-5, Number(-13, 0), scope=Scope.page)
