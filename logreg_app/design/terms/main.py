"""The term that a feature has to itself: a number, a category, a logarithm or a curve."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import log
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from logreg.checks import Array
from logreg_app.design.features import CategoryFeature, Feature, NumberFeature
from logreg_app.design.terms.spline import CURVE_COLUMNS, Knots, natural_spline
from logreg_app.text import Message

Key = tuple[str, ...]  # the features that a term multiplies
# What columns are made from: each feature's inputs by its name, and earlier terms by their Key.
Built = Mapping[str | Key, Array]
Ratio = Callable[[float], object]  # the odds ratio for a change in a column, ready to print


@dataclass(frozen=True)
class MainTerm:
    feature: Feature
    kind: ClassVar[str]
    is_input: ClassVar[bool] = False  # whether its columns are the feature's inputs as they are
    has_powers: ClassVar[bool] = False  # whether a polynomial multiplies it
    has_odds_ratios: ClassVar[bool] = True  # whether its columns can be read one at a time

    @property
    def key(self) -> Key:
        return (self.feature.name,)

    @property
    def names(self) -> tuple[str, ...]:
        return self.feature.input_names

    @property
    def in_equation(self) -> tuple[str, ...]:
        return self.names

    @property
    def unit(self) -> str:
        return ""

    @property
    def width(self) -> int:
        return len(self.names)

    def write(self, built: Built, out: Array) -> None:
        out[:] = built[self.feature.name]

    def is_undefined(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        return np.zeros(len(values), dtype=bool)

    def step(self, per: Mapping[str, float]) -> float:
        """The change in its columns that an odds ratio is given for."""
        return 1.0

    def reading(self, column: int, step: float, ratio: Ratio) -> Message | None:
        """What one column's estimate says, in words."""
        return None

    def method(self) -> Message | str:
        """The feature and its form, for a methods paragraph."""
        return self.feature.name

    def saved(self) -> dict[str, Any]:
        return {"kind": self.kind, "of": self.key}

    def python(self, quote: Callable[[str], str]) -> list[str]:
        """Code for each column, from a DataFrame `rows`. `quote` writes a level."""
        return [f"rows[{self.feature.name!r}]"]

    def r(self, names: Mapping[str, str]) -> str:
        """Its part of a formula, given R's name for each feature."""
        return names[self.feature.name]


class NumberTerm(MainTerm):
    feature: NumberFeature
    kind, is_input, has_powers = "number", True, True

    @property
    def unit(self) -> str:
        return self.feature.unit

    def step(self, per: Mapping[str, float]) -> float:
        return per.get(self.feature.name, 1.0)

    def reading(self, column: int, step: float, ratio: Ratio) -> Message:
        return Message(
            "All else equal, adding {step:,.12g} to {column} multiplies the odds by {ratio}.",
            step=step,
            column=self.feature.name,
            ratio=ratio(step),
        )


class CategoryTerm(MainTerm):
    feature: CategoryFeature
    kind, is_input = "category", True

    @property
    def in_equation(self) -> tuple[str, ...]:
        return tuple(f"[{name}]" for name in self.names)

    def reading(self, column: int, step: float, ratio: Ratio) -> Message:
        return Message(
            "All else equal, a row whose {column} is {level} has {ratio} times the odds of "
            "one where it is {reference}.",
            column=self.feature.name,
            level=self.feature.levels[column + 1],
            ratio=ratio(1.0),
            reference=self.feature.levels[0],
        )

    def method(self) -> Message:
        return Message(
            "{column} (categories, against {reference})",
            column=self.feature.name,
            reference=self.feature.levels[0],
        )

    def python(self, quote: Callable[[str], str]) -> list[str]:
        (column,) = super().python(quote)
        return [f"{column}.eq({quote(level)})" for level in self.feature.levels[1:]]


class LogTerm(MainTerm):
    feature: NumberFeature
    kind, has_powers = "log", True

    @property
    def names(self) -> tuple[str, ...]:
        return (f"log({self.feature.name})",)

    def write(self, built: Built, out: Array) -> None:
        # Scoring asks `is_undefined` first. The floor is for a chart's grid, which may pass 0.
        np.log(np.maximum(built[self.feature.name], np.finfo(float).smallest_subnormal), out=out)

    def is_undefined(self, values: NDArray[Any]) -> NDArray[np.bool_]:
        return values <= 0

    def reading(self, column: int, step: float, ratio: Ratio) -> Message:
        return Message(
            "All else equal, doubling {column} multiplies the odds by {ratio}.",
            column=self.feature.name,
            ratio=ratio(log(2)),
        )

    def method(self) -> Message:
        return Message("{column} (natural logarithm)", column=self.feature.name)

    def python(self, quote: Callable[[str], str]) -> list[str]:
        return [f"np.log({column})" for column in super().python(quote)]

    def r(self, names: Mapping[str, str]) -> str:
        return f"log({super().r(names)})"


@dataclass(frozen=True)
class CurveTerm(MainTerm):
    knots: Knots
    kind, has_odds_ratios = "curve", False

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(f"curve({self.feature.name}){j + 1}" for j in range(CURVE_COLUMNS))

    def write(self, built: Built, out: Array) -> None:
        out[:] = natural_spline(built[self.feature.name][:, 0], self.knots)

    def method(self) -> Message:
        return Message(
            "{column} (natural cubic spline with knots at {knots})",
            column=self.feature.name,
            knots=[float(f"{knot:.6g}") for knot in self.knots],
        )

    def saved(self) -> dict[str, Any]:
        return super().saved() | {"knots": self.knots}

    def python(self, quote: Callable[[str], str]) -> list[str]:
        (column,) = super().python(quote)
        heights = natural_spline(np.array(self.knots), self.knots).round(12).T.tolist()
        return [f"CubicSpline({self.knots}, {h}, bc_type='natural')({column})" for h in heights]

    def r(self, names: Mapping[str, str]) -> str:
        low, first, second, high = self.knots
        knots = f"knots = c({first}, {second}), Boundary.knots = c({low}, {high})"
        return f"splines::ns({super().r(names)}, {knots})"
