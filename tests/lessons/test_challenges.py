"""The first lessons' challenges can be solved with the controls, and judge near misses rightly."""

from math import exp, log
from types import SimpleNamespace

import numpy as np
import pytest

from logreg import fit
from logreg_app.datasets.students import HOURS, PASSED
from logreg_app.lessons import exercises
from logreg_app.settings.schema import Settings
from tests.lessons.context import Stage

PAGES = ("hypothesis", "odds", "cost", "decisions")
CHALLENGES = {
    name: challenge for page in PAGES for name, challenge in exercises.of(page).challenges.items()
}


def theta(*values):
    return {"theta": tuple(enumerate(values))}


# A solution on the sliders' stops, and then near misses.
TRIES = {
    "steep": [
        {"intercept": -4.5, "slope": 1.5},
        {"intercept": -4.2, "slope": 1.4},
        {"intercept": -4.4, "slope": 1.5},
    ],
    "divide": [theta(-0.7, 2.4, 1.0), theta(0.0, 0.0, 1.0)],
    "one_to_three": [{"chance": 0.25}, {"chance": 0.33}, {"chance": 0.26}, {"chance": 0.75}],
    "triple": [{"slope": 1.1}, {"slope": 1.05}, {"slope": 1.15}],
    "alike": [{"hours": 1.0}, {"hours": 1.5}],
    "likeliest": [{"intercept": -4.0, "slope": 0.8}, {"intercept": -4.0, "slope": 0.95}],
    "by_hand": [theta(-0.5, 2.0, 1.0), theta(0.0, 1.0, 0.5)],
    "nearly_all": [{"threshold": 0.2}, {"threshold": 0.25}, {"threshold": 0.1}],
    "clinic": [{"alarm": 0.1}, {"alarm": 0.05}, {"alarm": 0.3}],
}


@pytest.mark.parametrize("name", CHALLENGES)
def test_the_solution_passes_and_near_misses_do_not(name):
    challenge = CHALLENGES[name]
    tries = [Settings(**challenge.setup).changed(**changes) for changes in TRIES[name]]
    assert all(map(challenge.is_intact, tries))
    solution, *misses = (challenge.check(Stage(settings)).met for settings in tries)
    assert solution
    assert not any(misses)


@pytest.mark.parametrize(
    ("name", "shortcut"),
    [
        ("divide", {"theta_from": "best"}),
        ("divide", {"edits": ((3,),)}),
        ("by_hand", {"theta_from": "best"}),
        ("by_hand", {"noise": 0.1}),
        ("alike", {"slope": 2.0}),
        ("clinic", {"ill": 500}),
    ],
)
def test_a_shortcut_voids_the_challenge(name, shortcut):
    challenge = CHALLENGES[name]
    assert not challenge.is_intact(Settings(**challenge.setup).changed(**shortcut))


def test_the_highest_log_likelihood_is_the_one_in_the_text():
    assert -20 * fit(HOURS[:, None], PASSED).cost == pytest.approx(-7.60, abs=0.005)


BY_HAND = {
    "hypothesis": lambda intercept, slope, hours, **_: 1 / (1 + exp(-intercept - slope * hours)),
    "odds": lambda p, ratio, **_: ratio * p / (1 - p + ratio * p),
    "cost": lambda first, second, **_: -log(first * (1 - second)) / 2,
    "decisions": lambda hits, alarms, **_: hits / (hits + alarms),
}


@pytest.mark.parametrize("page", PAGES)
def test_a_calculation_takes_the_answer_to_two_decimals_from_its_printed_numbers(page):
    for seed in range(200):
        problem = exercises.of(page).calculation(np.random.default_rng(seed))
        answer = BY_HAND[page](**{name: float(text) for name, text in problem.values.items()})
        assert problem.is_right(round(answer, 2))
        assert not problem.is_right(answer + 0.011)


def test_every_threshold_that_runs_the_clinic_is_less_accurate_than_the_baseline():
    clinic = CHALLENGES["clinic"]
    tries = (Settings(**clinic.setup, alarm=percent / 100) for percent in range(1, 100))
    readings = [clinic.check(SimpleNamespace(settings=settings)) for settings in tries]
    accuracies = [float(values["accuracy"][:-1]) for met, values in readings if met]
    assert len(accuracies) > 2
    assert max(accuracies) < 95
