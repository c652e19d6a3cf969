"""How well scores match known classes, be they training rows, held-out rows or a second file."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from logreg import sigmoid
from logreg.checks import Array
from logreg.stats import metrics

CURVE_POINTS = 1000


@dataclass(frozen=True, eq=False)
class Quality:
    y: Array
    log_odds: Array

    @cached_property
    def probabilities(self) -> Array:
        return sigmoid(self.log_odds)

    @cached_property
    def auc(self) -> float:
        return metrics.auc(self.y, self.log_odds)  # z still ranks rows whose h has rounded to 1

    @cached_property
    def log_loss(self) -> float:
        return metrics.log_loss(self.y, self.log_odds)

    @cached_property
    def roc(self) -> metrics.Roc:
        curve = metrics.roc_curve(self.y, self.log_odds)
        return metrics.Roc(*map(thinned, curve))

    @cached_property
    def precision_recall(self) -> metrics.PrecisionRecall:
        curve = metrics.precision_recall_curve(self.y, self.log_odds)
        return metrics.PrecisionRecall(*map(thinned, curve))

    @cached_property
    def calibration(self) -> metrics.Calibration:
        groups = min(max(len(self.y) // 15, 2), 10)
        return metrics.calibration_curve(self.y, self.probabilities, groups)

    def confusion(self, threshold: float = 0.5) -> metrics.Confusion:
        return metrics.confusion(self.y, self.probabilities, threshold)

    def summary(self, threshold: float = 0.5) -> dict[str, float]:
        counts = self.confusion(threshold)
        return {
            "accuracy": counts.accuracy,
            "baseline": counts.baseline,
            "precision": counts.precision,
            "recall": counts.recall,
            "f1": counts.f1,
            "log_loss": self.log_loss,
            "auc": self.auc,
        }


def thinned(curve: Array) -> Array:
    """Enough points to draw, closest together among the top scores, where a rare class sits."""
    if len(curve) <= CURVE_POINTS:
        return curve
    kept = np.linspace(0, 1, CURVE_POINTS) ** 2 * (len(curve) - 1)
    return curve[np.unique(kept.round().astype(int))]
