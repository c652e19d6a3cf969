"""Each verdict on a fit is true, and its cure lowers the held-out cost as it says."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from logreg_app.analysis.cross_validation import cross_validate
from logreg_app.datasets.synthetic import SHAPES
from logreg_app.lessons import overfitting
from logreg_app.settings.schema import LAMBDAS, Settings
from logreg_app.ui.lessons.regularization_page import held_out
from tests.lessons.context import Stage


def judged(stage):
    return overfitting.judge(stage.design, stage.training.choices, partial(held_out, stage.design))


def costs(stage):
    """On the training rows and on held-out rows, by other code than the verdict's."""
    folds = cross_validate(stage.design, stage.training.choices)
    z, y = folds.log_odds, stage.design.y
    training = stage.training.score(stage.training.best.theta, 0.5).data_cost
    return training, np.mean(np.logaddexp(0, z) - y * z)


@pytest.mark.parametrize("data", ["rings", "xor", "moons"])
def test_a_straight_line_underfits_a_curved_shape(data):
    assert judged(Stage(Settings(data=data, noise=0.3))).verdict == "degree_too_low"


def test_a_straight_line_suits_two_clouds():
    assert judged(Stage(Settings())).verdict == "balanced"


@pytest.mark.parametrize("degree", [4, 6])
def test_raw_exam_marks_at_a_high_degree_overfit(degree):
    stage = Stage(Settings(data="exams", standardise=False, degree=degree))
    judgement = judged(stage)
    assert judgement.verdict == "overfit"
    assert judged(stage.then(**judgement.changes)).verdict == "balanced"


def test_features_that_say_nothing_are_no_fair_fit():
    stage = Stage(Settings(data="xor", features=("x1",), lam=1000.0))
    assert judged(stage).verdict == "no_better_than_guessing"


def test_guessing_a_rare_class_costs_less_than_a_coin():
    design = Stage(Settings(size=100, balance=0.1)).design
    assert overfitting.guessing_cost(design) == pytest.approx(0.325083, abs=1e-6)


@pytest.mark.parametrize("seed", range(24))
def test_each_verdict_is_true_and_each_cure_works(seed):
    random = np.random.default_rng(seed)
    data = [*SHAPES, "penguins"]
    settings = Settings(
        data=data[seed % len(data)],
        size=60,
        seed=seed,
        degree=int(random.choice([1, 1, 2, 4, 6])),
        lam=float(random.choice([0.001, 0.1, 10, 1000])),
        penalty="l2" if seed % 5 else "l1",
        standardise=bool(seed % 3),
    )
    stage = Stage(settings)
    judgement, (training, new) = judged(stage), costs(stage)
    assert judgement.now.held_out == pytest.approx(new, rel=0.01)
    if not judgement.better:
        assert (judgement.verdict == "balanced") == (new < overfitting.guessing_cost(stage.design))
        assert all(costs(stage.then(lam=lam))[1] > new - 0.031 for lam in LAMBDAS[1::3])
        return
    after = stage.then(**judgement.changes)
    assert after.settings == replace(settings, **judgement.changes)
    training_after, new_after = costs(after)
    assert new_after == pytest.approx(judgement.better.held_out, rel=0.01) or not after.settings.lam
    assert new_after < new - 0.02
    if judgement.verdict == "overfit":
        assert new - training > new_after - training_after
    else:
        assert training_after < training
