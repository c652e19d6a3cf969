"""From Gradient to Summary: each experiment does what it says, and each challenge can be met."""

import re

import numpy as np
import pytest

from logreg_app.lessons import classes, exercises
from logreg_app.lessons.descent import gradient_check
from logreg_app.lessons.descent.advice import cure, largest_safe_alpha
from logreg_app.lessons.projection import Projection
from logreg_app.settings.schema import LAMBDAS, Settings, rungs
from tests.lessons.context import Stage
from tests.lessons.test_overfitting import costs, judged

PAGES = ["gradient", "regularization", "classes", "summary"]
EXPERIMENTS = {name: s for page in PAGES for name, s in exercises.of(page).experiments.items()}
CHALLENGES = {name: c for page in PAGES for name, c in exercises.of(page).challenges.items()}


def checked(stage):
    at = stage.training.scaling.to_scaled(stage.theta)
    return gradient_check.check(stage.training.objective, at, 10.0**stage.settings.nudge)


def nudging_error(stage):
    result = checked(stage)
    return np.abs(result.by_formula - result.by_nudging).max()


def classifiers(stage):
    s = stage.settings
    return classes.Classifiers.fitted(
        classes.example(s.classes_data, s.classes_noise), s.classes_lam
    )


def overshoot(stage):
    assert stage.then(alpha=2.0).descend().settled_at(stage.training.minimum) == 73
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
    changes = cure(stage.diagnose(), stage.training, stage.settings)
    assert changes["standardise"]
    assert stage.then(**changes).diagnose() == "converged"


def separable(stage):
    trace = stage.descend()
    assert stage.diagnose() == "no_minimum"
    assert trace.costs[-1] < 0.01
    assert (np.diff(np.linalg.norm(trace.thetas, axis=1)) > 0).all()
    assert stage.then(lam=1.0).diagnose() == "converged"


def overfit(stage):
    judgement = judged(stage)
    assert judgement.verdict == "overfit"
    assert stage.then(theta_from="best").scored.accuracy == 1
    assert stage.then(theta_from="best", **judgement.changes).scored.accuracy < 0.9
    assert costs(stage)[1] > np.log(2)
    assert judged(stage.then(**judgement.changes)).verdict == "balanced"


def underfit(stage):
    assert judged(stage).verdict == "too_much_penalty"
    assert np.abs(stage.training.minimum.theta).max() < 0.05
    assert np.abs(stage.then(theta_from="best").scored.z).max() < 0.25
    assert costs(stage) == pytest.approx([0.693, 0.693], abs=0.03)


def zeros(stage):
    weights = stage.training.minimum.theta[1:]
    assert len(weights) == 9
    assert [stage.design.recipe.terms[j] for j in np.flatnonzero(weights)] == ["x1*x2"]
    assert stage.then(penalty="l2").training.minimum.theta.all()


def claims(stage):
    models = classifiers(stage)
    separate, together = models.listed(np.array([stage.settings.spot]))
    assert (separate > 0.5).tolist() == [True, True, False]
    assert round(separate.sum(), 1) == 1.8
    assert together.sum() == pytest.approx(1)
    assert models.at(models.design.X).one_vs_all.sum(axis=1).min() < 0.6


def middle(stage):
    separate, together = classifiers(stage).listed(np.array([classes.CENTRES["row"][1]]))
    assert separate[1] == pytest.approx(1 / 3, abs=0.02)
    assert together[1] > 0.8


def apart(stage):
    assert classifiers(stage).softmax.status == "separated"
    assert classifiers(stage.then(classes_lam=1.0)).softmax.status == "converged"


def flat(stage):
    assert np.abs(checked(stage).by_formula).max() < 1e-9
    assert nudging_error(stage) < 1e-9


def rounding(stage):
    assert nudging_error(stage) > 1e-6
    assert set(checked(stage.then(nudge=-5)).findings) == {"agree"}
    assert min(range(-13, 1), key=lambda n: nudging_error(stage.then(nudge=n))) in (-4, -5, -6)


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_the_claim_holds(name):
    globals()[name](Stage(Settings(**EXPERIMENTS[name])))


