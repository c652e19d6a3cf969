"""The two distributions behind p-values and intervals, and the quantiles of a sample."""

from math import erfc, exp, fsum, inf, lgamma, log, nan, sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_finite, as_weights, check_count


def normal_p_value(z: ArrayLike) -> Array:
    """The chance that a standard normal value lies further from 0 than z, on either side."""
    return np.vectorize(erfc, otypes=[float])(np.abs(z) / sqrt(2))


def critical_value(level: float) -> float:
    """How many standard errors an interval reaches to each side: 1.96 for a level of 0.95."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, not {level}")
    return -NormalDist().inv_cdf((1 - level) / 2)


def chi_square_tail(statistic: float, degrees: int) -> float:
    """The chance that a χ² value exceeds the statistic: a finite sum for whole degrees."""
    check_count(degrees, "degrees", 0)
    if statistic <= 0 or degrees == 0:
        return 1.0
    if statistic == inf:
        return 0.0
    half = statistic / 2
    powers = [degrees / 2 - k for k in range(1, degrees // 2 + 1)]
    terms = [exp(power * log(half) - half - lgamma(power + 1)) for power in powers]
    return min(fsum(terms) + (erfc(sqrt(half)) if degrees % 2 else 0.0), 1.0)


class ChiSquaredTest(NamedTuple):
    chi_squared: float
    df: int
    p_value: float  # NaN with no degrees of freedom, as there is then nothing to test

    @classmethod
    def of(cls, statistic: float, df: int) -> "ChiSquaredTest":
        statistic = max(float(statistic), 0.0)
        return cls(statistic, df, chi_square_tail(statistic, df) if df else nan)


def quantiles(values: ArrayLike, shares: ArrayLike, weights: ArrayLike | None = None) -> Array:
    """What `np.quantile` gives when each value is repeated as often as its weight says."""
    values, shares = as_finite(values, "values"), as_finite(shares, "shares")
    weights = as_weights(weights, len(values))
    if weights is None:
        return np.asarray(np.quantile(values, shares))
    order = np.flatnonzero(weights)[np.argsort(values[weights > 0])]
    ends = weights[order].cumsum()
    below, fraction = np.divmod(shares * max(ends[-1] - 1, 0), 1)
    low, high = values[order[np.searchsorted(ends[:-1], [below, below + 1], side="right")]]
    return np.asarray(low + fraction * (high - low))
