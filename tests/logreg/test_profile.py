"""Likelihood-ratio tests, profile intervals and influence, against plain refits and R."""

import csv
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose

import logreg
from logreg.solver.design_matrix import DesignMatrix
from logreg.stats import inference, metrics
from logreg.stats.added_terms import AddedTerms
from logreg.stats.influence import influence, variance_inflation
from logreg.stats.profile import Profile
from tests.logreg.oracles import (
    awkward_problem,
    draw_labels,
    probabilities,
    textbook_newton,
    with_ones,
)
from tests.reference import REFERENCE_DIR

CRITICAL = 3.841458820694124


def sample(seed, rows=80):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3)) + rng.normal(size=(rows, 1))
    return X, draw_labels(rng, X @ [0.8, -0.5, 0])


def least_cost(A, y, offset):
    """The infimum of the summed cost, by damped Newton steps under a fading ridge."""
    theta = np.zeros(A.shape[1])

    def cost(theta, ridge):
        return np.logaddexp(0, (1 - 2 * y) * (A @ theta + offset)).sum() + ridge * theta @ theta / 2

    for ridge in 10.0 ** -np.arange(15):
        for _ in range(30):
            h = probabilities(A @ theta + offset)
            hessian = A.T * (h * (1 - h)) @ A + ridge * np.eye(len(theta))
            step = np.linalg.lstsq(hessian, A.T @ (h - y) + ridge * theta)[0]
            before = cost(theta, ridge)
            while cost(theta - step, ridge) > before:
                step /= 2
            theta = theta - step
            if before - cost(theta, ridge) < 1e-12:
                break
    return cost(theta, 0)


@pytest.mark.parametrize("seed", range(60))
def test_each_limit_is_where_the_test_begins_to_reject(seed):
    X, y = awkward_problem(seed, most_terms=3)
    fit = logreg.fit(X, y)
    found, A = Profile(fit, X, y).intervals(), with_ones(X)
    for j in np.delete(np.arange(A.shape[1]), fit.redundant):
        others = np.delete(A, [j, *fit.redundant], axis=1)

        def statistic(value, j=j, others=others):
            return 2 * (least_cost(others, y, value * A[:, j]) - fit.cost * len(y))

        for limit in found.lower[j], found.upper[j]:
            if np.isfinite(limit):
                assert statistic(limit) == pytest.approx(CRITICAL, abs=1e-4)
            else:
                assert j in fit.unbounded
                assert statistic(np.sign(limit) * 20 + fit.theta[j]) < 0.5
        assert (found.p[j] < 0.05) == (not found.lower[j] <= 0 <= found.upper[j])
    assert np.isnan(found.p[list(fit.redundant)]).all()


@pytest.mark.parametrize("seed", [103, 117, 165, 176, 191, 333])
@pytest.mark.parametrize("firth", [False, True])
def test_tiny_separated_tables_with_uneven_weights_get_intervals(seed, firth):
    X, y = awkward_problem(seed, most_rows=60)
    weights = np.random.default_rng(seed).choice([1, 2, 50, 1000], len(y)) if seed % 2 else None
    fit = (logreg.firth if firth else logreg.fit)(X, y, weights=weights)
    lower, upper, p = np.delete(Profile(fit, X, y, weights, firth).intervals(), fit.redundant, 1)
    assert (lower < upper).all()
    assert ((lower < 0) & (upper > 0))[p > 0.05].all()


def test_the_hessians_root_follows_the_order_of_its_columns():
    X, order = sample(0)[0], np.array([0, 2, 3, 1])
    triangle = DesignMatrix.of(X).root(np.ones(len(X)), order).triangle
    assert_allclose(triangle.T @ triangle, with_ones(X)[:, order].T @ with_ones(X)[:, order])


def test_far_columns_keep_the_intercepts_meaning():
    X, y = sample(0)
    X = X * [1, 1e-40, 1] + [2000, 0, 0]
    fit = logreg.fit(X, y)
    lower, upper, _ = Profile(fit, X, y).intervals()
    A = with_ones(X * [1, 1e40, 1])
    for j, limit in (0, lower[0]), (2, upper[2] * 1e-40):
        cost = least_cost(np.delete(A, j, axis=1), y, limit * A[:, j])
        assert 2 * (cost - fit.cost * len(y)) == pytest.approx(CRITICAL, abs=1e-4)


