"""The design matrix A (a column of ones, then X), which is never built whole.

Every linear system here has the form AᵀWA, and is solved through its triangular square root.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logreg.blocks import Indices, row_blocks, spread
from logreg.checks import Array, as_finite, check_finite
from logreg.interrupt import checkpoint
from logreg.model import log_odds
from logreg.scaling import Scaling

FAR_FROM_ZERO = 300  # times a column's spread
EXTREME_SIZE = 1e30
NEGLIGIBLE_WEIGHT = 1e-40
# Forming AᵀA loses twice the digits that QR does. Past this variance inflation, that is too many.
MOST_INFLATION = 1e8
# Added to the diagonal, below the reach of rounding, so that an inverse always exists.
RELATIVE_FLOOR, ABSOLUTE_FLOOR = 1e-28, 1e-250
MOST_QR_CELLS = 1_500_000  # at a time, between checkpoints


class Root(NamedTuple):
    """An upper triangle R with RᵀR = AᵀA + diag(ridge), and its inverse."""

    triangle: Array
    inverse: Array

    def solve(self, vector: Array) -> Array:
        return self.inverse @ (vector @ self.inverse)


def square_root(
    blocks: Callable[[], Iterable[Array]], ridge: Array, gram: Array | None = None
) -> Root:
    """By Cholesky where that is accurate, else by QR.

    `blocks()` gives the rows of A. `gram` is AᵀA, if the caller has a quicker way to it.
    """
    product = np.diag(ridge + ABSOLUTE_FLOOR)
    for part in (block.T @ block for block in blocks()) if gram is None else [gram]:
        product += part
    diagonal = product.diagonal()
    check_finite(diagonal)
    with suppress(np.linalg.LinAlgError):
        triangle: Array = np.linalg.cholesky(product).astype(float, copy=False).T
        inverse = invert_triangle(triangle)
        if inflation(product, squared_lengths(inverse)) < MOST_INFLATION:
            return Root(triangle, inverse)
    triangle = np.diag(np.sqrt(ridge + RELATIVE_FLOOR * diagonal + ABSOLUTE_FLOOR))
    for block in blocks():
        # QR is quickest on pieces that are not much taller than they are wide.
        tallest = min(8 * len(ridge) + 256, MOST_QR_CELLS // len(ridge))
        for piece in np.array_split(block, 1 + len(block) // tallest):
            checkpoint()
            triangle = np.asarray(np.linalg.qr(np.vstack([piece, triangle]), mode="r"))
    return Root(triangle, invert_triangle(triangle))


def squared_lengths(rows: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", rows, rows))


def inflation(matrix: Array, inverse_diagonal: Array) -> float:
    """How near to singular a matrix is, whatever the units: 1 if its terms are unrelated."""
    return float(np.abs(matrix.diagonal() * inverse_diagonal).max(initial=0))


def invert_triangle(triangle: Array) -> Array:
    """By halves, since numpy's own inverse would not profit from the zeros."""
    if len(triangle) <= 48:
        return np.linalg.inv(triangle).astype(float, copy=False)
    half = len(triangle) // 2
    inverse = np.zeros(triangle.shape)
    top = inverse[:half, :half] = invert_triangle(triangle[:half, :half])
    bottom = inverse[half:, half:] = invert_triangle(triangle[half:, half:])
    inverse[:half, half:] = -top @ triangle[:half, half:] @ bottom
    return inverse


@dataclass(frozen=True)
class DesignMatrix:
    """X in working units: its own, except for columns that would lose digits in those."""

    X: Array
    units: Scaling
    converted: bool = False  # whether the working units differ from X's at all

    @classmethod
    def of(cls, X: Array) -> "DesignMatrix":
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

    def __len__(self) -> int:
        return len(self.X)

    @property
    def width(self) -> int:
        return self.X.shape[1] + 1

    def take(self, rows: Indices) -> "DesignMatrix":
        # `take` is several times faster than indexing, but would copy all of any other layout.
        if self.X.flags.f_contiguous:
            X = self.X.T.take(rows, axis=1).T
        else:
            X = self.X.take(rows, axis=0) if self.X.flags.c_contiguous else self.X[rows]
        return DesignMatrix(X, self.units, self.converted)

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        for rows in row_blocks(*self.X.shape):
            yield rows, self.units.apply(self.X[rows]) if self.converted else self.X[rows]

    def times(self, theta: Array) -> Array:
        """Aθ: the z of every row, or a column of them for each column of θ."""
        z = np.empty((len(self), *theta.shape[1:]))
        for rows, block in self.blocks():
            z[rows] = log_odds(theta, block)
        return z

    def root(self, weights: Array, columns: Indices, ridge: Array | None = None) -> Root:
        """The square root of Σ weight · a aᵀ over the rows a of A, in the given columns."""
        is_whole = np.array_equal(columns, np.arange(self.width))

        def weighted_blocks() -> Iterator[Array]:
            for rows, block in self.blocks():
                weight = weights[rows]
                matters = weight > NEGLIGIBLE_WEIGHT
                if 2 * np.count_nonzero(matters) < len(weight):  # as when classes are far apart
                    block, weight = block[matters], weight[matters]
                weighted = np.empty_like(block, shape=(len(block), self.width))
                weighted[:, 0] = factor = np.sqrt(weight)
                np.multiply(block, factor[:, None], out=weighted[:, 1:])
                yield weighted if is_whole else weighted[:, columns]

        return square_root(weighted_blocks, np.zeros(len(columns)) if ridge is None else ridge)

    def gram(self, weights: Array | None) -> Array:
        """AᵀWA itself."""
        total = np.zeros((self.width, self.width))
        for rows, block in self.blocks():
            factor = np.ones(len(block)) if weights is None else np.sqrt(weights[rows])
            block = block if weights is None else block * factor[:, None]
            total[0] += np.r_[factor @ factor, factor @ block]
            total[1:, 1:] += block.T @ block
        total[:, 0] = total[0]
        return total

    def widen(self, values: Array, columns: Indices) -> Array:
        """Give `values`, which has a row for each of `columns`, a row of zeros for the others."""
        wide = np.zeros((self.width, *values.shape[1:]))
        wide[columns] = values
        return wide
