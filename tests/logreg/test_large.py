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
