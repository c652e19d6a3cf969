"""How sure an unpenalised fit is: standard errors, tests, intervals and likelihood statistics."""

from dataclasses import dataclass
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_features, as_labels, as_matrix, as_theta, weights_or_ones
from logreg.loss import row_cost, row_curvature
from logreg.model import log_odds, sigmoid
from logreg.solver.collinearity import NullSpace, find_null_space
from logreg.solver.design_matrix import DesignMatrix
from logreg.solver.result import Fit
from logreg.stats.distributions import chi_square_tail, critical_value, normal_p_value


class Band(NamedTuple):
    probability: Array
    lower: Array
    upper: Array


@dataclass(frozen=True, eq=False)
class Uncertainty:
    """How θ would vary from one sample to the next, held as a square root of its covariance.

    The covariance itself is too coarse for a band: where terms are nearly alike, as the powers
    of a year are, its large entries cancel and leave only rounding.
    """

    fit: Fit
    terms: DesignMatrix
    root: Array  # in working units
    null_space: NullSpace  # the directions that the rows do not determine

    @property
    def covariance(self) -> Array:
        """The inverse of the information matrix, with NaN for terms that have no estimate."""
        root = self.terms.units.to_original(self.root.T)
        matrix = root.T @ root
        withheld = [*self.fit.redundant, *self.null_space.undetermined(self.terms)]
        matrix[withheld, :] = matrix[:, withheld] = np.nan
        return matrix

    def band(self, points: ArrayLike, level: float = 0.95) -> Band:
        """h at each point, with its interval: NaN where h rests on an unbounded term."""
        points = as_features(points)
        z = log_odds(as_theta(self.fit.theta, points.shape[1]), points)
        working = self.terms.units.apply(points)
        reach = critical_value(level) * np.linalg.norm(log_odds(self.root, working), axis=1)
        reach[self.null_space.moves(working).any(axis=1)] = np.nan
        return Band(sigmoid(z), sigmoid(z - reach), sigmoid(z + reach))


def overlap_weights(fit: Fit, weights: Array) -> Array:
    """The weights, with none for separated rows: in the limit, those cost and tell nothing."""
    return weights if fit.separated_rows is None else weights * ~fit.separated_rows


@np.errstate(all="ignore")
def uncertainty(fit: Fit, X: ArrayLike, weights: ArrayLike | None = None) -> Uncertainty:
    """For a fit to X with no penalty, or Firth's. Separated rows carry no information."""
    terms = DesignMatrix.of(as_matrix(X))
    theta = terms.units.to_scaled(as_theta(fit.theta, terms.width - 1))
    weights = overlap_weights(fit, weights_or_ones(weights, len(terms)))
    overlap = None if weights.all() else weights > 0
    null_space = find_null_space(terms, np.delete(np.arange(terms.width), fit.redundant), overlap)
    curvatures = np.empty(len(terms))
    for rows, block in terms.blocks():
        curvatures[rows] = weights[rows] * row_curvature(log_odds(theta, block))
    root = terms.root(curvatures, null_space.kept)
    return Uncertainty(fit, terms, terms.widen(root.inverse, null_space.kept), null_space)


class Wald(NamedTuple):
    """One value a term, NaN where the term has no estimate."""

    estimate: Array
    std_error: Array
    z: Array
    p: Array
    lower: Array
    upper: Array


def wald(theta: Array, covariance: Array, level: float = 0.95) -> Wald:
    """Test each θⱼ against 0, and give its interval. Odds ratios are e to these."""
    std_error = np.sqrt(np.diag(covariance))
    estimate = np.where(np.isnan(std_error), np.nan, theta)
    z, reach = estimate / std_error, critical_value(level) * std_error
    return Wald(estimate, std_error, z, normal_p_value(z), estimate - reach, estimate + reach)


@dataclass(frozen=True)
class Likelihood:
    """A fit's log-likelihood, set against that of the intercept alone."""

    log_likelihood: float
    null_log_likelihood: float
    parameters: int
    rows: float  # each counted as often as its weight says

    @property
    def ratio_statistic(self) -> float:
        return max(2 * (self.log_likelihood - self.null_log_likelihood), 0.0)

    @property
    def degrees_of_freedom(self) -> int:
        return self.parameters - 1

    @property
    def ratio_p(self) -> float:
        return chi_square_tail(self.ratio_statistic, self.degrees_of_freedom)

    @property
    def aic(self) -> float:
        return 2 * self.parameters - 2 * self.log_likelihood

    @property
    def bic(self) -> float:
        return log(self.rows) * self.parameters - 2 * self.log_likelihood

    @property
    def mcfadden(self) -> float:
        return 1 - self.log_likelihood / (self.null_log_likelihood or np.nan)


def likelihood(
    fit: Fit, X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None
) -> Likelihood:
    """The likelihood of the rows, without any penalty; under separation, its limit."""
    X = as_features(X)
    y = as_labels(y, len(X))
    weights = weights_or_ones(weights, len(X))
    total = float(overlap_weights(fit, weights) @ row_cost(log_odds(fit.theta, X), y))
    counts = (float(weights @ y), float(weights @ (1 - y)))
    null = sum(count * log(count / sum(counts)) for count in counts if count)
    return Likelihood(-total, null, len(fit.theta) - len(fit.redundant), sum(counts))
