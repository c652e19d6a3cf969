"""Split rows into folds for cross-validation."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg.checks import Array, as_labels, check_count, weights_or_ones

MOST_SHUFFLED = 2_000_000  # cases
MOST_DRAWN = 10**9  # numpy's limit for drawing without replacement


def stratified_folds(y: ArrayLike, folds: int, seed: int = 0) -> NDArray[np.int64]:
    """The fold of each row. Folds differ by at most one row, in all and in each class."""
    y = as_labels(y, np.size(y))
    check_count(folds, "folds", 2)
    if folds > len(y):
        raise ValueError(f"{len(y)} rows are too few for {folds} folds")
    shuffled = np.random.default_rng(seed).permutation(len(y))
    positive = y[shuffled] == 1
    fold = np.empty(len(y), dtype=np.int64)
    # Deal the rows out like cards, one class after the other.
    fold[np.concatenate([shuffled[positive], shuffled[~positive]])] = np.arange(len(y)) % folds
    return fold


def fold_weights(
    y: ArrayLike, folds: int, seed: int = 0, weights: ArrayLike | None = None
) -> Array:
    """How many of each row's cases each fold holds out, with shape (folds, rows).

    These are the folds of `stratified_folds` on the table with one row a case. Where weights add
    up to more than MOST_SHUFFLED, they are as likely as those, and drawn without listing the cases.
    """
    y = as_labels(y, np.size(y))
    check_count(folds, "folds", 2)
    weights = weights_or_ones(weights, len(y))
    if (weights % 1).any():
        raise ValueError("weights must be whole numbers to be dealt into folds")
    counts = weights.astype(np.int64)
    if weights.sum() > max(MOST_SHUFFLED, len(y)):
        return _draw_folds(y, counts, folds, np.random.default_rng(seed))
    row = np.repeat(np.arange(len(y)), counts)
    cell = stratified_folds(y[row], folds, seed) * len(y) + row
    return np.bincount(cell, minlength=folds * len(y)).reshape(folds, -1).astype(float)


def _draw_folds(y: Array, counts: NDArray[np.int64], folds: int, rng: np.random.Generator) -> Array:
    held, dealt = np.zeros((folds, len(y))), 0
    for rows in (y == 1, y == 0):
        left, cases = counts[rows], sum(counts[rows].tolist())
        for fold in range(folds):
            if cases < MOST_DRAWN:
                size = len(range((fold - dealt) % folds, cases, folds))
                hand = rng.multivariate_hypergeometric(left, size)
            else:  # among so many, chance alone keeps the folds level
                hand = rng.binomial(left, 1 / (folds - fold))
            held[fold, rows], left = hand, left - hand
        dealt += cases
    return held