def meets(name, **changes):
    settings = Settings(**CHALLENGES[name].setup).changed(**changes)
    assert CHALLENGES[name].is_intact(settings)
    return CHALLENGES[name].check(Stage(settings)).met


@pytest.mark.parametrize(
    ("name", "setting", "values", "solutions", "others"),
    [
        ("boldest", "alpha", rungs(0.1, 100), [20], {}),
        ("quickest", "alpha", rungs(0.1, 100), [10], {}),
        ("head_start", "start", [((1, 3.3), (2, 1.4)), ((1, 2.0),)], [((1, 3.3), (2, 1.4))], {}),
        ("memorise", "degree", range(1, 9), [3, 4, 5, 6, 7, 8], {}),
        ("generalise", "degree", [1, 2, 8], [2], {"lam": 0.1}),
        ("generalise", "lam", [0.0, 0.1, 100.0], [0.1], {"degree": 2}),
        ("one_term", "lam", LAMBDAS, [5, 10, 20], {"penalty": "l1"}),
        ("one_term", "lam", LAMBDAS[::4], [], {}),
        ("three_ways", "spot", [(0.0, 0.3), (0.0, -2.0), (0.0, 2.0)], [(0.0, 0.3)], {}),
        ("unclaimed", "spot", [(0.0, 0.0), (3.0, 1.0)], [(0.0, 0.0)], {}),
        (
            "level",
            "theta",
            [((0, -0.5), (1, 2.0), (2, 1.0)), ((1, 2.0),)],
            [((0, -0.5), (1, 2.0), (2, 1.0))],
            {},
        ),
        ("longest_nudge", "nudge", range(-13, 1), [-3], {}),
    ],
)
def test_only_the_solutions_meet_a_challenge(name, setting, values, solutions, others):
    assert [value for value in values if meets(name, **{setting: value}, **others)] == solutions


def test_what_is_said_on_success_is_true():
    stage = Stage(Settings())
    best = stage.training.minimum
    assert stage.training.safe_alpha < 20
    assert stage.then(alpha=20.0).descend().settled_at(best) > 15
    by_heart = Stage(Settings(**CHALLENGES["memorise"].setup))
    straight = judged(by_heart).now.held_out
    assert all(judged(by_heart.then(degree=d)).now.held_out > straight for d in range(3, 9))


def test_the_three_regions_leave_room_to_click():
    projection = Projection(classes.example("triangle", 0.5))
    models = classes.Classifiers.fitted(projection.design, 0)
    everywhere = models.at(projection.terms_at(*np.meshgrid(*projection.ticks)))
    assert np.mean(everywhere.softmax.min(axis=1) >= 0.15) > 0.002


BY_HAND = {
    "gradient": lambda weight, alpha, first_x, first_h, second_x, second_h, **_: (
        weight - alpha * np.mean([(first_h - 1) * first_x, second_h * second_x])
    ),
    "regularization": lambda first, second, lam, m, **_: lam / 2 / m * (first**2 + second**2),
    "classes": lambda first, second, third, **_: (
        1 / np.exp(np.array([first, second, third]) - first).sum()
    ),
    "summary": lambda intercept, weight, x, **_: -x / (1 + np.exp(intercept + weight * x)),
}


@pytest.mark.parametrize("page", PAGES)
def test_a_calculation_follows_from_its_printed_numbers(page):
    for seed in range(100):
        problem = exercises.of(page).calculation(np.random.default_rng(seed))
        printed = {name: text.replace("−", "-") for name, text in problem.values.items()}
        numbers = {name: float(t) for name, t in printed.items() if re.fullmatch(r"[-\d.]+", t)}
        assert problem.is_right(round(BY_HAND[page](**numbers), 2))
        assert numbers["answer"] == pytest.approx(BY_HAND[page](**numbers), abs=1e-3)
