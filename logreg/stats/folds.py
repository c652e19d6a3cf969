"""Split rows into folds for cross-validation."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg.checks import as_labels, check_count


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
