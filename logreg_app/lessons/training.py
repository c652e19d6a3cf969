"""The numbers behind the lesson pages, for one fitted data set.

The visitor's θ is in the file's units. Descent and the penalty work in the units of `scaling`,
which are standardised unless the visitor has switched that off.
"""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg import Fit, Status, fit
from logreg.cached import cached_property
from logreg.checks import Array
from logreg.convergence import Trace, descend
from logreg.loss import Objective, row_cost
from logreg.model import classify, log_odds, sigmoid
from logreg.scaling import Scaling
from logreg_app.analysis.result import Analysis, fit_design
from logreg_app.lessons.descent.diagnosis import safe_alpha
from logreg_app.lessons.projection import Projection, sample_rows
from logreg_app.settings.fields import Entries
from logreg_app.settings.schema import Settings

DESCENT_ROWS = 10_000
DESCENT_CELLS = 4e9  # steps × rows × terms: a few seconds


class Score(NamedTuple):
    """How a θ does on every row."""

    z: Array
    row_costs: Array
    data_cost: float
    penalty_cost: float
    accuracy: float

    @property
    def cost(self) -> float:
        return self.data_cost + self.penalty_cost


def significant(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def with_entries(vector: Array, entries: Entries) -> Array:
    changed = vector.copy()
    for index, value in entries:
        if index < len(changed):
            changed[index] = value
    return changed


def merged(entries: Entries, new: Iterable[tuple[int, float]]) -> Entries:
    """`entries` with `new` ones over them, to twelve digits: a link has no use for more."""
    rounded = {int(index): significant(value, 12) for index, value in new}
    return tuple(sorted((dict(entries) | rounded).items()))


def _sample(y: Array, weights: Array | None) -> tuple[NDArray[np.intp], Array | None]:
    """The rows for descent, and their weights. Every case has the same chance to be drawn."""
    if weights is None or len(y) <= DESCENT_ROWS:
        return sample_rows(y, DESCENT_ROWS), weights
    random, drawn = np.random.default_rng(0), np.zeros(len(y))
    for own in (weights * y, weights * (1 - y)):
        drawn += random.multinomial(ceil(DESCENT_ROWS * own.sum() / weights.sum()), own / own.sum())
    return np.flatnonzero(drawn), drawn[drawn > 0]


class Training:
    def __init__(self, analysis: Analysis, spread: Scaling) -> None:
        """`spread` is the scaling that would standardise the design's terms."""
        self.analysis, self.design, self.spread = analysis, analysis.design, spread
        self.choices, self.best = analysis.choices, analysis.fit
        self.size = len(self.best.theta)
        self.scaling = spread if self.choices.standardise else Scaling.identity(self.size - 1)
        self.has_minimum = self.best.status == Status.converged

    def refitted(self, lam: float, *, standardise: bool) -> "Training":
        """The same data under another model."""
        choices = replace(self.choices, lam=lam, standardise=standardise)
        if choices == self.choices:
            return self
        return Training(fit_design(self.design, choices), self.spread)

    def theta(self, settings: Settings, projection: Projection) -> Array:
        if settings.theta_from == "best":
            return with_entries(self.best.theta, settings.theta)
        base = self._guess(projection) if settings.theta_from == "guess" else np.zeros(self.size)
        return with_entries(base, settings.theta)

    def _guess(self, projection: Projection) -> Array:
        """A boundary through the data that is clearly not the best, so there is work to do."""
        theta = np.zeros(self.size)
        slopes = (1.5, -0.6) if projection.is_flat else (1.0,)
        for entry, slope in zip(projection.entries, slopes, strict=True):
            towards = np.copysign(1, self.best.theta[entry])
            theta[entry] = significant(towards * slope / self.spread.scale[entry - 1], 2)
        theta[0] = round(0.5 - float(theta[1:] @ self.spread.center), 1)
        return theta

    def score(self, theta: Array, threshold: float) -> Score:
        X, y, weights = self.design.X, self.design.y, self.design.weights
        z = log_odds(theta, X)
        costs = row_cost(z, y)
        whole = Objective(X, y, self.choices.lam, self.choices.penalty, weights)
        penalty = float(whole.penalty_cost(self.scaling.to_scaled(theta)))
        accuracy = float(np.average(classify(sigmoid(z), threshold) == y, weights=weights))
        return Score(z, costs, float(np.average(costs, weights=weights)), penalty, accuracy)

    @cached_property
    def objective(self) -> Objective:
        """J in descent's units. On a large table it is a sample's J, with λ in proportion."""
        design, choices = self.design, self.choices
        rows, weights = _sample(design.y, design.weights)
        J = Objective(self.scaling.apply(design.X[rows]), design.y[rows], weights=weights)
        return replace(J, lam=choices.lam * J.m / design.cases, penalty=choices.penalty)

    @property
    def is_sampled(self) -> bool:
        return len(self.design.y) > DESCENT_ROWS

    @cached_property
    def minimum(self) -> Fit:
        """The exact minimum of `objective`."""
        J = self.objective
        if self.is_sampled:
            return fit(J.X, J.y, J.lam, penalty=J.penalty, weights=J.weights)
        return replace(self.best, theta=self.scaling.to_scaled(self.best.theta))

    @cached_property
    def safe_alpha(self) -> float:
        return safe_alpha(self.objective)

    @property
    def most_steps(self) -> int:
        return max(int(DESCENT_CELLS / self.objective.X.size), 300)

    def start(self, entries: Entries) -> Array:
        return with_entries(np.zeros(self.size), entries)

    def descend(self, start: Entries, alpha: float, steps: int, optimiser: str = "batch") -> Trace:
        steps = min(steps, self.most_steps)
        return descend(self.objective, self.minimum, self.start(start), alpha, steps, optimiser)

    def axes(self, settings: Settings, projection: Projection) -> tuple[int, int]:
        """The two entries of θ that a map of J is drawn over."""
        if settings.axes and max(settings.axes) < self.size and len(set(settings.axes)) == 2:
            return settings.axes
        across, up = (0, *projection.entries)[-2:]
        return across, up
