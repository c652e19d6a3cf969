"""Softmax regression: logistic regression for K classes, with one θ for each.

Row k of `theta` gives class k a score zₖ = θₖᵀx, and softmax turns a row's K scores into
probabilities that add up to 1. With two classes, that is the sigmoid of z₁ − z₀.
"""

import numpy as np
from numpy.typing import ArrayLike

from logreg.blocks import Indices
from logreg.checks import Array, as_features, as_finite
from logreg.model import log_odds


def _from_highest(z: Array) -> Array:
    """Only the differences between scores matter, and measured so, exp cannot overflow."""
    return np.asarray(z - z.max(axis=-1, keepdims=True))


@np.errstate(under="ignore")
def softmax(z: ArrayLike) -> Array:
    """hₖ = exp(zₖ) / Σⱼ exp(zⱼ), for each row of scores."""
    powers = np.exp(_from_highest(np.asarray(z, dtype=float)))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True))


@np.errstate(under="ignore")
def row_costs(z: Array, y: Indices) -> Array:
    """−log h of each row's own class. Its slope in zₖ is hₖ − 1 for that class, else hₖ."""
    z = _from_highest(z)
    return np.asarray(np.log(np.exp(z).sum(axis=1)) - z[np.arange(len(z)), y])


def softmax_hypothesis(theta: ArrayLike, X: ArrayLike) -> Array:
    """P(y = k) for every row and class, with shape (m, K). `theta` has shape (K, n + 1)."""
    X, theta = as_features(X), as_finite(theta, "theta")
    if theta.ndim != 2 or not len(theta) or theta.shape[1] != X.shape[1] + 1:
        raise ValueError(f"theta must have shape (classes, {X.shape[1] + 1}), not {theta.shape}")
    return softmax(log_odds(theta.T, X))
