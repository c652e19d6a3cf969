"""Squared error with a sigmoid inside: the cost that logistic regression does not use."""

import numpy as np

from logreg.checks import Array
from logreg.loss import Objective, row_curvature, row_slope
from logreg.model import log_odds

# Eight rows on which squared error has two minima. The far row at x = 20 makes the second.
TWO_MINIMA_X = np.array([[-3.0], [-2], [-1], [0], [1], [2], [3], [20]])
TWO_MINIMA_Y = np.array([0.0, 0, 1, 0, 1, 1, 1, 0])


class SquaredError(Objective):
    """J = (1/2m) Σ (h − y)², for the optimisers that need only a gradient. It has no penalty."""

    def cost(self, theta: Array) -> float:
        errors = row_slope(log_odds(theta, self.X), self.y)
        return float(errors @ errors / (2 * len(self.y)))

    def gradient(self, theta: Array) -> Array:
        z = log_odds(theta, self.X)
        slopes = row_slope(z, self.y) * row_curvature(z)  # dh/dz is h (1 − h) too
        return np.append(slopes.sum(), slopes @ self.X) / len(self.y)
