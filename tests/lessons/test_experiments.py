"""In the lessons up to the cost, and on Decisions, each experiment does what its text says."""

import numpy as np
import pytest

from logreg import sigmoid
from logreg_app.lessons import exercises
from logreg_app.lessons.screening import screening
from logreg_app.lessons.students import Curve
from logreg_app.settings.schema import DEFAULTS, Settings
from tests.lessons.context import Stage

SETUPS = {
    name: setup
    for page in ("hypothesis", "odds", "cost", "decisions")
    for name, setup in exercises.of(page).experiments.items()
}


def angle(a, b):
    return np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b)))


def confidence(stage):
    best = stage.then(theta_from="best")
    assert np.linalg.norm(stage.theta) > 4 * np.linalg.norm(best.theta)
    assert angle(stage.theta, best.theta) < 15
    assert stage.scored.accuracy == pytest.approx(best.scored.accuracy, abs=0.03)
    assert stage.scored.cost > 2 * best.scored.cost


def threshold(stage):
    usual = stage.then(threshold=0.5)
    assert (
        stage.projection.boundary(stage.theta, np.log(9))[0][0]
        > usual.projection.boundary(usual.theta)[0][0]
    )
    assert (sigmoid(stage.scored.z) >= 0.9).sum() < (sigmoid(usual.scored.z) >= 0.5).sum()
    assert stage.scored.cost == usual.scored.cost


def outlier(stage):
    undone = stage.then(edits=())
    assert undone.training.has_minimum
    assert stage.design.y[-1] == 0
    assert stage.scored.z[-1] > 0
    assert np.linalg.norm(undone.theta[1:]) > 2 * np.linalg.norm(stage.theta[1:])
    assert angle(undone.theta, stage.theta) > 5
    assert stage.scored.row_costs[-1] > 10 * np.median(stage.scored.row_costs)


def ignorance(stage):
    assert stage.scored.row_costs == pytest.approx(np.log(2))


def arrogance(stage):
    def share(score):
        return np.sort(score.row_costs)[-5:].sum() / score.row_costs.sum()

    assert stage.scored.accuracy == pytest.approx(0.9, abs=0.02)
    assert share(stage.scored) > 0.5 > share(stage.then(theta_from="best").scored)


def valley(stage):
    def rise(*step):
        return stage.training.score(stage.theta + step, 0.5).cost - stage.scored.cost

    assert 5 * rise(0, 0.02, -0.02) < rise(0, 0.02, 0)


def odds(curve, hours):
    return curve.h(hours) / (1 - curve.h(hours))


def doubled(stage):
    curve, hours = Curve.of(stage.settings), stage.settings.hours
    assert curve.h([hours, hours + 1]) == pytest.approx([0.5, 0.67], abs=0.005)
    assert odds(curve, hours + 1) / odds(curve, hours) == pytest.approx(2, abs=0.05)
    assert curve.risk_ratio(hours) == pytest.approx(1.3, abs=0.05)


def harmful(stage):
    curve = Curve.of(stage.settings)
    assert curve.slope == -0.8
    assert odds(curve, 6) / odds(curve, 5) == pytest.approx(0.45, abs=0.005)


def easier(stage):
    before, after, hours = Curve.of(DEFAULTS), Curve.of(stage.settings), stage.settings.hours
    assert (before.intercept, after.intercept) == (-4, -1)
    assert odds(after, 3) / odds(after, 2) == pytest.approx(odds(before, 3) / odds(before, 2))
    assert after.risk_ratio(hours) < before.risk_ratio(hours)


def counts_at(stage, *thresholds):
    return map(stage.training.analysis.training.confusion, thresholds)


def cautious(stage):
    usual, now = counts_at(stage, 0.5, stage.settings.threshold)
    assert usual.precision < now.precision == 1
    assert usual.recall > 2 / 3 > now.recall


def same_curve(stage):
    usual, now = counts_at(stage, 0.5, stage.settings.threshold)
    assert now.recall > usual.recall
    assert now.false_positive_rate > usual.false_positive_rate
    assert now.accuracy < usual.accuracy
    halfway = stage.then(threshold=0.5)
    assert stage.training.analysis.training.auc == halfway.training.analysis.training.auc


def nobody(stage):
    quality = screening(stage.settings.ill)
    now, lowered = quality.confusion(stage.settings.alarm), quality.confusion(0.01)
    assert (now.positives, now.rows, now.accuracy, now.baseline) == (10, 1000, 0.99, 0.99)
    assert quality.probabilities.max() < 0.5
    assert lowered.true_positives == 8
    assert lowered.false_positives > 100


@pytest.mark.parametrize("name", SETUPS)
def test_the_claim_holds(name):
    globals()[name](Stage(Settings(experiment=name, **SETUPS[name])))
