"""`fit` and `firth` against plain Newton steps, optimality conditions and stored values."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logreg
from logreg.solver import solve
from logreg.solver.lambda_path import fit_path
from tests.logreg.oracles import draw_labels, probabilities, textbook_newton, with_ones

SIX_X, SIX_Y = np.arange(1.0, 7)[:, None], np.array([0, 0, 1, 0, 1, 1])
L1 = json.loads((Path(__file__).parent / "fixtures" / "l1.json").read_bytes())
seeds = st.integers(0, 10**6)


def ordinary(seed, rows=200, features=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features))
    return X, draw_labels(rng, X @ rng.normal(size=features) / features**0.5)


@given(seeds, st.sampled_from([0, 0.01, 30]), st.booleans(), st.sampled_from([None, 0.1, 500]))
def test_every_way_to_the_minimum_agrees_with_the_textbook(seed, lam, careful, start):
    X, y = ordinary(seed)
    start = start and start * np.random.default_rng(seed).normal(size=5)
    with pytest.MonkeyPatch.context() as patch:
        if careful:
            patch.setattr(solve, "fit_small", lambda *_: None)
        fit = logreg.fit(X, y, lam, start=start)
    assert fit.status == "converged"
    assert fit.theta == pytest.approx(textbook_newton(X, y, lam)[0], rel=1e-8, abs=1e-9)
    assert fit.cost == pytest.approx(logreg.cost(fit.theta, X, y, lam), rel=1e-12)


@pytest.mark.parametrize("scale", [1, 1e-6, 1e6, 1e-100, 1e100])
@pytest.mark.parametrize("shift", [0, 1e3, 1e9])
def test_units_change_nothing_but_the_units(scale, shift):
    fit = logreg.fit((SIX_X + shift) * scale, SIX_Y == 1)
    assert fit.status == "converged"
    assert fit.theta[1] * scale == pytest.approx(1.214028, abs=1e-6)
    assert fit.theta[0] == pytest.approx(-1.214028 * (3.5 + shift), rel=1e-6)


@given(seeds, st.sampled_from(["l1", "l2"]))
def test_a_standardised_penalty_is_the_plain_one_on_standardised_terms(seed, penalty):
    X, y = ordinary(seed)
    raw = X * [1, 100, 0.01, 5] + [0, 1e4, 0, -3]
    fit = logreg.fit(raw, y, 3, penalty=penalty, standardise=True)
    plain = logreg.fit((raw - raw.mean(axis=0)) / raw.std(axis=0), y, 3, penalty=penalty)
    assert fit.theta[1:] * raw.std(axis=0) == pytest.approx(plain.theta[1:], abs=1e-8)
    assert fit.cost == pytest.approx(plain.cost, rel=1e-10)


@pytest.mark.parametrize("rows", [200, 30_000])
def test_redundant_terms_are_named_and_the_earlier_ones_kept(rows):
    X, y = ordinary(1, rows, 3)
    a, b, c = X.T
    fit = logreg.fit(np.column_stack([a, 0 * a + 7, b, a - 0.1 * b + 3, c, c, 0 * a]), y)
    assert (fit.status, fit.redundant) == ("converged", (2, 4, 6, 7))
    assert fit.theta[[0, 1, 3, 5]] == pytest.approx(textbook_newton(X, y)[0], rel=1e-6)
    assert not fit.theta[[2, 4, 6, 7]].any()


def test_a_term_that_nearly_repeats_another_is_still_fitted():
    X, y = ordinary(2, features=2)
    fit = logreg.fit(X @ [[1, 1], [0, 1e-7]], y)
    assert (fit.status, fit.redundant) == ("converged", ())
    assert fit.theta[2] * 1e-7 == pytest.approx(textbook_newton(X, y)[0][2], rel=1e-6)


def test_one_class_has_no_finite_intercept():
    fit = logreg.fit(SIX_X, np.ones(6))
    assert (fit.status, fit.unbounded) == ("single_class", (0,))


@pytest.mark.parametrize("lam", L1["theta"])
def test_l1_matches_scikit_learn(lam):
    theta, expected = logreg.fit(L1["X"], L1["y"], float(lam), penalty="l1").theta, L1["theta"][lam]
    assert theta == pytest.approx(expected, abs=1e-8)
    assert (theta == 0).tolist() == [value == 0 for value in expected]


@given(seeds, st.sampled_from([0.001, 0.1, 2, 20]), st.sampled_from([(200, 4), (30, 50)]))
def test_l1_meets_its_optimality_conditions(seed, lam, shape):
    X, y = ordinary(seed, *shape)
    X[:, 1] = X[:, 0]
    theta = logreg.fit(X, y, lam, penalty="l1").theta
    pull = (y - probabilities(with_ones(X) @ theta)) @ with_ones(X)
    assert pull[0] == pytest.approx(0, abs=1e-7)
    assert theta[2] == 0  # the first of the copies takes the weight
    used = theta[1:] != 0
    assert pull[1:][used] == pytest.approx(lam * np.sign(theta[1:][used]), abs=1e-7)
    assert (np.abs(pull[1:]) <= lam + 1e-7).all()


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_warm_path_gives_the_fits_of_cold_starts(penalty):
    X, y = ordinary(3)
    lams = [1, 0, 100, 0.1]
    for lam, fit in zip(lams, fit_path(X, y, lams, penalty), strict=True):
        assert fit.theta == pytest.approx(logreg.fit(X, y, lam, penalty=penalty).theta, abs=1e-8)


@pytest.mark.parametrize("rows", [60, 900])
@pytest.mark.parametrize("standardise", [False, True])
def test_a_path_with_many_terms_gives_the_fits_of_cold_starts(rows, standardise):
    X, y = ordinary(4, rows, 80)
    X = (X + X[:, :1]) * np.geomspace(0.1, 10, 80) + 3
    X[:, 7], X[:, 8] = 2, X[:, 9]
    lams, weights = [0.01, 0.3, 5, 1000, 0], np.arange(rows) % 3
    for lam, fit in zip(lams, fit_path(X, y, lams, "l2", standardise, weights), strict=True):
        cold = logreg.fit(X, y, lam, standardise=standardise, weights=weights)
        assert (fit.status, fit.cost) == (cold.status, pytest.approx(cold.cost, abs=1e-11))
        if fit.status == "converged":
            assert fit.theta == pytest.approx(cold.theta, rel=1e-5, abs=1e-5)


def test_firth_adds_a_half_to_each_cell_of_a_two_by_two_table():
    x, y = np.repeat([0, 0, 1], [7, 3, 5]), np.repeat([0, 1, 1], [7, 3, 5])
    intercept = np.log(3.5 / 7.5)
    expected = [intercept, np.log(5.5 / 0.5) - intercept]
    assert logreg.firth(x[:, None], y).theta == pytest.approx(expected, rel=1e-8)


@given(seeds, st.booleans())
def test_firth_solves_its_score_equations(seed, separable):
    X, y = ordinary(seed, 25, 3)
    y = 1.0 * (X[:, 0] > np.median(X[:, 0])) if separable else y
    fit, A = logreg.firth(X, y), with_ones(X)
    h = probabilities(A @ fit.theta)
    weighted = A * np.sqrt(h * (1 - h))[:, None]
    leverage = np.diag(weighted @ np.linalg.pinv(weighted))
    assert fit.status == "converged"
    assert (y - h + leverage * (0.5 - h)) @ A == pytest.approx(np.zeros(4), abs=1e-6)
