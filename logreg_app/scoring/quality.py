"""How well scores match known classes, be they training rows, held-out rows or a second file."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from logreg import sigmoid
from logreg.blocks import row_blocks
from logreg.cached import cached_property
from logreg.checks import Array
from logreg.stats import metrics
from logreg_app.errors import DataError

CURVE_POINTS = 1000


@dataclass(frozen=True, eq=False)
class Quality:
    y: Array
    log_odds: Array
    weights: Array | None = field(default=None, kw_only=True)  # the cases in each row

    @property
    def cases(self) -> int:
        return len(self.y) if self.weights is None else int(self.weights.sum())

    def among(self, rows: NDArray[np.bool_]) -> "Quality":
        weights = None if self.weights is None else self.weights[rows]
        return Quality(self.y[rows], self.log_odds[rows], weights=weights)

    @cached_property
    def probabilities(self) -> Array:
        return sigmoid(self.log_odds)

    @cached_property
    def auc(self) -> float:
        # z still ranks rows whose h has rounded to 1.
        return metrics.auc(self.y, self.log_odds, self.weights)

    @cached_property
    def log_loss(self) -> float:
        return metrics.log_loss(self.y, self.log_odds, self.weights)

    @cached_property
    def roc(self) -> metrics.Roc:
        curve = metrics.roc_curve(self.y, self.log_odds, self.weights)
        return metrics.Roc(*map(thinned, curve))

    @cached_property
    def precision_recall(self) -> metrics.PrecisionRecall:
        curve = metrics.precision_recall_curve(self.y, self.log_odds, self.weights)
        return metrics.PrecisionRecall(*map(thinned, curve))

    @cached_property
    def gains(self) -> metrics.Gains:
        curve = metrics.gains_curve(self.y, self.log_odds, self.weights)
        return metrics.Gains(*map(thinned, curve))

    @cached_property
    def calibration(self) -> metrics.Calibration:
        groups = min(max(self.cases // 15, 2), 10)
        return metrics.calibration_curve(self.y, self.probabilities, groups, self.weights)

    def confusion(self, threshold: float = 0.5) -> metrics.Confusion:
        return metrics.confusion(self.y, self.probabilities, threshold, self.weights)

    def mean_cost(self, threshold: float, false_positive: float, false_negative: float) -> float:
        """What the mistakes cost for each case, given what one of each kind costs."""
        counts = self.confusion(threshold)
        total = false_positive * counts.false_positives + false_negative * counts.false_negatives
        return total / self.cases

    def summary(self, threshold: float = 0.5) -> dict[str, float]:
        counts = self.confusion(threshold)
        return {
            "accuracy": counts.accuracy,
            "baseline": counts.baseline,
            "precision": counts.precision,
            "recall": counts.recall,
            "specificity": counts.specificity,
            "f1": counts.f1,
            "log_loss": self.log_loss,
            "auc": self.auc,
        }


def scores(theta: Array, X: Array) -> Array:
    """z, such that equal rows tie. A matrix product rounds a row according to its position."""
    z = np.empty(len(X))
    for rows in row_blocks(*X.shape):
        z[rows] = np.multiply(X[rows], theta[1:], order="C").sum(axis=1)
    return z + theta[0]


def cheapest_threshold(false_positive: float, false_negative: float) -> float:
    """The probability at which either prediction is expected to cost the same."""
    if not (0 < false_positive < np.inf and 0 < false_negative < np.inf):
        raise DataError("The cost of each kind of mistake must be a number above 0.")
    return 1 / (1 + false_negative / false_positive)


def thinned(curve: Array) -> Array:
    """Enough points to draw, closest together among the top scores, where a rare class sits."""
    if len(curve) <= CURVE_POINTS:
        return curve
    kept = np.linspace(0, 1, CURVE_POINTS) ** 2 * (len(curve) - 1)
    return curve[np.unique(kept.round().astype(int))]
