"""A natural cubic spline: cubic between its knots, and straight beyond the outer two.

The columns are those of R's ns(x, 3), so the coefficients are R's too.
"""

import numpy as np

from logreg.checks import Array

CURVE_COLUMNS = 3
Knots = tuple[float, ...]  # four, rising


def natural_spline(x: Array, knots: Knots) -> Array:
    low, *inner, high = knots
    a, b = ((knot - low) / (high - low) for knot in inner)
    u = (x - low) / (high - low)
    basis = b_splines(np.clip(u, 0, 1), [0, 0, 0, 0, a, b, 1, 1, 1, 1])[:, 1:]
    basis += np.outer(np.minimum(u, 0), [3 / a, 0, 0, 0, 0])
    basis += np.outer(np.maximum(u - 1, 0), [0, 0, 0, -3 / (1 - b), 3 / (1 - b)])
    # Keep the combinations whose second derivative is 0 at both ends.
    bends = [[-a - b, a, 0, 0, 0], [0, 0, 1 - b, a + b - 2, 1 - a]]
    return basis @ np.linalg.qr(np.transpose(bends), mode="complete").Q[:, 2:]


def b_splines(u: Array, t: list[float]) -> Array:
    """The cubic B-splines on the knots t, by the Cox–de Boor recursion, for u from 0 to 1."""
    piece = 3 + np.searchsorted(t[4:-4], u, side="right")
    splines = [(piece == i).astype(float) for i in range(len(t) - 1)]
    for degree in 1, 2, 3:
        ramps = [(u - t[i]) / (t[i + degree] - t[i] or 1) for i in range(len(splines))]
        splines = [
            ramps[i] * splines[i] + (1 - ramps[i + 1]) * splines[i + 1]
            for i in range(len(splines) - 1)
        ]
    return np.column_stack(splines)
