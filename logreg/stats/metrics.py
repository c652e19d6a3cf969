"""How well probabilities match labels.

A row of weight 3 counts as three rows. A rate with nothing to count (0 of 0) is NaN.
"""

from dataclasses import dataclass
from math import nan
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from logreg.checks import Array, as_finite, as_labels, check_count, weights_or_ones
from logreg.loss import row_cost
from logreg.model import classify
from logreg.stats.distributions import ChiSquaredTest, quantiles

Checked = tuple[Array, Array, Array]  # labels, scores and weights, of the rows that have any


def _checked(y: ArrayLike, scores: ArrayLike, weights: ArrayLike | None) -> Checked:
    scores = as_finite(scores, "scores")
    if scores.ndim != 1:
        raise ValueError(f"scores must hold one number a row, not shape {scores.shape}")
    y, weights = as_labels(y, len(scores)), weights_or_ones(weights, len(scores))
    present = slice(None) if weights.all() else weights > 0
    return y[present], scores[present], weights[present]


def _checked_probabilities(
    y: ArrayLike, probabilities: ArrayLike, weights: ArrayLike | None
) -> Checked:
    y, probabilities, weights = _checked(y, probabilities, weights)
    if probabilities.min() < 0 or probabilities.max() > 1:
        raise ValueError("probabilities must lie between 0 and 1")
    return y, probabilities, weights


def _whole(counts: Array) -> NDArray[Any]:
    """Counts as integers, unless fractional weights made them fractions."""
    return counts.astype(np.int64) if not (counts % 1).any() and counts.max() < 2**63 else counts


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
    def specificity(self) -> float:
        return _share(self.true_negatives, self.negatives)

    @property
    def false_positive_rate(self) -> float:
        return _share(self.false_positives, self.negatives)

    @property
    def f1(self) -> float:
        hits = 2 * self.true_positives
        return _share(hits, hits + self.false_positives + self.false_negatives)


def confusion(
    y: ArrayLike, probabilities: ArrayLike, threshold: float = 0.5, weights: ArrayLike | None = None
) -> Confusion:
    y, probabilities, weights = _checked_probabilities(y, probabilities, weights)
    cell = 2 * classify(probabilities, threshold) + (y == 1)
    counts = _whole(np.bincount(cell, weights, minlength=4).astype(float))
    return Confusion(*counts[::-1].tolist())


def log_loss(y: ArrayLike, z: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The mean cost of the rows. It takes z, since a probability may have rounded to 0 or 1."""
    y, z, weights = _checked(y, z, weights)
    return float(np.average(row_cost(z, y), weights=weights))


def _hits_by_threshold(
    y: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None
) -> tuple[Array, Array, Array]:
    """Each distinct score, falling, with the positive and the negative rows that reach it."""
    y, scores, weights = _checked(y, scores, weights)
    order = np.argsort(-scores)
    y, scores, weights = y[order], scores[order], weights[order]
    last_of_tie = np.r_[scores[1:] != scores[:-1], True]
    hits, false_alarms = ((weights * group).cumsum()[last_of_tie] for group in (y, 1 - y))
    return scores[last_of_tie], hits, false_alarms


class Roc(NamedTuple):
    false_positive_rate: Array
    true_positive_rate: Array
    thresholds: Array


def roc_curve(y: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None) -> Roc:
    """One point for each distinct score, after (0, 0) at an infinite threshold."""
    thresholds, hits, false_alarms = _hits_by_threshold(y, scores, weights)
    return Roc(
        np.r_[0, false_alarms] / (false_alarms[-1] or nan),
        np.r_[0, hits] / (hits[-1] or nan),
        np.r_[np.inf, thresholds],
    )


def auc(y: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None) -> float:
    """The chance that a positive row outscores a negative one. A tie counts half."""
    curve = roc_curve(y, scores, weights)
    return float(np.trapezoid(curve.true_positive_rate, curve.false_positive_rate))


class PrecisionRecall(NamedTuple):
    recall: Array
    precision: Array
    thresholds: Array


def precision_recall_curve(
    y: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None
) -> PrecisionRecall:
    """One point for each distinct score, from the highest down."""
    thresholds, hits, false_alarms = _hits_by_threshold(y, scores, weights)
    return PrecisionRecall(hits / (hits[-1] or nan), hits / (hits + false_alarms), thresholds)


class Gains(NamedTuple):
    chosen: Array  # the share of all rows whose score reaches the threshold
    found: Array  # the share of the positive rows that are among those
    thresholds: Array


def gains_curve(y: ArrayLike, scores: ArrayLike, weights: ArrayLike | None = None) -> Gains:
    """One point for each distinct score, after (0, 0) at an infinite threshold."""
    thresholds, hits, false_alarms = _hits_by_threshold(y, scores, weights)
    chosen = np.r_[0, hits + false_alarms]
    return Gains(chosen / chosen[-1], np.r_[0, hits] / (hits[-1] or nan), np.r_[np.inf, thresholds])


class Calibration(NamedTuple):
    predicted: Array
    observed: Array
    rows: NDArray[np.intp]


def calibration_curve(
    y: ArrayLike, probabilities: ArrayLike, bins: int = 10, weights: ArrayLike | None = None
) -> Calibration:
    """Mean probability and share of positives, in groups of about equal size. Ties stay whole."""
    y, probabilities, weights = _checked_probabilities(y, probabilities, weights)
    check_count(bins, "bins", 1)
    edges = quantiles(probabilities, np.arange(1, bins) / bins, weights)
    group = np.searchsorted(edges, probabilities)
    rows = np.bincount(group, weights).astype(float)
    used = rows > 0
    predicted, observed = (
        np.bincount(group, weights * v)[used] / rows[used] for v in (probabilities, y)
    )
    return Calibration(predicted, observed, _whole(rows[used]))


@np.errstate(divide="ignore", invalid="ignore")
def hosmer_lemeshow(
    y: ArrayLike, probabilities: ArrayLike, groups: int = 10, weights: ArrayLike | None = None
) -> ChiSquaredTest:
    """Do the groups of `calibration_curve` hold the positives that a fit to these rows predicts?"""
    predicted, observed, rows = calibration_curve(y, probabilities, groups, weights)
    misses = rows * (observed - predicted) ** 2 / (predicted * (1 - predicted))
    return ChiSquaredTest.of(misses[observed != predicted].sum(), max(len(rows) - 2, 0))