@pytest.mark.parametrize("firth", [False, True])
@pytest.mark.parametrize("seed", range(6))
def test_powers_of_a_year_get_the_limits_that_centred_powers_do(seed, firth):
    X, y = sample(seed, 150)
    years = np.random.default_rng(seed).integers(1990, 2020, (150, 1))

    def limits(years):
        terms = np.column_stack([X, years ** np.arange(1.0, 4)])
        fit = (logreg.firth if firth else logreg.fit)(terms, y)
        return np.array(Profile(fit, terms, y, firth=firth).intervals()[:2])

    found, expected = limits(years), limits(years - 2005)
    assert np.isfinite(found).all()
    same = [1, 2, 3, 6]  # centring changes what the lower powers mean
    width = expected[1, same] - expected[0, same]
    assert_allclose(found[:, same] / width, expected[:, same] / width, atol=5e-6)


@pytest.mark.parametrize("seed", range(4))
def test_each_of_firths_limits_is_where_the_penalised_test_begins_to_reject(seed):
    minimize = pytest.importorskip("scipy.optimize").minimize
    X, y = sample(seed)
    fit, A = logreg.firth(X, y), with_ones(X)

    def cost(theta):
        h = probabilities(A @ theta)
        penalty = np.linalg.slogdet(A.T * (h * (1 - h)) @ A)[1] / 2
        return np.logaddexp(0, (1 - 2 * y) * (A @ theta)).sum() - penalty

    for (_, j), limit in np.ndenumerate(Profile(fit, X, y, firth=True).intervals()[:2]):
        least = minimize(lambda rest, *held: cost(np.insert(rest, *held)), np.zeros(3), (j, limit))
        assert 2 * (least.fun - cost(fit.theta)) == pytest.approx(CRITICAL, abs=1e-5)


@pytest.mark.parametrize("rows", [80, 9000])
def test_a_test_compares_two_fits_and_counts_only_the_rank_that_is_lost(rows):
    X, y = sample(1, rows)
    X = np.column_stack([X, X[:, 0] + X[:, 1]])
    profile = Profile(logreg.fit(X, y), X, y)

    def deviance(columns):
        return 2 * least_cost(with_ones(X)[:, columns], y, 0)

    assert profile.test([3])[:2] == pytest.approx((deviance([0, 1, 2]) - deviance([0, 1, 2, 3]), 1))
    assert profile.test([1, 2])[:2] == pytest.approx(
        (deviance([0, 3, 4]) - deviance([0, 1, 2, 3]), 1)
    )
    assert profile.test([1, 2], [3, 4])[:2] == pytest.approx(
        (deviance([0]) - deviance([0, 1, 2]), 2)
    )
    assert profile.test([1]).df == 0
    assert np.isnan(profile.test([1]).p_value)


def test_added_terms_never_gain_more_than_their_limit():
    slack = []
    for seed in range(150):
        X, y = awkward_problem(seed, most_rows=120)
        weights = np.random.default_rng(seed).integers(1, 4, len(y))
        first, added = np.hsplit(X, [max(X.shape[1] - 2, 0)])
        fit = logreg.fit(first, y, weights=weights)
        if fit.status == "separated":
            continue
        around = AddedTerms(inference.uncertainty(fit, first, weights), y, weights)
        if np.isfinite(limit := around.most_chi_squared(added)):
            whole, long = with_ones(X).repeat(weights, axis=0), y.repeat(weights)
            smaller = whole[:, : first.shape[1] + 1]
            slack.append(limit - 2 * (least_cost(smaller, long, 0) - least_cost(whole, long, 0)))
            rank = np.linalg.matrix_rank
            assert rank(whole) == rank(smaller) + added.shape[1]
    assert len(slack) > 40
    assert min(slack) > -1e-7
    assert np.median(slack) < 0.5


def test_firths_profile_of_one_proportion_adds_a_half_to_each_count():
    X, y = np.empty((10, 0)), np.r_[np.ones(9), 0]
    profile = Profile(logreg.firth(X, y), X, y, firth=True)

    def statistic(z):
        return 2 * (
            9.5 * np.log(9.5 / 11 / probabilities(z)) + 1.5 * np.log(1.5 / 11 / probabilities(-z))
        )

    lower, upper, p = profile.intervals()
    assert_allclose([statistic(lower), statistic(upper)], CRITICAL, rtol=1e-6)
    assert profile.test([0]) == pytest.approx((statistic(0), 1, p[0]))


