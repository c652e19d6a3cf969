"""The matrix A of a model's terms: a column of ones, then X. It is never built whole."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from logreg.blocks import Indices, row_blocks, spread
from logreg.checks import Array, as_finite
from logreg.model import log_odds
from logreg.scaling import Scaling
from logreg.solver.linalg import Root, square_root

FAR_FROM_ZERO = 300  # times a column's spread
EXTREME_SIZE = 1e30
NEGLIGIBLE_WEIGHT = 1e-40


@dataclass(frozen=True)
class Terms:
    """X in working units: its own, except for columns that would lose digits in those."""

    X: Array
    units: Scaling
    converted: bool = False  # whether the working units differ from X's at all

    @classmethod
    def of(cls, X: Array) -> "Terms":
        """Centre columns that lie far from 0, as dates do, and rescale those of extreme size.

        Newton's method takes the same steps in any units, so nothing else needs standardising.
        """
        sample = as_finite(X[spread(len(X), 200)], "X")
        middle = len(sample) // 2
        median = np.partition(sample, middle, axis=0)[middle]
        deviation = np.abs(sample - median).sum(axis=0) / len(sample)
        far = np.abs(median) > FAR_FROM_ZERO * deviation
        extreme = (deviation > EXTREME_SIZE) | ((deviation > 0) & (deviation < 1 / EXTREME_SIZE))
        units = Scaling(np.where(far, median, 0.0), np.where(extreme, deviation, 1.0))
        return cls(X, units, bool((far | extreme).any()))

    @property
    def width(self) -> int:
        return self.X.shape[1] + 1

    def take(self, rows: Indices) -> "Terms":
        # `take` is several times faster than indexing, but would copy all of any other layout.
        X = self.X.take(rows, axis=0) if self.X.flags.c_contiguous else self.X[rows]
        return Terms(X, self.units, self.converted)

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        for rows in row_blocks(*self.X.shape):
            yield rows, self.units.apply(self.X[rows]) if self.converted else self.X[rows]

    def times(self, theta: Array) -> Array:
        """Aθ: the z of every row, or a column of them for each column of θ."""
        z = np.empty((len(self.X), *theta.shape[1:]))
        for rows, block in self.blocks():
            z[rows] = log_odds(theta, block)
        return z

    def root(self, weights: Array, columns: Indices, ridge: Array | None = None) -> Root:
        """The square root of Σ weight · a aᵀ over the rows a of A, in the given columns."""

        def weighted_blocks() -> Iterator[Array]:
            for rows, block in self.blocks():
                weight = weights[rows]
                matters = weight > NEGLIGIBLE_WEIGHT
                if 2 * np.count_nonzero(matters) < len(weight):  # as when classes are far apart
                    block, weight = block[matters], weight[matters]
                weighted = np.empty_like(block, shape=(len(block), self.width))
                weighted[:, 0] = factor = np.sqrt(weight)
                np.multiply(block, factor[:, None], out=weighted[:, 1:])
                yield weighted if len(columns) == self.width else weighted[:, columns]

        return square_root(weighted_blocks, np.zeros(len(columns)) if ridge is None else ridge)

    def widen(self, values: Array, columns: Indices) -> Array:
        """Give `values`, which has a row for each of `columns`, a row of zeros for the others."""
        wide = np.zeros((self.width, *values.shape[1:]))
        wide[columns] = values
        return wide
