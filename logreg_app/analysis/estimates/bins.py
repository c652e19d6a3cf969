"""Group the cases by a feature's value, to set what happened beside what a model says."""

import numpy as np
import pandas as pd

from logreg.checks import Array
from logreg.stats.distributions import quantiles
from logreg_app.design.features import Positions

MOST_BINS = 10
CASES_A_BIN = 20


def bin_numbers(values: Array, weights: Array, bins: int | None = None) -> Positions:
    """Bins with about as many cases each. Equal values share a bin, and a few get one each."""
    bins = bins or int(np.clip(weights.sum() // CASES_A_BIN, 3, MOST_BINS))
    edges = np.unique(values)
    if len(edges) > bins:
        edges = quantiles(values, np.arange(1, bins) / bins, weights)
    return np.searchsorted(edges, values)


def bin_means(bins: Positions, weights: Array, **columns: Array) -> pd.DataFrame:
    """The cases in each bin that has some, and the mean of each column over them."""
    cases = np.bincount(bins, weights)
    used = np.flatnonzero(cases)
    means = {
        name: np.bincount(bins, weights * v)[used] / cases[used] for name, v in columns.items()
    }
    return pd.DataFrame(means | {"cases": cases[used].astype(np.int64)}, used)
