"""J as the solver sees it: summed over the rows, block by block, in working units.

A row's margin is its z, with the sign turned for class 0, so it is positive on the right side of
the boundary. Any row costs what a row of class 0 costs at z = −margin. In that form, a tiny
cost or slope keeps all its digits in either class.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg.blocks import Indices, Mask, row_blocks
from logreg.checks import Array, as_labels, as_matrix, as_weights, check_finite
from logreg.loss import row_cost, row_curvature, row_slope
from logreg.model import log_odds
from logreg.solver.linalg import Root
from logreg.solver.terms import Terms


class Point(NamedTuple):
    theta: Array
    margins: Array
    gradient: Array  # without the L1 penalty, which has none at 0


@dataclass(frozen=True)
class Problem:
    terms: Terms
    signs: NDArray[np.int8]  # +1 for class 1, −1 for class 0
    free: Indices  # the terms to fit; the others stay at 0
    l2: Array  # the penalty is Σ l2 θ² / 2 + Σ l1 |θ|
    l1: Array
    counts: Array | Mask | None = None  # how many rows each stands for, if not one

    @classmethod
    def unpenalised(cls, terms: Terms, signs: NDArray[np.int8]) -> "Problem":
        nothing = np.zeros(terms.width)
        return cls(terms, signs, np.arange(terms.width), nothing, nothing)

    @classmethod
    def checked(cls, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> "Problem":
        X = as_matrix(X)
        signs = 2 * as_labels(y, len(X)).astype(np.int8) - 1
        return replace(cls.unpenalised(Terms.of(X), signs), counts=as_weights(weights, len(X)))

    @property
    def m(self) -> float:
        return len(self.signs) if self.counts is None else float(self.counts.sum())

    @property
    def present(self) -> Mask:
        return np.ones(len(self.signs), bool) if self.counts is None else self.counts > 0

    @property
    def penalised(self) -> bool:
        return bool(self.l2.any() or self.l1.any())

    def take(self, rows: Indices, counts: Array | None = None) -> "Problem":
        return replace(self, terms=self.terms.take(rows), signs=self.signs[rows], counts=counts)

    def counted(self, values: Array, rows: slice = slice(None)) -> Array:
        return values if self.counts is None else values * self.counts[rows]

    def baseline(self) -> Array:
        """The θ that gives every row the overall share of positives (kept off 0 and 1)."""
        theta = np.zeros(self.terms.width)
        if 0 in self.free[:1]:
            counts = 1 if self.counts is None else self.counts
            ones, zeros = (np.sum(counts * (self.signs == sign)) for sign in (1, -1))
            theta[0] = np.log((ones or 0.5) / (zeros or 0.5))
        return theta

    def margins(self, theta: Array) -> Array:
        margins = self.terms.times(theta)
        margins *= self.signs
        return margins

    def at(self, theta: Array) -> Point:
        """The margins and the gradient, from one pass over X."""
        margins, gradient = np.empty(len(self.signs)), self.l2 * theta
        for rows, block in self.terms.blocks():
            signs = self.signs[rows].astype(float)
            margins[rows] = signs * log_odds(theta, block)
            pulls = self.counted(signs * row_slope(-margins[rows], 0.0), rows)
            gradient[0] -= pulls.sum()
            gradient[1:] -= pulls @ block
        check_finite(gradient)
        return Point(theta, margins, gradient)

    def cost(self, theta: Array, margins: Array) -> float:
        total = self.l2 * theta @ theta / 2 + self.l1 @ np.abs(theta)
        for rows in row_blocks(len(margins)):
            total += self.counted(row_cost(-margins[rows], 0.0), rows).sum()
        return float(total)

    def curvatures(self, margins: Array) -> Array:
        weights = np.empty(len(margins))
        for rows in row_blocks(len(margins)):
            weights[rows] = self.counted(row_curvature(margins[rows]), rows)
        return weights

    def hessian_root(self, weights: Array, columns: Indices) -> Root:
        return self.terms.root(weights, columns, self.l2[columns])

    def inverse_hessian(self, weights: Array) -> Array:
        """H⁻¹, with zeros for the terms that are not free."""
        half = self.terms.widen(self.hessian_root(weights, self.free).inverse, self.free)
        return half @ half.T
