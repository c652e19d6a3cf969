"""Turn what callers pass into float arrays, or say what is wrong with it."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]

MOST_WEIGHT = 1e15  # beyond this, adding one case no longer changes a sum


def as_numbers(values: ArrayLike, name: str) -> Array:
    try:
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}") from None


def as_finite(values: ArrayLike, name: str) -> Array:
    array = as_numbers(values, name)
    if not np.isfinite(array).all():
        raise ValueError(f"{name} contains NaN or infinity")
    return array


def as_matrix(X: ArrayLike) -> Array:
    X = as_numbers(X, "X")
    if X.ndim != 2:
        raise ValueError(f"X must have shape (rows, features), not {X.shape}")
    return X


def as_features(X: ArrayLike) -> Array:
    return as_finite(as_matrix(X), "X")


def check_finite(sums: Array) -> None:
    """Check X through sums over its rows, which spares reading a large X once more."""
    if not np.isfinite(sums).all():
        raise ValueError("X contains NaN or infinity, or numbers too large to multiply")


def _one_a_row(values: ArrayLike, name: str, rows: int) -> Array:
    array = as_numbers(values, name)
    if array.shape != (rows,):
        raise ValueError(f"{name} must have shape ({rows},), one a row, not {array.shape}")
    if rows == 0:
        raise ValueError("there are no rows")
    return array


def as_labels(y: ArrayLike, rows: int) -> Array:
    y = _one_a_row(y, "y", rows)
    if not ((y == 0) | (y == 1)).all():
        as_finite(y, "y")
        raise ValueError("y must hold the labels 0 and 1 only")
    return y


def as_classes(y: ArrayLike, weights: Array) -> NDArray[np.intp]:
    """Labels 0 … K − 1, of which each has a case."""
    y = _one_a_row(y, "y", len(weights))
    seen = np.unique(y[weights > 0])
    if not (np.array_equal(seen, np.arange(len(seen))) and np.isin(y, seen).all()):
        raise ValueError("y must hold the labels 0 … K − 1 only, each with at least one row")
    return y.astype(np.intp)


def as_weights(weights: ArrayLike | None, rows: int) -> Array | None:
    """How many cases each row stands for. None means one each."""
    if weights is None:
        return None
    weights = _one_a_row(weights, "weights", rows)
    if not 0 <= weights.min() <= weights.max() <= MOST_WEIGHT:
        as_finite(weights, "weights")
        raise ValueError(f"weights must lie between 0 and {MOST_WEIGHT:g}")
    if not weights.any():
        raise ValueError("every weight is 0, so there are no rows")
    return weights


def weights_or_ones(weights: ArrayLike | None, rows: int) -> Array:
    checked = as_weights(weights, rows)
    return np.broadcast_to(1.0, rows) if checked is None else checked  # ones that take no room


def as_theta(theta: ArrayLike, features: int) -> Array:
    theta = as_finite(theta, "theta")
    if theta.shape != (features + 1,):
        raise ValueError(
            f"theta must have shape ({features + 1},), the intercept first, not {theta.shape}"
        )
    return theta


def check_penalty(lam: float, penalty: str) -> None:
    if not 0 <= lam < np.inf:
        raise ValueError(f"lam must be a finite number, 0 or more, not {lam}")
    if penalty not in ("l1", "l2"):
        raise ValueError(f"penalty must be 'l1' or 'l2', not {penalty!r}")


def check_count(value: int, name: str, least: int) -> None:
    if not isinstance(value, int | np.integer) or value < least:
        raise ValueError(f"{name} must be a whole number, {least} or more, not {value!r}")
