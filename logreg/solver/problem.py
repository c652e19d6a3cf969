"""J as the solver sees it: summed over the rows, block by block, in working units.

A row's margin is its z, with the sign turned for class 0, so it is positive on the right side of
the boundary. Any row costs what a row of class 0 costs at z = −margin. In that form, a tiny
cost or slope keeps all its digits in either class.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg.blocks import Indices, Mask, row_blocks
from logreg.checks import Array, as_labels, as_matrix, as_weights, check_finite
from logreg.loss import row_cost, row_curvature
from logreg.model import log_odds
from logreg.solver.design_matrix import DesignMatrix, Root
from logreg.solver.lasso import minimise_quadratic

DAMPING = 1e-15  # far above the square of rounding, and too little to slow a sound step
NEARLY_ENTERING = 0.9


@dataclass(slots=True)
class Point:
    theta: Array
    margins: Array
    gradient: Array  # without the L1 penalty, which has none at 0


@dataclass(frozen=True)
class Problem:
    """What Newton's method minimises. Firth's cost and softmax replace some of its methods."""

    terms: DesignMatrix
    signs: NDArray[np.int8]  # +1 for class 1, −1 for class 0
    weights: Array | None  # how many cases each row stands for, if not one
    free: Indices  # the terms to fit; the others stay where they start
    l2: Array  # the penalty is Σ l2 θ² / 2 + Σ l1 |θ|
    l1: Array | None

    convex = True

    @classmethod
    def unpenalised(
        cls, terms: DesignMatrix, signs: NDArray[np.int8], weights: Array | None = None
    ) -> Self:
        return cls(terms, signs, weights, np.arange(terms.width), np.zeros(terms.width), None)

    @classmethod
    def checked(cls, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Self:
        X = as_matrix(X)
        signs = 2 * as_labels(y, len(X)).astype(np.int8) - 1
        return cls.unpenalised(DesignMatrix.of(X), signs, as_weights(weights, len(X)))

    @property
    def m(self) -> float:
        return len(self.signs) if self.weights is None else float(self.weights.sum())

    @property
    def present(self) -> Mask:
        return np.ones(len(self.signs), bool) if self.weights is None else self.weights > 0

    @property
    def penalised(self) -> bool:
        return self.l1 is not None or bool(self.l2.any())

    def take(self, rows: Indices, weights: Array | None = None) -> Self:
        return replace(self, terms=self.terms.take(rows), signs=self.signs[rows], weights=weights)

    def weighted(self, values: Array, rows: slice | Indices = slice(None)) -> Array:
        return values if self.weights is None else values * self.weights[rows]

    def class_sizes(self) -> tuple[float, float]:
        """How many cases are 1, and how many are 0."""
        positive = self.signs > 0
        if self.weights is None:
            return (ones := int(np.count_nonzero(positive))), len(positive) - ones
        return float(self.weights @ positive), float(self.weights @ ~positive)

    def baseline(self) -> Array:
        """The θ that gives every row the overall share of positives (kept off 0 and 1)."""
        theta = np.zeros(self.terms.width)
        if len(self.free) and self.free[0] == 0:
            ones, zeros = self.class_sizes()
            theta[0] = np.log((ones or 0.5) / (zeros or 0.5))
        return theta

    def first_point(self, start: Array | None) -> Point:
        """The given start, unless it is worse than knowing nothing."""
        theta = self.baseline()
        if start is None:
            point = self.at(theta)
        else:
            point = self.at(self.terms.widen(start[self.free], self.free))
            if not self.cost(point) < self.cost(Point(theta, self.signs * theta[0], theta)):
                point = self.at(theta)
        check_finite(point.gradient)
        return point

    def margins(self, theta: Array) -> Array:
        margins = self.terms.times(theta)
        margins *= self.signs
        return margins

    def pulls(self, margins: Array, rows: slice | Indices = slice(None)) -> Array:
        """|h − y|, which is g(−margin), times the weight. In place, as most time goes here."""
        divisor = np.exp(margins)
        divisor += 1
        return np.divide(1 if self.weights is None else self.weights[rows], divisor, out=divisor)

    def at(self, theta: Array) -> Point:
        """The margins and the gradient, from one pass over X."""
        margins, gradient = np.empty(len(self.signs)), self.l2 * theta
        for rows, block in self.terms.blocks():
            signs = self.signs[rows].astype(float)
            np.multiply(signs, log_odds(theta, block), out=margins[rows])
            pulls = self.pulls(margins[rows], rows)
            pulls *= signs
            gradient[0] -= pulls.sum()
            gradient[1:] -= pulls @ block
        return Point(theta, margins, gradient)

    def penalty(self, theta: Array) -> float:
        return float(self.l2 * theta @ theta / 2 + (0 if self.l1 is None else self.l1 @ abs(theta)))

    def cost(self, point: Point) -> float:
        total = self.penalty(point.theta)
        for rows in row_blocks(len(self.signs)):
            total += self.weighted(row_cost(-point.margins[rows], 0.0), rows).sum()
        return float(total)

    def largest_move(self, before: Point, after: Point) -> float:
        """The most that any margin differs between two points."""
        largest = 0.0
        for rows in row_blocks(len(self.signs)):
            moves = after.margins[rows] - before.margins[rows]
            if self.weights is not None:
                moves *= self.weights[rows] > 0
            largest = max(np.abs(moves, out=moves).max(), largest)
        return largest

    def curvatures(self, point: Point) -> Array:
        curvatures = np.empty(len(self.signs))
        for rows in row_blocks(len(self.signs)):
            curvatures[rows] = self.weighted(row_curvature(point.margins[rows]), rows)
        return curvatures

    def hessian_root(self, point: Point, columns: Indices) -> Root:
        return self.terms.root(self.curvatures(point), columns, self.l2[columns])

    def invert(self, root: Root) -> Array:
        """H⁻¹ from its root in the free terms, with zeros for the others."""
        half = self.terms.widen(root.inverse, self.free)
        return half @ half.T

    def direction_from(self, root: Root, point: Point) -> Array:
        """−H⁻¹g from H's root in the free terms, with zeros for the others."""
        return self.terms.widen(-root.solve(point.gradient[self.free]), self.free)

    def newton_direction(self, point: Point) -> Array:
        """The change of θ that minimises the quadratic approximation of the cost."""
        if self.l1 is None:
            return self.direction_from(self.hessian_root(point, self.free), point)
        return self.lasso_direction(point, lambda near: self.hessian_root(point, near).triangle)

    def damped_direction(self, point: Point) -> Array:
        """Newton's with no penalty, as if rows far from the boundary had some curvature too."""
        curvatures = self.curvatures(point) + self.weighted(np.full(len(self.signs), DAMPING))
        return self.direction_from(self.terms.root(curvatures, self.free), point)

    def lasso_direction(self, point: Point, root: Callable[[Indices], Array]) -> Array:
        """Under L1, the Hessian's root is needed only for terms in the model or nearly so."""
        theta, gradient, l1 = point.theta, point.gradient, cast(Array, self.l1)
        near = np.flatnonzero((theta != 0) | (np.abs(gradient) >= NEARLY_ENTERING * l1))
        target = minimise_quadratic(root(near), gradient[near], theta[near], l1[near])
        return self.terms.widen(target, near) - theta
