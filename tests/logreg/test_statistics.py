"""Intervals, tests, metrics and folds, against tables and counting by hand."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logreg
from logreg.stats import distributions, inference, metrics
from logreg.stats.folds import stratified_folds
from tests.logreg.oracles import draw_labels, probabilities, textbook_newton, with_ones

scored = st.lists(st.tuples(st.integers(0, 1), st.integers(0, 5)), max_size=30).map(
    lambda rows: np.array([(0, 2), (1, 3), *rows]).T / [[1], [5]]
)


@pytest.mark.parametrize(
    ("degrees", "five_percent_point"), [(1, 3.841459), (2, 5.991465), (5, 11.0705), (100, 124.3421)]
)
def test_chi_square_tails(degrees, five_percent_point):
    assert distributions.chi_square_tail(five_percent_point, degrees) == pytest.approx(0.05, 1e-4)


def test_normal_tails():
    assert distributions.critical_value(0.95) == pytest.approx(1.959964)
    assert distributions.normal_p_value([-2.575829, 10]) == pytest.approx(
        [0.01, 1.5239706e-23], 1e-5, 0
    )


def test_bands_and_likelihood_statistics():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(80, 2))
    y = draw_labels(rng, X[:, 0])
    theta, covariance = textbook_newton(X, y)
    fit, A = logreg.fit(X, y), with_ones(X)
    reach = 1.959964 * np.sqrt(np.diag(A @ covariance @ A.T))
    band = inference.uncertainty(fit, X).band(X)
    assert band.lower == pytest.approx(probabilities(A @ theta - reach))
    assert band.upper == pytest.approx(probabilities(A @ theta + reach))

    def deviance(h):
        return -2 * np.log(np.where(y, h, 1 - h)).sum()

    found, fitted = inference.likelihood(fit, X, y), deviance(probabilities(A @ theta))
    assert (found.aic, found.bic) == pytest.approx((fitted + 6, fitted + 3 * np.log(80)))
    assert found.ratio_p == pytest.approx(np.exp((fitted - deviance(y.mean())) / 2))


def test_tied_scores_count_half():
    assert metrics.auc([0, 0, 1, 1], [0.2, 0.5, 0.5, 0.8]) == 0.875


@given(scored)
def test_auc_is_the_share_of_pairs_in_order(rows):
    y, scores = rows
    pairs = np.sign(scores[y == 1][:, None] - scores[y == 0])
    assert metrics.auc(y, scores) == pytest.approx((pairs.mean() + 1) / 2)


@given(scored)
def test_each_point_of_a_curve_is_a_count_at_its_threshold(rows):
    y, scores = rows
    for recall, precision, threshold in zip(
        *metrics.precision_recall_curve(y, scores), strict=True
    ):
        said, counts = scores >= threshold, metrics.confusion(y, scores, threshold)
        assert recall == counts.recall == pytest.approx(said[y == 1].mean())
        assert precision == counts.precision == pytest.approx(y[said].mean())
        assert counts.accuracy == pytest.approx(np.mean(said == y))
        assert counts.f1 * (precision + recall) == pytest.approx(2 * precision * recall)


def test_calibration_groups_keep_ties_whole():
    curve = metrics.calibration_curve([0, 1, 0, 0, 1, 1], [0.2, 0.2, 0.2, 0.2, 0.8, 1], bins=3)
    assert np.array(curve) == pytest.approx(np.array([[0.2, 0.9], [0.25, 1], [4, 2]]))


@given(st.lists(st.integers(0, 1), min_size=10, max_size=60), st.integers(2, 10), st.integers(0, 9))
def test_folds_share_out_each_class_evenly(y, folds, seed):
    fold, y = stratified_folds(y, folds, seed), np.array(y)
    for rows in y == 0, y == 1, y >= 0:
        assert np.ptp(np.bincount(fold[rows], minlength=folds)) <= 1
