"""Standardising: give every feature mean 0 and spread 1, and carry θ between the two units."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.blocks import row_blocks
from logreg.checks import Array, as_matrix, check_finite, weights_or_ones

ROUNDING = 4e-15  # the relative error of a number written with 15 digits


@dataclass(frozen=True)
class Scaling:
    """The change of units x → (x − center) / scale."""

    center: Array
    scale: Array

    @classmethod
    def learn(cls, X: ArrayLike, weights: ArrayLike | None = None) -> "Scaling":
        """Each column's mean and population standard deviation; a constant one keeps scale 1."""
        X = as_matrix(X)
        if not len(X):
            raise ValueError("there are no rows")
        weights = weights_or_ones(weights, len(X))
        first, m = X[np.argmax(weights > 0)], weights.sum()
        with np.errstate(all="ignore"):
            # Measured from the first row, a constant column has a spread of exactly 0.
            center = (
                first + sum(weights[rows] @ (X[rows] - first) for rows in row_blocks(*X.shape)) / m
            )
            # In units of the column's own size, the squares neither overflow nor vanish.
            unit = np.maximum(np.abs(center), np.abs(first))
            unit[unit == 0] = 1.0
            squares = sum(
                weights[rows] @ ((X[rows] - center) / unit) ** 2 for rows in row_blocks(*X.shape)
            )
            spread = unit * np.sqrt(squares / m)
        check_finite(spread)
        return cls(center, np.where(spread > ROUNDING * np.abs(center), spread, 1.0))

    @classmethod
    def identity(cls, n: int) -> "Scaling":
        return cls(np.zeros(n), np.ones(n))

    def apply(self, X: ArrayLike) -> Array:
        scaled = np.asarray(X, dtype=float) - self.center
        scaled /= self.scale
        return scaled

    def to_original(self, theta: ArrayLike) -> Array:
        """The θ that gives on X the same z as `theta` gives on scaled X. Takes a stack too."""
        original = np.array(theta, dtype=float)
        original[..., 1:] /= self.scale
        original[..., 0] -= original[..., 1:] @ self.center
        return original

    def to_scaled(self, theta: ArrayLike) -> Array:
        """The inverse of `to_original`."""
        scaled = np.array(theta, dtype=float)
        scaled[..., 0] += scaled[..., 1:] @ self.center
        scaled[..., 1:] *= self.scale
        return scaled
