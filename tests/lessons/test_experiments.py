"""Each experiment does what its text says."""

import numpy as np
import pytest

from logreg import sigmoid
from logreg_app.analysis.cross_validation import held_out_path
from logreg_app.lessons import overfitting
from logreg_app.lessons.advice import cure, largest_safe_alpha
from logreg_app.lessons.gradient_check import central_differences
from logreg_app.settings import links
from logreg_app.settings.experiments import EXPERIMENTS
from logreg_app.settings.schema import LAMBDAS, Settings
from tests.lessons.context import Stage

ALL = [(page, name) for page, names in EXPERIMENTS.items() for name in names]


def settings_for(page, name):
    return Settings(experiment=name, **EXPERIMENTS[page][name])


def angle(a, b):
    return np.degrees(np.arccos(a @ b / np.linalg.norm(a) / np.linalg.norm(b)))


def judged(stage):
    path = held_out_path(stage.table, stage.training.choices, LAMBDAS)
    degree = overfitting.higher_degree(stage.design)
    higher = degree and overfitting.probe(stage.design, degree, 5, 0)
    return (
        path,
        LAMBDAS.index(stage.settings.lam),
        overfitting.judge(path, stage.settings.lam, higher),
    )


def nudging_error(stage):
    J, at = stage.training.objective, stage.training.scaling.to_scaled(stage.theta)
    measured = central_differences(J.cost, at, 10.0**stage.settings.nudge, range(3))
    return np.abs(measured - J.gradient(at)).max()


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

    assert stage.scored.accuracy > 0.85
    assert share(stage.scored) > 0.5 > share(stage.then(theta_from="best").scored)


def valley(stage):
    def rise(*step):
        return stage.training.score(stage.theta + step, 0.5).cost - stage.scored.cost

    assert 5 * rise(0, 0.02, -0.02) < rise(0, 0.02, 0)


def overshoot(stage):
    assert stage.diagnose() == "alpha_too_large"
    trace = stage.descend()
    costs, beyond = trace.costs, trace.thetas[:, 1] / stage.training.minimum.theta[1]
    assert beyond[1] > 5
    assert (np.diff(beyond[3:12]) < 0).all()
    assert np.sum(np.diff(costs) > 0.1) > 10
    assert costs[150:].max() > costs[0]


def scales(stage):
    assert stage.settings.alpha == largest_safe_alpha(stage.training.safe_alpha)
    assert stage.descend().costs[-1] > 3 * stage.training.minimum.cost
    assert (
        stage.then(**cure(stage.diagnose(), stage.training, stage.settings)).diagnose()
        == "converged"
    )


def separable(stage):
    trace = stage.descend()
    assert stage.diagnose() == "no_minimum"
    assert trace.costs[-1] < 0.01
    assert (np.diff(np.linalg.norm(trace.thetas, axis=1)) > 0).all()
    assert stage.then(lam=1.0).diagnose() == "converged"


def overfit(stage):
    path, at, verdict = judged(stage)
    assert verdict == "overfit"
    assert stage.then(theta_from="best").scored.accuracy == 1
    assert stage.then(theta_from="best", lam=LAMBDAS[path.best]).scored.accuracy < 0.9
    assert path.held_out[at] > np.log(2)
    assert judged(stage.then(lam=LAMBDAS[path.best]))[2] == "balanced"


def underfit(stage):
    path, at, verdict = judged(stage)
    assert verdict == "too_much_penalty"
    assert np.abs(stage.training.minimum.theta).max() < 0.05
    assert [path.training[at], path.held_out[at]] == pytest.approx([0.693, 0.693], abs=0.03)


def zeros(stage):
    weights = stage.training.minimum.theta[1:]
    assert len(weights) == 9
    assert stage.design.recipe.terms[np.abs(weights).argmax()] == "x1*x2"
    assert (weights == 0).sum() > 4
    assert stage.then(penalty="l2").training.minimum.theta.all()


def flat(stage):
    assert np.abs(stage.training.objective.gradient(stage.training.minimum.theta)).max() < 1e-9
    assert nudging_error(stage) < 1e-9


def rounding(stage):
    assert nudging_error(stage) > 1e-6
    assert min(range(-13, 1), key=lambda n: nudging_error(stage.then(nudge=n))) in (-4, -5, -6)


@pytest.mark.parametrize(("page", "name"), ALL)
def test_the_claim_holds(page, name):
    globals()[name](Stage(settings_for(page, name)))


@pytest.mark.parametrize(("page", "name"), ALL)
def test_the_controls_and_a_link_allow_it(page, name):
    settings = settings_for(page, name)
    assert links.read(links.write(settings)) == links.Link(settings, None, ())


@pytest.mark.parametrize("data", ["rings", "xor", "moons"])
def test_a_straight_line_underfits_a_curved_shape(data):
    assert judged(Stage(Settings(data=data, noise=0.3)))[2] == "degree_too_low"


def test_a_straight_line_suits_two_clouds():
    assert judged(Stage(Settings()))[2] == "balanced"
