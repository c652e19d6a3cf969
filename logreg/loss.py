"""The cost function J and its derivatives.

A row's cost, slope and curvature are computed from z, not from h: h rounds to 1 from z = 37,
and log(1 − h) is then lost.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_features, as_labels, as_theta, as_weights, check_penalty
from logreg.model import log_odds, sigmoid


@np.errstate(under="ignore")
def row_cost(z: Array, y: Array | float) -> Array:
    """−y log h − (1 − y) log(1 − h), rearranged so that nothing overflows."""
    return (np.maximum(z, 0) - y * z) + np.log1p(np.exp(-np.abs(z)))


def row_slope(z: Array, y: Array | float) -> Array:
    """The derivative of a row's cost in z: h − y."""
    return sigmoid(z) - y


def row_curvature(z: Array) -> Array:
    """The second derivative of a row's cost in z: h (1 − h)."""
    smaller = sigmoid(-np.abs(z))
    return smaller * (1 - smaller)


@dataclass(frozen=True)
class Objective:
    """J for one data set and penalty, as a function of θ. Build it with `checked`."""

    X: Array
    y: Array
    lam: float = 0.0
    penalty: str = "l2"
    weights: Array | None = None  # a row of weight 3 counts as three rows; None is one each

    @classmethod
    def checked(
        cls,
        X: ArrayLike,
        y: ArrayLike,
        lam: float = 0.0,
        penalty: str = "l2",
        weights: ArrayLike | None = None,
    ) -> "Objective":
        X = as_features(X)
        check_penalty(lam, penalty)
        return cls(X, as_labels(y, len(X)), lam, penalty, as_weights(weights, len(X)))

    @property
    def m(self) -> float:
        """The number of cases: the rows, each counted as often as its weight says."""
        return len(self.y) if self.weights is None else float(self.weights.sum())

    def weighted(self, values: Array) -> Array:
        """Each row's value, times its weight."""
        return values if self.weights is None else values * self.weights

    def penalty_cost(self, theta: Array) -> Array | float:
        """The λ term of J, for one θ or a stack. The intercept is never penalised."""
        if not self.lam:
            return 0.0
        sizes = np.abs(theta[..., 1:]) if self.penalty == "l1" else theta[..., 1:] ** 2 / 2
        return self.lam * sizes.sum(axis=-1) / self.m

    def cost(self, theta: Array) -> float:
        """J(θ): the mean cost of the rows, plus the penalty."""
        z = log_odds(theta, self.X)
        return float(self.weighted(row_cost(z, self.y)).sum() / self.m + self.penalty_cost(theta))

    def costs(self, thetas: Array) -> Array:
        """J for each row of `thetas`, a few at a time, so that z stays in the processor's cache."""
        together = max(32_768 // len(self.y), 8)
        costs = np.empty(len(thetas))
        for first in range(0, len(thetas), together):
            block = thetas[first : first + together]
            z = block[:, :1] + block[:, 1:] @ self.X.T
            costs[first : first + together] = self.weighted(row_cost(z, self.y)).sum(axis=1)
        return costs / self.m + self.penalty_cost(thetas)

    def gradient(self, theta: Array) -> Array:
        """∂J/∂θⱼ: the mean of (h − y) xⱼ, plus the slope of the penalty."""
        errors = self.weighted(row_slope(log_odds(theta, self.X), self.y))
        total = np.empty_like(theta)
        total[0] = errors.sum()
        total[1:] = errors @ self.X
        if self.lam:
            total[1:] += self.penalty_slope(theta[1:], total[1:])
        return total / self.m

    def penalty_slope(self, theta: Array, data_slope: Array) -> Array:
        """The derivative of m times the penalty in θ₁ … θₙ."""
        if self.penalty == "l2":
            return self.lam * theta
        # |θ| has a corner at 0, where it resists the data's pull with any force up to λ.
        resistance = -np.clip(data_slope, -self.lam, self.lam)
        return np.where(theta == 0, resistance, self.lam * np.sign(theta))

    def hessian(self, theta: Array) -> Array:
        """The second derivatives of J: the mean of h (1 − h) x xᵀ, plus the L2 penalty's."""
        ones_and_X = np.column_stack([np.ones(len(self.y)), self.X])
        curvatures = self.weighted(row_curvature(log_odds(theta, self.X)))
        scaled = ones_and_X * np.sqrt(curvatures)[:, None]
        total = scaled.T @ scaled
        if self.penalty == "l2":
            total[1:, 1:] += self.lam * np.eye(len(theta) - 1)
        return total / self.m


def cost(
    theta: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.0,
    penalty: str = "l2",
    weights: ArrayLike | None = None,
) -> float:
    """J(θ) on the rows X with labels y."""
    objective = Objective.checked(X, y, lam, penalty, weights)
    return objective.cost(as_theta(theta, objective.X.shape[1]))


def gradient(
    theta: ArrayLike,
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.0,
    penalty: str = "l2",
    weights: ArrayLike | None = None,
) -> Array:
    """The gradient of `cost` in θ, with shape (n + 1,)."""
    objective = Objective.checked(X, y, lam, penalty, weights)
    return objective.gradient(as_theta(theta, objective.X.shape[1]))
