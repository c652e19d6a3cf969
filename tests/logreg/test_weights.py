"""A row of weight 3 counts as three rows: everything equals the table with one row a case."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import logreg
from logreg.loss import Objective
from logreg.scaling import Scaling
from logreg.solver.lambda_path import fit_path
from logreg.stats import folds, inference, metrics
from logreg.stats.distributions import quantiles
from tests.logreg.oracles import awkward_counts, awkward_problem, draw_labels, repeated


def counted(seed, rows=60):
    rng = np.random.default_rng(seed)
    X = np.round(rng.normal(size=(rows, 3)), 1)
    return X, draw_labels(rng, X @ [1, -1, 0.3]), rng.integers(0, 6, rows)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_the_cost_and_its_derivatives(penalty):
    X, y, weights = counted(0)
    thetas = np.array([[0.3, -1, 0, 2], [0, 1, 1, 1]])
    long = repeated(weights, X, y)
    for function in (logreg.cost, logreg.gradient):
        expected = function(thetas[0], *long, 3, penalty)
        assert_allclose(function(thetas[0], X, y, 3, penalty, weights), expected)
    short, long = Objective.checked(X, y, 3, penalty, weights), Objective.checked(*long, 3, penalty)
    assert short.m == long.m == weights.sum()
    assert_allclose(short.costs(thetas), long.costs(thetas))
    assert_allclose(short.hessian(thetas[0]), long.hessian(thetas[0]))


def test_scaling_sees_a_column_as_constant_if_only_absent_rows_differ():
    X, _, weights = counted(1)
    weights[0], X[1:, 2] = 0, 0.1
    short, long = Scaling.learn(X, weights), Scaling.learn(*repeated(weights, X))
    assert_allclose([short.center, short.scale], [long.center, long.scale])
    assert short.scale[2] == 1


@pytest.mark.parametrize("seed", range(20))
def test_metrics_and_quantiles(seed):
    X, y, weights = counted(seed)
    h = logreg.sigmoid(X[:, 0])
    long = repeated(weights, y, h)
    assert repr(metrics.confusion(y, h, weights=weights)) == repr(metrics.confusion(*long))
    for function in (
        metrics.log_loss,
        metrics.auc,
        metrics.roc_curve,
        metrics.gains_curve,
        metrics.precision_recall_curve,
        metrics.calibration_curve,
    ):
        assert_allclose(function(y, h, weights=weights), function(*long))
    shares = np.linspace(0, 1, 11)
    assert_allclose(quantiles(h, shares, weights), np.quantile(long[1], shares))


@pytest.mark.parametrize("seed", range(5))
def test_folds_are_those_of_the_long_table(seed):
    _, y, weights = counted(seed)
    row, labels = repeated(weights, np.arange(len(y)), y)
    fold = folds.stratified_folds(labels, 5, seed)
    expected = [np.bincount(row[fold == k], minlength=len(y)) for k in range(5)]
    assert_array_equal(folds.fold_weights(y, 5, seed, weights), expected)


@pytest.mark.parametrize("size", [10**6, 10**12])
def test_folds_of_very_many_cases_are_level(size):
    y, weights = np.array([1, 1, 0, 0, 0]), np.array([4, 3, size, 0, 2 * size + 1])
    held = folds.fold_weights(y, 5, 0, weights)
    assert_array_equal(held.sum(axis=0), weights)
    assert_array_equal(held @ y, [2, 2, 1, 1, 1])
    assert np.ptp(held.sum(axis=1)) <= (1 if size < folds.MOST_DRAWN else 1e-4 * size)


def test_folds_refuse_parts_of_a_case():
    with pytest.raises(ValueError, match="whole numbers"):
        folds.fold_weights([0, 1, 0, 1], 2, weights=[1, 1.5, 1, 1])


@pytest.mark.parametrize("seed", range(300))
def test_fits_to_awkward_tables(seed):
    X, y = awkward_problem(seed)
    weights = awkward_counts(seed, len(y))
    long_X, long_y = repeated(weights, X, y)
    short, long = logreg.fit(X, y, weights=weights), logreg.fit(long_X, long_y)
    assert short.status == long.status != "not_converged"
    assert (short.redundant, short.unbounded) == (long.redundant, long.unbounded)
    assert_allclose(short.cost, long.cost, atol=1e-10)
    if long.separated_rows is not None:
        assert_array_equal(np.repeat(short.separated_rows, weights), long.separated_rows)
        assert not short.separated_rows[weights == 0].any()
    ours = inference.wald(short.theta, inference.uncertainty(short, X, weights).covariance)
    theirs = inference.wald(long.theta, inference.uncertainty(long, long_X).covariance)
    assert_allclose(ours, theirs, rtol=1e-5, atol=1e-6)
    ours = inference.likelihood(short, X, y, weights)
    assert vars(ours) == pytest.approx(vars(inference.likelihood(long, long_X, long_y)), abs=1e-7)


@pytest.mark.parametrize("seed", range(60))
def test_penalised_fits_and_firth(seed):
    X, y = awkward_problem(seed)
    weights = np.random.default_rng(seed).choice([0, 1, 2, 7], len(y))
    weights[[y.argmin(), y.argmax()]] += 1
    long = repeated(weights, X, y)
    assert_allclose(logreg.firth(X, y, weights).theta, logreg.firth(*long).theta, 1e-5, 1e-6)
    for penalty in ("l1", "l2"):
        ours = fit_path(X, y, [3, 0.1], penalty, True, weights)
        for short, lam in zip(ours, [3, 0.1], strict=True):
            expected = logreg.fit(*long, lam, penalty=penalty, standardise=True)
            assert short.status == "converged"
            assert_allclose(short.cost, expected.cost, rtol=1e-9)


@pytest.mark.parametrize(
    ("weights", "message"),
    [
        ([1, 1], "one a row"),
        ([1, -1, 1], "between 0 and"),
        ([1, 1e300, 1], "between 0 and"),
        ([1, np.nan, 1], "NaN"),
        ([0, 0, 0], "no rows"),
        (["a", "b", "c"], "numbers only"),
    ],
)
def test_bad_weights_are_named(weights, message):
    with pytest.raises(ValueError, match=message):
        logreg.fit([[1], [2], [3]], [0, 1, 0], weights=weights)
