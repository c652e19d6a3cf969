"""What a fit leans on: rows that move it, and features that overlap."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_features, as_labels, weights_or_ones
from logreg.loss import row_curvature, row_slope
from logreg.model import log_odds
from logreg.solver.design_matrix import squared_lengths
from logreg.solver.result import Fit
from logreg.stats.inference import overlap_weights, uncertainty


class Influence(NamedTuple):
    """Of one case of each row. A row that is separated, or has no cases, has none."""

    leverage: Array
    cooks_distance: Array
    shift: Array  # the most that leaving it out moves a slope, in standard errors, by a Newton step


@np.errstate(all="ignore")
def influence(fit: Fit, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Influence:
    """As R's `hatvalues` and `cooks.distance` on the table with one row a case."""
    X = as_features(X)
    y, spread = as_labels(y, len(X)), uncertainty(fit, X, weights)
    counts = overlap_weights(fit, weights_or_ones(weights, len(X))) > 0
    theta, root = spread.terms.units.to_scaled(fit.theta), spread.root
    found = Influence(*np.empty((3, len(X))))
    errors = np.sqrt(spread.covariance.diagonal())  # NaN where there is no estimate
    for rows, block in spread.terms.blocks():
        z, whitened = log_odds(theta, block), log_odds(root, block) * counts[rows, None]
        variance = squared_lengths(whitened)  # of z
        found.leverage[rows] = leverage = row_curvature(z) * variance
        pull = -row_slope(z, y[rows]) / (1 - leverage)
        found.cooks_distance[rows] = pull**2 * variance / max(root.shape[1], 1)
        change = spread.terms.units.to_original(pull[:, None] * whitened @ root.T)
        found.shift[rows] = np.fmax.reduce(np.abs(change / errors)[:, 1:], axis=1, initial=0.0)
    return found


@np.errstate(all="ignore")
def variance_inflation(covariance: Array, groups: Sequence[Sequence[int]]) -> Array:
    """The generalised VIF of each group of terms: 1 if it is unrelated to the other terms.

    For a single term, it is how many times larger its variance is for their being in the model.
    Terms with no estimate are passed over, and a group of only those gets NaN.
    """
    spread = np.sqrt(covariance.diagonal())
    known = np.flatnonzero(spread[1:] > 0) + 1
    correlation = (covariance / np.outer(spread, spread))[np.ix_(known, known)]
    # With R = V S Vᵀ. A floor keeps the inverse finite where rounding has made R singular.
    sizes, vectors = np.linalg.eigh(correlation)
    inverse = vectors / np.maximum(sizes, 1e-16) @ vectors.T

    def inflation(group: Sequence[int]) -> float:
        """det R₁₁ · det R₂₂ / det R, in which the last two make det (R⁻¹)₁₁."""
        if not (own := np.isin(known, group)).any():
            return np.nan
        logs = [np.linalg.slogdet(whole[np.ix_(own, own)])[1] for whole in (correlation, inverse)]
        return float(np.exp(sum(logs)))

    return np.array([inflation(group) for group in groups])
