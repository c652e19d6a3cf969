"""Softmax against the book's gradient, scikit-learn, the two-class fit and a linear programme."""

from collections import Counter

import numpy as np
import pytest
from numpy.testing import assert_allclose

import logreg
from logreg.softmax import row_costs, softmax
from tests.logreg.oracles import awkward_problem, separable_rows, with_ones


def classes(seed, rows=150, features=3, count=4):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, features))
    z = X @ rng.normal(size=(features, count)) + rng.gumbel(size=(rows, count))
    return X, z.argmax(axis=1)


def test_huge_scores_keep_their_cost():
    z = np.array([[1000.0, 0, -1000], [1, 2, 3]])
    assert_allclose(softmax(z), [[1, 0, 0], np.exp(z[1]) / np.exp(z[1]).sum()])
    assert row_costs(z, np.array([2, 0]))[0] == 2000


@pytest.mark.parametrize("rows", [150, 12_000])
@pytest.mark.parametrize("lam", [0, 0.01, 20])
def test_the_books_gradient_is_zero(rows, lam):
    X, y = classes(rows, rows)
    X = X * [1, 100, 0.1] + [0, 0, 500]
    fit = logreg.fit_softmax(X, y, lam)
    h, slopes = logreg.softmax_hypothesis(fit.theta, X), fit.theta * [0, 1, 1, 1]
    assert fit.status == "converged"
    assert_allclose(((h - np.eye(4)[y]).T @ with_ones(X) + lam * slopes) / rows, 0, atol=1e-8)
    assert_allclose(fit.theta.sum(axis=0), 0, atol=1e-9)
    cost = -np.log(h[np.arange(rows), y]).mean() + lam * (slopes**2).sum() / (2 * rows)
    assert fit.cost == pytest.approx(cost, rel=1e-10)


@pytest.mark.parametrize("lam", [1e-6, 1, 1e4])
def test_the_books_gradient_is_zero_with_many_unknowns(lam):
    X, y = classes(2, 400, 70)
    fit = logreg.fit_softmax(X, y, lam)
    gradient = (logreg.softmax_hypothesis(fit.theta, X) - np.eye(4)[y]).T @ with_ones(X)
    gradient[:, 1:] += lam * fit.theta[:, 1:]
    assert fit.status == "converged"
    assert_allclose(gradient, 0, atol=1e-7 * min(lam, 1))


@pytest.mark.parametrize("lam", [0.01, 1, 100])
def test_it_matches_scikit_learn(lam):
    linear = pytest.importorskip("sklearn.linear_model")
    X, y = classes(1)
    peer = linear.LogisticRegression(C=1 / lam, solver="newton-cholesky", tol=1e-12).fit(X, y)
    expected = np.column_stack([peer.intercept_, peer.coef_])
    assert_allclose(logreg.fit_softmax(X, y, lam).theta, expected, atol=1e-7)


def test_two_classes_give_the_ordinary_fit():
    for seed in range(200):
        X, y = awkward_problem(seed)
        ours, binary = logreg.fit_softmax(X, y), logreg.fit(X, y)
        assert (ours.status, ours.redundant) == (binary.status, binary.redundant), seed
        assert ours.cost == pytest.approx(binary.cost, abs=1e-9), seed
        if binary.status == "converged":
            assert_allclose(ours.theta[1] - ours.theta[0], binary.theta, rtol=1e-6, atol=1e-7)


def test_the_status_agrees_with_a_linear_programme():
    pytest.importorskip("scipy")
    seen = Counter()
    for seed in range(400):
        X, y = awkward_problem(seed, most_terms=3)
        rng = np.random.default_rng(seed)
        third = X[:, 0] > 0.5 if seed % 3 == 0 else rng.random(len(y)) < 0.3
        y = np.unique(np.where(third, 2, y), return_inverse=True)[1]
        if (count := y.max() + 1) < 3:
            continue
        unit = np.eye(count)
        pairs = [
            np.kron(unit[own] - unit[rival], row)
            for row, own in zip(with_ones(X), y, strict=True)
            for rival in range(count)
            if rival != own
        ]
        # Each pair and its mirror image, which leaves the oracle's intercept no part to play.
        both = np.vstack([pairs, -np.array(pairs)])
        apart = separable_rows(both, np.repeat([1, 0], len(pairs)))
        expected = "separated" if apart.all() else "quasi_separated" if apart.any() else "converged"
        fit = logreg.fit_softmax(X, y)
        assert fit.status == expected, seed
        if expected == "separated":
            assert (logreg.softmax_hypothesis(fit.theta, X).argmax(axis=1) == y).all()
        assert logreg.fit_softmax(X, y, 1e-3).status == "converged", seed
        seen[expected] += 1
    assert len(seen) == 3
    assert min(seen.values()) > 10


def test_a_class_apart_leaves_the_others_their_own_fit():
    X, y = classes(2, 9000, count=2)
    y[X[:, 0] > 1.5], X[X[:, 0] > 1.5, 0] = 2, 3
    fit, rest = logreg.fit_softmax(X, y), logreg.fit(X[y < 2], y[y < 2])
    assert fit.status == "quasi_separated"
    assert_allclose(fit.theta[1] - fit.theta[0], rest.theta, rtol=1e-6)
    assert fit.cost * len(y) == pytest.approx(rest.cost * (y < 2).sum())


@pytest.mark.parametrize("lam", [0, 2])
def test_weights_count_rows(lam):
    X, y = classes(3)
    weights = np.random.default_rng(0).integers(0, 5, len(y))
    short = logreg.fit_softmax(X, y, lam, standardise=True, weights=weights)
    long = logreg.fit_softmax(X.repeat(weights, axis=0), y.repeat(weights), lam, standardise=True)
    assert_allclose(short.theta, long.theta, atol=1e-8)
    assert short.cost == pytest.approx(long.cost)


def test_labels_are_checked():
    X = [[1], [2], [3]]
    assert logreg.fit_softmax(X, [0, 0, 0]).status == "single_class"
    for y in [0, 2, 2], [0, 1, 0.5], [-1, 0, 1], [0, 1, np.nan]:
        with pytest.raises(ValueError, match="labels 0 … K − 1"):
            logreg.fit_softmax(X, y)
    with pytest.raises(ValueError, match="theta must have shape"):
        logreg.softmax_hypothesis([0, 1], X)
