"""The visitor's own θ, and what the first lessons show of it."""

from dataclasses import dataclass
from typing import Any

from logreg_app.settings.fields import (
    ENTRIES,
    PAIR,
    POSITION,
    Entries,
    Scope,
    one_of,
    setting,
    tabs,
)
from logreg_app.settings.value_types import Many, Number, Word

OF_ROWS = ("inputs", "size")


def _on_page(default: float, low: float, high: float) -> Any:
    """A number that has nothing to do with the data set."""
    return setting(default, Number(low, high), scope=Scope.page)


@dataclass(frozen=True)
class LessonSettings:
    # The experiment or challenge that is running, and the exercises that are done.
    experiment: str | None = setting(None, Word())
    done: tuple[str, ...] = setting((), Many(Word(), 100), scope=Scope.visitor)

    # The two inputs on the axes, by position.
    drawn: tuple[int, int] | None = setting(None, PAIR, reset_by=("inputs",))

    # `theta` changes the θ that `theta_from` names, and `point` changes row `row`.
    # `entry` is the further entry of θ that has a slider, and `click` is what a click does.
    theta_from: str = one_of("guess", "best", "zero")
    theta: Entries = setting((), ENTRIES, reset_by=("terms", "theta_from"))
    entry: int = setting(3, POSITION, reset_by=("terms",))
    row: int = setting(0, POSITION, reset_by=OF_ROWS)
    point: Entries = setting((), ENTRIES, reset_by=(*OF_ROWS, "row"))
    click: str = one_of("trace", "positive", "negative", "remove")

    hypothesis_tab: str = tabs("line", "sigmoid", "features", "exercises")
    odds_tab: str = tabs("odds", "scales", "ratio", "exercises")
    cost_tab: str = tabs("likelihood", "logs", "row", "total", "landscape", "squared", "exercises")
    decisions_tab: str = tabs("threshold", "roc", "rare", "exercises")

    # The twenty students: θ₀ and θ₁ of their curve, the hours at which it is read, and how many
    # of them are in the likelihood.
    intercept: float = _on_page(-4.0, -8.0, 8.0)
    slope: float = _on_page(0.8, -2.0, 2.0)
    hours: float = _on_page(7.0, 0.0, 12.0)
    included: int = _on_page(7, 2, 20)

    chance: float = _on_page(0.8, 0.01, 0.99)  # the probability that Odds converts
    h: float = _on_page(0.7, 0.01, 0.99)  # the prediction whose cost is worked out

    # The screening on Decisions: how many of the 1,000 are ill, and its own threshold.
    ill: int = _on_page(20, 10, 500)
    alarm: float = _on_page(0.5, 0.01, 0.99)
