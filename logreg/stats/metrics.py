"""How well probabilities match labels. A rate with nothing to count (0 of 0) is NaN."""

from dataclasses import dataclass
from math import nan
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg.checks import Array, as_finite, as_labels, check_count
from logreg.loss import row_cost
from logreg.model import classify


def _checked(y: ArrayLike, scores: ArrayLike) -> tuple[Array, Array]:
    scores = as_finite(scores, "scores")
    if scores.ndim != 1:
        raise ValueError(f"scores must hold one number a row, not shape {scores.shape}")
    return as_labels(y, len(scores)), scores


def _checked_probabilities(y: ArrayLike, probabilities: ArrayLike) -> tuple[Array, Array]:
    y, probabilities = _checked(y, probabilities)
    if probabilities.min() < 0 or probabilities.max() > 1:
        raise ValueError("probabilities must lie between 0 and 1")
    return y, probabilities


def _share(part: float, whole: float) -> float:
    return part / whole if whole else nan


@dataclass(frozen=True)
class Confusion:
    """Rows counted by their true and their predicted class."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @property
    def positives(self) -> int:
        return self.true_positives + self.false_negatives

    @property
    def negatives(self) -> int:
        return self.true_negatives + self.false_positives

    @property
    def rows(self) -> int:
        return self.positives + self.negatives

    @property
    def accuracy(self) -> float:
        return _share(self.true_positives + self.true_negatives, self.rows)

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the larger class."""
        return _share(max(self.positives, self.negatives), self.rows)

    @property
    def precision(self) -> float:
        return _share(self.true_positives, self.true_positives + self.false_positives)

    @property
    def recall(self) -> float:
        return _share(self.true_positives, self.positives)

    @property
    def false_positive_rate(self) -> float:
        return _share(self.false_positives, self.negatives)

    @property
    def f1(self) -> float:
        hits = 2 * self.true_positives
        return _share(hits, hits + self.false_positives + self.false_negatives)


def confusion(y: ArrayLike, probabilities: ArrayLike, threshold: float = 0.5) -> Confusion:
    y, probabilities = _checked_probabilities(y, probabilities)
    cell = 2 * classify(probabilities, threshold) + (y == 1)
    counts = np.bincount(cell, minlength=4)
    return Confusion(*counts[::-1].tolist())


def log_loss(y: ArrayLike, z: ArrayLike) -> float:
    """The mean cost of the rows. It takes z, since a probability may have rounded to 0 or 1."""
    y, z = _checked(y, z)
    return float(row_cost(z, y).mean())


def _hits_by_threshold(y: ArrayLike, scores: ArrayLike) -> tuple[Array, Array, Array]:
    """Each distinct score, falling, with the positive and the negative rows that reach it."""
    y, scores = _checked(y, scores)
    thresholds = np.unique(scores)[::-1]

    def reaching(group: Array) -> Array:
        return (len(group) - np.searchsorted(np.sort(group), thresholds)).astype(float)

    return thresholds, reaching(scores[y == 1]), reaching(scores[y == 0])


class Roc(NamedTuple):
    false_positive_rate: Array
    true_positive_rate: Array
    thresholds: Array


def roc_curve(y: ArrayLike, scores: ArrayLike) -> Roc:
    """One point for each distinct score, after (0, 0) at an infinite threshold."""
    thresholds, hits, false_alarms = _hits_by_threshold(y, scores)
    return Roc(
        np.r_[0, false_alarms] / (false_alarms[-1] or nan),
        np.r_[0, hits] / (hits[-1] or nan),
        np.r_[np.inf, thresholds],
    )


def auc(y: ArrayLike, scores: ArrayLike) -> float:
    """The chance that a positive row outscores a negative one. A tie counts half."""
    curve = roc_curve(y, scores)
    return float(np.trapezoid(curve.true_positive_rate, curve.false_positive_rate))


class PrecisionRecall(NamedTuple):
    recall: Array
    precision: Array
    thresholds: Array


def precision_recall_curve(y: ArrayLike, scores: ArrayLike) -> PrecisionRecall:
    """One point for each distinct score, from the highest down."""
    thresholds, hits, false_alarms = _hits_by_threshold(y, scores)
    return PrecisionRecall(hits / (hits[-1] or nan), hits / (hits + false_alarms), thresholds)


class Calibration(NamedTuple):
    predicted: Array
    observed: Array
    rows: NDArray[np.intp]


def calibration_curve(y: ArrayLike, probabilities: ArrayLike, bins: int = 10) -> Calibration:
    """Mean probability and share of positives, in groups of about equal size. Ties stay whole."""
    y, probabilities = _checked_probabilities(y, probabilities)
    check_count(bins, "bins", 1)
    edges = np.quantile(probabilities, np.arange(1, bins) / bins)
    group = np.searchsorted(edges, probabilities)
    rows = np.bincount(group)
    used = rows > 0
    predicted, observed = (np.bincount(group, v)[used] / rows[used] for v in (probabilities, y))
    return Calibration(predicted, observed, rows[used])
