"""The data as it is drawn: one or two inputs on the axes, and the others held at their means."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg.cached import cached_property
from logreg.checks import Array
from logreg.model import log_odds, sigmoid
from logreg.scaling import Scaling
from logreg_app.design.prepare import Design

POINTS_DRAWN = 1000
GRID = 64


def sample_rows(y: Array, most: int) -> NDArray[np.intp]:
    """All rows, or about `most` of them with the classes in proportion. Always the same ones."""
    if len(y) <= most:
        return np.arange(len(y))
    random = np.random.default_rng(0)
    classes = (np.flatnonzero(y == label) for label in (0, 1))
    picks = [
        random.choice(rows, max(round(len(rows) * most / len(y)), 1), replace=False)
        for rows in classes
    ]
    return np.sort(np.concatenate(picks))


def zero_lines(xs: Array, ys: Array, z: Array) -> list[tuple[Array, Array]]:
    """Where each grid in a stack crosses 0: a short segment in each cell, with NaN between them."""
    around = [np.s_[:, :-1, :-1], np.s_[:, :-1, 1:], np.s_[:, 1:, 1:], np.s_[:, 1:, :-1]]
    above = np.stack([z[corner] >= 0 for corner in around], axis=-1)
    grid, row, column, edge = np.nonzero(above != np.roll(above, -1, axis=-1))
    down, right = np.array([0, 0, 1, 1, 0]), np.array([0, 1, 1, 0, 0])
    r0, c0 = row + down[edge], column + right[edge]
    r1, c1 = row + down[edge + 1], column + right[edge + 1]
    along = z[grid, r0, c0] / (z[grid, r0, c0] - z[grid, r1, c1])

    def segments(start: Array, end: Array) -> Array:
        pairs = (start + along * (end - start)).reshape(-1, 2)
        return np.column_stack([pairs, np.full(len(pairs), np.nan)]).ravel()

    x, y = segments(xs[c0], xs[c1]), segments(ys[r0], ys[r1])
    starts = 3 * np.searchsorted(grid[::2], np.arange(len(z) + 1))
    return [(x[a:b][:-1], y[a:b][:-1]) for a, b in pairwise(starts.tolist())]


class Projection:
    def __init__(self, design: Design, drawn: tuple[int, int] | None = None) -> None:
        self.design = design
        recipe = design.recipe
        count = len(recipe.input_names)
        self.shown = sample_rows(design.y, POINTS_DRAWN)
        self.cases = np.ones(len(design.y)) if design.weights is None else design.weights
        self.held = self.cases @ design.inputs / self.cases.sum()
        self.drawn: tuple[int, ...] = drawn or ()
        if not drawn or max(drawn) >= count or drawn[0] == drawn[1]:
            self.drawn = self._most_telling()
        self.is_flat = len(self.drawn) == 2  # a plane, and not an S-curve
        self.is_straight = design.X is design.inputs
        self.names = tuple(recipe.input_names[index] for index in self.drawn)
        self.entries = tuple(map(self.entry, self.drawn))

        self.points = design.inputs[np.ix_(self.shown, np.array(self.drawn))]
        low, high = self.points.min(axis=0), self.points.max(axis=0)
        margin = np.where(high > low, high - low, np.maximum(np.abs(high), 1.0)) * 0.12
        starts = np.where(list(map(self.allows, self.drawn, low - margin)), low - margin, low / 2)
        self.spans = [(float(a), float(b)) for a, b in zip(starts, high + margin, strict=True)]
        self.ticks = [np.linspace(*span, GRID if self.is_flat else 4 * GRID) for span in self.spans]
        # Rows with the same level would hide each other.
        jitter = np.random.default_rng(0).uniform(-0.08, 0.08, self.points.shape)
        self.points += jitter * [recipe.input_is_dummy[index] for index in self.drawn]

    def entry(self, index: int) -> int:
        """The entry of θ that weighs an input, or the first of those that weigh its curve."""
        recipe = self.design.recipe
        feature = recipe.input_columns[index]
        return 1 + recipe.spans[feature,].start + index - recipe.input_spans[feature].start

    def allows(self, index: int, value: float) -> bool:
        """Whether the model has an answer at this value of an input. A log has none from 0 down."""
        recipe = self.design.recipe
        term = next(
            term for term in recipe.main_terms if term.key == (recipe.input_columns[index],)
        )
        return not term.is_undefined(np.array([value]))[0]

    def _most_telling(self) -> tuple[int, ...]:
        """The two inputs that best part the classes, favouring those with many values to draw."""
        inputs, y = self.design.inputs[self.shown], self.design.y[self.shown]
        cases = self.cases[self.shown]
        inputs = Scaling.learn(inputs, cases).apply(inputs)
        variety = np.array([min(len(np.unique(column)), 10) for column in inputs.T])
        merit = np.abs((cases * y) @ inputs) * variety**2
        return tuple(sorted(np.argsort(-merit, kind="stable")[:2].tolist()))

    @cached_property
    def areas(self) -> Array | None:
        """For a counted table, the marks' areas, in proportion to their cases."""
        if self.design.weights is None:
            return None
        cases = self.cases[self.shown]
        return cases * min(3 / cases.mean(), 18 / cases.max())

    @cached_property
    def row_numbers(self) -> NDArray[np.integer[Any]]:
        """What the file calls each row in use."""
        return self.design.table.row_numbers[self.design.rows]

    def terms_at(self, *coordinates: Any) -> Array:
        inputs = np.tile(self.held, (np.size(coordinates[0]), 1))
        for index, values in zip(self.drawn, coordinates, strict=False):
            inputs[:, index] = np.ravel(values)
        return self.design.recipe.expand(inputs)

    @cached_property
    def _grid(self) -> Array:
        return self.terms_at(*np.meshgrid(*self.ticks))

    @cached_property
    def _corners(self) -> Array:
        return self.terms_at(*np.meshgrid(*self.spans))

    def z(self, theta: Array) -> Array:
        """z along the x axis, or over the plane with one row for each height."""
        z = log_odds(theta, self._grid)
        return z.reshape(GRID, GRID) if self.is_flat else z

    def boundary(self, theta: Array, level: float = 0.0) -> tuple[Array, Array]:
        """The line on which z equals `level`. Under an S-curve it is upright, from h = 0 to 1."""
        if self.is_flat:
            return self.boundaries(theta[None], level)[0]
        z = np.tile(self.z(theta) - level, (1, 2, 1))
        return zero_lines(self.ticks[0], np.array([0, 1]), z)[0]

    def boundaries(self, thetas: Array, level: float = 0.0) -> list[tuple[Array, Array]]:
        """The boundary in the plane for each row of `thetas`. A straight one needs only corners."""
        terms = self._corners if self.is_straight else self._grid
        xs, ys = map(np.array, self.spans if self.is_straight else self.ticks)
        z = log_odds(thetas.T, terms).T.reshape(-1, len(ys), len(xs))
        return zero_lines(xs, ys, z - level)

    def handles(self, theta: Array, level: float) -> tuple[Array, Array]:
        """Points to drag. Going from the first to the second, the positive side is on the left."""
        x, y = self.boundary(theta, level)
        if not self.is_straight or len(x) != 2:
            return x[:0], y[:0]
        if not self.is_flat:
            return x[:1], sigmoid([level])
        across, up = theta[list(self.entries)]
        is_left = up * (x[1] - x[0]) > across * (y[1] - y[0])
        along = np.array([0.2, 0.8] if is_left else [0.8, 0.2])
        return x[0] + along * (x[1] - x[0]), y[0] + along * (y[1] - y[0])

    def shifted(self, theta: Array, level: float, x: float, y: float) -> Array:
        """θ with the θ₀ that puts the boundary through (x, y)."""
        moved = theta.copy()
        moved[0] += level - log_odds(theta, self.terms_at(x, y))[0]
        return moved

    def turned(self, theta: Array, level: float, x: list[float], y: list[float]) -> Array:
        """θ for a boundary through two handles, as steep as before."""
        entries = list(self.entries)
        size = np.ptp(self.spans, axis=1)  # steepness is measured on the screen
        normal = np.array([y[0] - y[1], x[1] - x[0]]) / size[::-1]
        if not normal.any():
            return theta
        moved = theta.copy()
        moved[entries] = normal / np.hypot(*normal) * np.hypot(*theta[entries] * size) / size
        return self.shifted(moved, level, x[0], y[0])
