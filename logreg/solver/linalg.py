"""The triangular square root of a matrix AᵀA, through which every system here is solved."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from logreg.checks import Array, check_finite

# Forming AᵀA loses twice the digits that QR does. Past this variance inflation, that is too many.
MOST_INFLATION = 1e8
# Added to the diagonal, below the reach of rounding, so that an inverse always exists.
RELATIVE_FLOOR, ABSOLUTE_FLOOR = 1e-28, 1e-250


class Root(NamedTuple):
    """An upper triangle R with RᵀR = AᵀA + diag(ridge), and its inverse."""

    triangle: Array
    inverse: Array

    def solve(self, vector: Array) -> Array:
        return self.inverse @ (vector @ self.inverse)


def square_root(blocks: Callable[[], Iterable[Array]], ridge: Array) -> Root:
    """By Cholesky where that is accurate, else by QR. `blocks()` gives the rows of A."""
    product = np.diag(ridge + ABSOLUTE_FLOOR)
    for block in blocks():
        product += block.T @ block
    diagonal = product.diagonal()
    check_finite(diagonal)
    with suppress(np.linalg.LinAlgError):
        triangle: Array = np.linalg.cholesky(product).astype(float, copy=False).T
        inverse = invert_triangle(triangle)
        if inflation(product, (inverse * inverse).sum(axis=1)) < MOST_INFLATION:
            return Root(triangle, inverse)
    triangle = np.diag(np.sqrt(ridge + RELATIVE_FLOOR * diagonal + ABSOLUTE_FLOOR))
    for block in blocks():
        # QR is quickest on pieces that are not much taller than they are wide.
        for piece in np.array_split(block, 1 + len(block) // (8 * len(ridge) + 256)):
            triangle = np.asarray(np.linalg.qr(np.vstack([piece, triangle]), mode="r"))
    return Root(triangle, invert_triangle(triangle))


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


def bfgs_update(inverse_hessian: Array, step: Array, change: Array) -> Array:
    """The nearest inverse Hessian that explains how the gradient changed over a step."""
    curvature = step @ change
    if not curvature > 0:
        return inverse_hessian
    predicted = inverse_hessian @ change
    miss = ((1 + change @ predicted / curvature) / 2 * step - predicted) / curvature
    correction = np.outer(miss, step)
    return inverse_hessian + correction + correction.T
