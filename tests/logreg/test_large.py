"""Problems with enough rows for the path that starts from a sample."""

import tracemalloc

import numpy as np
import pytest

import logreg
from logreg.solver import solve
from tests.logreg.oracles import draw_labels, textbook_newton

ROWS = 60_000
KINDS = ["plain", "correlated", "scaled", "dummies", "rare class", "sorted", "periodic", "outliers"]


def large(kind):
    rng = np.random.default_rng(KINDS.index(kind))
    X = rng.normal(size=(ROWS, 6))
    if kind == "correlated":
        X += 10 * X[:, :1]
    if kind == "dummies":
        X[:, 3:] = rng.random((ROWS, 3)) < np.array([25, 100, 2000]) / ROWS
    if kind == "periodic":
        X[:, 0] = np.arange(ROWS) % 16 == 5
    z = X @ rng.normal(size=6)
    y = draw_labels(rng, z / z.std() - 6 * (kind == "rare class"))
    if kind == "scaled":
        X = (X + 5) * np.geomspace(1e-4, 1e5, 6)
    if kind == "outliers":
        X[::9001, 2] *= 300
    return (X[y.argsort()], np.sort(y)) if kind == "sorted" else (X, y)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(("lam", "order"), [(0, "C"), (0, "F"), (5, "C")])
def test_the_fast_path_reaches_the_textbooks_minimum(kind, lam, order, monkeypatch):
    X, y = large(kind)
    if kind != "outliers":
        monkeypatch.delattr(solve, "search")  # so that the slow path cannot step in
    fit = logreg.fit(np.asarray(X, order=order), y, lam)
    assert fit.status == "converged"
    assert fit.theta == pytest.approx(textbook_newton(X, y, lam)[0], rel=1e-6)
    assert fit.cost == pytest.approx(logreg.cost(fit.theta, X, y, lam), rel=1e-12)


@pytest.mark.parametrize("count", [1, 3, 500])
def test_a_level_seen_in_one_class_only_is_found_however_rare(count):
    X, y = large("plain")
    rare = np.isin(np.arange(ROWS), np.flatnonzero(y)[7 : 7 + count])
    fit = logreg.fit(np.column_stack([X, rare]), y)
    assert (fit.status, fit.unbounded) == ("quasi_separated", (7,))
    assert fit.theta[:7] == pytest.approx(textbook_newton(X[~rare], y[~rare])[0], rel=1e-6)


def test_a_few_rows_decide_whether_the_classes_are_separable():
    x = np.linspace(-1, 1, ROWS)[:, None]
    y = 1.0 * (x[:, 0] > 0)
    assert logreg.fit(x, y).status == "separated"
    y[ROWS // 2 + 300] = 0
    fit = logreg.fit(x, y)
    assert fit.status == "converged"
    assert logreg.gradient(fit.theta, x, y) == pytest.approx([0, 0], abs=1e-12)


@pytest.mark.parametrize("rows", [3000, ROWS])
@pytest.mark.parametrize("bad", [np.nan, np.inf])
def test_one_bad_cell_is_noticed(rows, bad):
    X, y = large("plain")
    X[2345, 4] = bad
    with pytest.raises(ValueError, match="NaN or infinity"):
        logreg.fit(X[:rows], y[:rows])


def test_x_is_neither_copied_nor_changed():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400_000, 20))
    y = draw_labels(rng, X[:, 0])
    X.flags.writeable = False
    tracemalloc.start()
    logreg.fit(X, y)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < X.nbytes / 2


@pytest.mark.parametrize("kind", ["plain", "dummies", "rare class", "sorted"])
@pytest.mark.parametrize(("lam", "penalty"), [(0, "l2"), (5, "l2"), (40, "l1")])
def test_weights_stay_on_the_fast_path(kind, lam, penalty, monkeypatch):
    X, y = large(kind)
    weights = np.random.default_rng(0).lognormal(0, 1.2, ROWS).astype(int)
    long = logreg.fit(X.repeat(weights, axis=0), y.repeat(weights), lam, penalty=penalty)
    if long.status == "converged":
        monkeypatch.delattr(solve, "search")
    for scale in 1, 1e-12, 1e9:  # only the ratio of the weights to λ matters
        fit = logreg.fit(X, y, lam * scale, penalty=penalty, weights=weights * scale)
        assert fit.status == long.status
        assert fit.cost == pytest.approx(long.cost, rel=1e-10)
        known = np.delete(np.arange(7), long.unbounded)
        assert fit.theta[known] == pytest.approx(long.theta[known], rel=2e-6, abs=1e-7)


def test_a_row_of_weight_0_neither_ends_a_separation_nor_a_redundancy():
    X, y = large("plain")
    rare, twin, weights = np.zeros(ROWS), X[:, 0].copy(), np.full(ROWS, 2)
    absent = np.flatnonzero(y == 0)[3]
    rare[[*np.flatnonzero(y)[:3], absent]], twin[absent], weights[absent] = 1, 9, 0
    fit = logreg.fit(np.column_stack([X, rare, twin]), y, weights=weights)
    assert (fit.status, fit.unbounded, fit.redundant) == ("quasi_separated", (7,), (8,))


@pytest.mark.parametrize("lam", [0.01, 30, 3000])
def test_l1_with_repeated_terms_meets_its_optimality_conditions(lam):
    X, y = large("dummies")
    X = np.column_stack([X, X[:, 5], X[:, 5], 1 - X[:, 4]])
    theta = logreg.fit(X, y, lam, penalty="l1").theta
    pull, used = -logreg.gradient(theta, X, y)[1:] * ROWS, theta[1:] != 0
    assert pull[used] == pytest.approx(lam * np.sign(theta[1:][used]), abs=1e-3)
    assert (np.abs(pull) <= lam + 1e-3).all()
    assert not theta[7:].any()  # the first of the copies takes the weight


def test_firth_from_the_plain_fit_equals_firth_on_the_counted_table():
    rng = np.random.default_rng(0)
    X = rng.integers(0, 3, (20_000, 3))
    table = np.column_stack([X, draw_labels(rng, X @ [1, -1, 0.5] - 4)])
    rows, counts = np.unique(table, axis=0, return_counts=True)
    expected = logreg.firth(rows[:, :3], rows[:, 3], counts).theta
    assert logreg.firth(X, table[:, 3]).theta == pytest.approx(expected, rel=1e-8)