@pytest.mark.parametrize("firth", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_weights_count_rows(seed, firth):
    X, y = sample(seed, 40)
    weights = np.random.default_rng(seed).integers(0, 4, len(y))

    def everything(X, y, weights=None):
        fit = (logreg.firth if firth else logreg.fit)(X, y, weights=weights)
        profile, h = Profile(fit, X, y, weights, firth), logreg.hypothesis(fit.theta, X)
        rows = np.column_stack(influence(fit, X, y, weights))
        return np.r_[
            np.ravel(profile.intervals()),
            profile.test([1, 3], [2]),
            metrics.hosmer_lemeshow(y, h.round(9), weights=weights),
            rows.repeat(1 if weights is None else weights, axis=0).ravel(),
        ]

    long = everything(X.repeat(weights, axis=0), y.repeat(weights))
    assert_allclose(everything(X, y, weights), long, rtol=1e-5, atol=1e-8)


def test_influence_follows_the_book():
    X, y = sample(2)
    (theta, covariance), A = textbook_newton(X, y), with_ones(X)
    h, found = probabilities(A @ theta), influence(logreg.fit(X, y), X, y)
    leverage = h * (1 - h) * np.diag(A @ covariance @ A.T)
    assert_allclose(found.leverage, leverage)
    pearson = (y - h) ** 2 / (h * (1 - h))
    assert_allclose(found.cooks_distance, pearson * leverage / (4 * (1 - leverage) ** 2))
    rest = A[1:].T * (h * (1 - h))[1:] @ A[1:]
    change = np.linalg.solve(rest, A[1:].T @ (h - y)[1:])
    assert_allclose(found.shift[0], np.abs(change / np.sqrt(covariance.diagonal()))[1:].max())


def test_the_inflation_of_two_terms_comes_from_their_correlation():
    covariance = np.array([[9, 1, 1, 0], [1, 4, 1.2, 0], [1, 1.2, 1, 0], [0, 0, 0, np.nan]])
    found = variance_inflation(covariance, [[1], [2, 3], [1, 2], [3]])
    assert_allclose(found, [1 / 0.64, 1 / 0.64, 1, np.nan])


def reference(name, columns):
    if REFERENCE_DIR is None:
        pytest.skip("needs LOGREG_REFERENCE_DIR")
    cases = json.loads((REFERENCE_DIR / "modelling.json").read_bytes())
    case = next(case for case in cases if case["name"] == name)
    rows = csv.DictReader((REFERENCE_DIR / case["file"]).read_text().splitlines())
    table = np.array([[float(row[column]) for column in columns] for row in rows])
    return case, table[:, 1:], table[:, 0]


def test_admissions_match_r():
    case, X, y = reference("ucla", ["admit", "gre", "gpa", "rank"])
    X, groups = np.column_stack([X[:, :2], X[:, 2:] == [2, 3, 4]]), [[1], [2], [3, 4, 5]]
    fit = logreg.fit(X, y)
    profile = Profile(fit, X, y)
    limits = np.transpose(profile.intervals()[:2])
    assert_allclose(limits, list(case["profile_intervals"].values()), rtol=1e-6)
    for group, expected in zip(groups, case["tests"].values(), strict=True):
        assert profile.test(group)._asdict() == pytest.approx(expected)
    found = variance_inflation(inference.uncertainty(fit, X).covariance, groups)
    assert_allclose(found, list(case["vif"].values()), rtol=1e-6)
    leverage, distance, _ = influence(fit, X, y)
    for row in case["most_influential"]:
        ours = distance[row["position"]], leverage[row["position"]]
        assert ours == pytest.approx((row["cooks_distance"], row["leverage"]))
    test = metrics.hosmer_lemeshow(y, logreg.hypothesis(fit.theta, X))
    assert test._asdict() == pytest.approx(case["hosmer_lemeshow"])


def test_firths_profile_matches_logistf():
    case, X, y = reference("endometrial_firth", ["HG", "NV", "PI", "EH"])
    profile = Profile(logreg.firth(X, y), X, y, firth=True)
    lower, upper, p = profile.intervals()
    assert_allclose(np.c_[lower, upper], list(case["profile_intervals"].values()), rtol=1e-6)
    assert_allclose(p, list(case["profile_p_values"].values()), rtol=1e-6)
    assert_allclose([profile.test([j]).p_value for j in range(4)], p, rtol=1e-6)
