"""Each verdict on a descent is true, and its cure works."""

import numpy as np
import pytest

from logreg_app.datasets.examples import EXAMPLES
from logreg_app.datasets.synthetic import SHAPES
from logreg_app.lessons.descent.advice import cure
from logreg_app.reader.read import read_table
from logreg_app.settings.schema import Settings, rungs
from tests.lessons.context import Stage


def cured(stage):
    return stage.then(**cure(stage.diagnose(), stage.training, stage.settings))


@pytest.mark.parametrize("data", [*SHAPES, *EXAMPLES])
def test_the_defaults_converge_on_every_built_in_set(data):
    stage = Stage(Settings(data=data))
    assert stage.diagnose() == "converged"
    assert cured(stage).settings == stage.settings


@pytest.mark.parametrize(
    ("diagnosis", "settings"),
    [
        ("too_slow", Settings(alpha=0.001)),
        ("too_slow", Settings(steps=2)),
        ("too_slow", Settings(data="moons", degree=3)),
        ("too_slow", Settings(start=((1, 300.0),), steps=10)),
        ("alpha_too_large", Settings(alpha=100.0)),
        ("alpha_too_large", Settings(alpha=100.0, steps=1)),
        ("alpha_too_large", Settings(alpha=100.0, steps=10)),
        ("alpha_too_large", Settings(alpha=50.0)),
        ("cannot_settle", Settings(alpha=50.0, steps=3, start=((1, 30.0), (2, 20.0)))),
        ("alpha_too_large", Settings(lam=1000.0)),
        ("alpha_too_large", Settings(data="rings", degree=4, lam=2.0, penalty="l1", alpha=100.0)),
        ("unequal_scales", Settings(data="exams", standardise=False)),
        ("unequal_scales", Settings(data="penguins", standardise=False, alpha=1e-7)),
        ("unequal_scales", Settings(data="study", standardise=False, alpha=0.05)),
        ("no_minimum", Settings(noise=0.0)),
        ("no_minimum", Settings(data="xor", noise=0.0, degree=2)),
    ],
)
def test_each_fault_is_named_and_its_cure_works(diagnosis, settings):
    stage = Stage(settings)
    assert stage.diagnose() == diagnosis
    assert cured(stage).diagnose() == "converged"


@pytest.mark.parametrize("data", ["moons", "exams"])
def test_one_cure_is_enough_however_bad_the_start(data):
    stage = Stage(Settings(data=data, degree=6, standardise=False, alpha=100.0))
    assert cured(stage).diagnose() == "converged"


def test_a_bold_short_run_needs_no_penalty():
    stage = Stage(Settings(alpha=100.0, steps=10))
    assert set(cure(stage.diagnose(), stage.training, stage.settings)) == {"alpha", "steps"}


def books_costs(stage, steps):
    """J at each step, from the book's formulas and nothing of logreg's."""
    s, X, y = stage.settings, stage.design.X, stage.design.y
    X = np.column_stack([np.ones(len(y)), (X - X.mean(0)) / X.std(0) if s.standardise else X])
    theta, costs = np.zeros(X.shape[1]), []
    with np.errstate(all="ignore"):
        for _ in range(steps + 1):
            z, weights = X @ theta, np.append(0, theta[1:])
            costs.append(
                (np.sum(np.logaddexp(0, z) - y * z) + s.lam * weights @ weights / 2) / len(y)
            )
            theta = theta - s.alpha * ((1 / (1 + np.exp(-z)) - y) @ X + s.lam * weights) / len(y)
    return np.nan_to_num(costs, nan=1e300, posinf=1e300)


def swept(seed):
    random = np.random.default_rng(seed)

    def one_of(options):
        return options[random.integers(len(options))]

    return Settings(
        data=one_of([*SHAPES, *EXAMPLES]),
        noise=one_of([0.1, 0.5, 0.5, 0.9]),
        seed=seed,
        alpha=one_of(rungs(0.01, 100)),
        steps=one_of([1, 3, 10, 50, 300, 1000]),
        degree=one_of([1, 1, 1, 2, 3, 6]),
        lam=one_of([0.0, 0.0, 0.1, 10.0]),
        standardise=one_of([True, True, False]),
    )


@pytest.mark.parametrize("seed", range(80))
def test_each_verdict_is_true_and_each_cure_works(seed):
    stage = Stage(swept(seed))
    s, diagnosis, best = stage.settings, stage.diagnose(), stage.training.best
    gaps = books_costs(stage, s.steps + 1000) - best.cost
    has_risen = np.diff(gaps) > 1e-11
    stays = gaps[s.steps :].max() < 1e-4
    X, y = stage.design.X, stage.design.y
    if diagnosis == "no_minimum":
        margins = (2 * y - 1) * (best.direction[0] + X @ best.direction[1:])
        assert not s.lam
        assert margins.min() > -1e-6 * margins.max()
    else:
        sizes = np.append(1, np.hypot(X.mean(0), X.std(0)))
        is_lopsided = sizes.max() > 3 * sizes.min() or (abs(X.mean(0)) > X.std(0)).any()
        assert {
            "converged": stays,
            "too_slow": not stays and not has_risen[: s.steps].any() and not has_risen[-500:].any(),
            "alpha_too_large": not stays and has_risen[: s.steps].any(),
            "cannot_settle": not stays and has_risen.any(),
            "unequal_scales": not stays and not s.standardise and is_lopsided,
        }[diagnosis]
    if diagnosis != "converged":
        changes = cure(diagnosis, stage.training, s)
        after = stage.then(**changes)
        now = after.settings
        assert {name for name in vars(s) if vars(s)[name] != vars(now)[name]} == set(changes)
        assert after.diagnose() == "converged"
        assert (
            books_costs(after, now.steps + 300)[now.steps :].max() - after.training.best.cost < 1e-4
        )


@pytest.mark.parametrize("alpha", [0.001, 0.01])
def test_raw_ex2data1_leads_to_standardising(reference, alpha):
    table = read_table(reference / "ex2data1.txt")
    assert Stage(Settings(data="upload"), table).diagnose() == "converged"
    stage = Stage(Settings(data="upload", standardise=False, alpha=alpha), table)
    assert stage.diagnose() == "unequal_scales"
    assert cured(stage).settings.standardise
    assert cured(stage).descend().costs[-1] == pytest.approx(0.203498, abs=1e-4)
