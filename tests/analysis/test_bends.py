"""The check for bends fits few curves, and must find what fitting them all would."""

import numpy as np
import pytest

import logreg
from logreg.stats.profile import Profile
from logreg_app import analyze
from logreg_app.analysis.checks import bend
from logreg_app.reader.table import Table

NUMBERS = ("normal", "skewed", "heavy", "three", "four", "positive", "other")


def simulated(kind, seed, rows=150):
    random = np.random.default_rng(seed)
    columns = {
        "normal": random.normal(size=rows),
        "skewed": random.lognormal(size=rows),
        "heavy": random.standard_t(3, rows),
        "three": random.integers(0, 3, rows) + 0.5,
        "four": random.integers(0, 4, rows) + 0.5,
        "positive": random.uniform(1, 9, rows),
        "other": random.normal(size=rows),
        "group": random.choice(["p", "q", "r"], rows),
    }
    z = columns["normal"] - columns["three"] / 2 + seed % 3 * columns["other"] ** 2 / 4
    y = (random.logistic(size=rows) < z).astype(int)
    options = {"firth": kind == "firth", "logs": ["positive"] * (kind == "log")}
    if kind == "separated":
        y[columns["group"] == "r"] = 1
    elif kind == "curve separates":
        y[columns["three"] == 1.5] = 0
    elif kind == "redundant":
        columns["middle"] = np.where(columns["three"] == 1.5, "yes", "no")
        columns["twice"] = np.where(columns["group"] == "p", "yes", "no")
    features = list(columns)
    if kind == "weighted":
        columns["n"], options["count"] = random.integers(1, 5, rows), "n"
    return analyze(Table.from_arrays(columns | {"y": y}), "y", 1, features, **options), columns


def p_of_a_curve(analysis, values):
    """With the book's truncated powers for a natural spline, and a whole new fit."""
    design, firth = analysis.design, analysis.choices.firth
    cases = values if design.weights is None else values.repeat(design.weights.astype(int))
    knots = np.quantile(cases, [0, 1 / 3, 2 / 3, 1])
    if len(np.unique(values)) <= 4:
        knots = np.unique(values)
    cubes = np.maximum(values[:, None] - knots, 0) ** 3
    ramps = (cubes[:, :-1] - cubes[:, -1:]) / (knots[-1] - knots[:-1])
    X = np.column_stack([design.X, values, ramps[:, :-1] - ramps[:, -1:]])
    fit = (logreg.firth if firth else logreg.fit)(X, design.y, weights=design.weights)
    added = range(len(analysis.terms), X.shape[1] + 1)
    return Profile(fit, X, design.y, design.weights, firth).test(added).p_value


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    "kind", ["plain", "log", "separated", "curve separates", "redundant", "weighted", "firth"]
)
def test_the_best_curve_is_that_of_fitting_them_all(kind, seed):
    analysis, columns = simulated(kind, seed)
    each = {name: p_of_a_curve(analysis, columns[name]) for name in NUMBERS}
    each = {name: p for name, p in each.items() if not np.isnan(p)}
    tried, best = bend.best_curve(analysis)
    assert tried == len(each) == len(NUMBERS) - (kind == "redundant")
    assert best.feature.name == min(each, key=each.get)
    assert best.p == pytest.approx(min(each.values()), rel=1e-5)


def test_few_curves_are_fitted(monkeypatch):
    fitted, try_curve = [], bend.try_curve
    monkeypatch.setattr(bend, "try_curve", lambda *args: fitted.append(args) or try_curve(*args))
    tried, _ = bend.best_curve(simulated("plain", 0, 1000)[0])
    assert (tried, len(fitted)) == (7, 1)
