"""The most that more terms could improve a fit, found without fitting them.

Take any probabilities q whose errors q − y add up to 0 along every term, as those of a fit do.
Then no θ costs less than the entropy of q, summed over the rows: this is the dual problem. A
Newton step supplies such q, if h is taken to be straight in z and that keeps it from 0 to 1.
"""

import numpy as np

from logreg.checks import Array, weights_or_ones
from logreg.loss import row_curvature
from logreg.model import sigmoid
from logreg.stats.inference import Uncertainty, overlap_weights

MOST_STEPS = 12
LEAST_NEW_SHARE = 1e-8  # of a term's square. Below it, rounding may decide whether it is redundant.


class AddedTerms:
    """Around a fit with no penalty. The Hessian stays that of the fit, so a step is cheap."""

    def __init__(self, spread: Uncertainty, y: Array, weights: Array | None = None) -> None:
        fit, terms, weights = spread.fit, spread.terms, weights_or_ones(weights, len(y))
        self.cost, self.weights = fit.cost * weights.sum(), overlap_weights(fit, weights)
        self.signs = np.where(self.weights > 0, 2 * y - 1, 0)
        self.margins = self.signs * terms.times(terms.units.to_scaled(fit.theta))
        self.curvatures = row_curvature(self.margins)
        self.basis = terms.times(spread.root)  # the terms, mixed so that their Hessian is I
        self.basis *= self.signs[:, None]

    @np.errstate(all="ignore")
    def most_chi_squared(self, columns: Array) -> float:
        """A limit to the likelihood-ratio statistic of adding these columns to X.

        It is finite only if none of them is redundant and some rows still overlap with them.
        """
        columns, weights = self.signs[:, None] * columns, self.weights * self.curvatures
        weighted = columns.T * weights
        new = columns - self.basis @ (weighted @ self.basis).T
        sizes, axes = np.linalg.eigh(new.T * weights @ new)
        if not sizes[0] > LEAST_NEW_SHARE * np.trace(weighted @ columns):
            return np.inf
        bases, margins = (self.basis, new @ (axes / np.sqrt(sizes))), self.margins
        for _ in range(MOST_STEPS):
            pulls = sigmoid(-margins)  # |h − y|
            gains = sum(basis @ (self.weights * pulls @ basis) for basis in bases)
            q = pulls - self.curvatures * gains
            if q.min() > 0 and q.max() < 1:
                entropy = -(q * np.log(q) + (1 - q) * np.log1p(-q))
                return float(2 * (self.cost - self.weights @ entropy))
            margins = margins + gains
        return np.inf
