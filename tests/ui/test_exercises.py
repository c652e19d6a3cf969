"""Predicting, taking on a challenge and calculating, and the progress that they leave."""

import re
from math import exp

import pytest

from logreg_app.lessons import exercises
from logreg_app.settings import links
from tests.ui.app import App


def on_exercises(page, **settings):
    return App(page, **{f"{page}_tab": "exercises"}, **settings)


def predict(app, name, option):
    return app.set(f"predict-{name}-en", option).click(f"try-{name}")


@pytest.mark.parametrize("page", sorted(exercises.LESSONS))
def test_every_experiment_runs_and_gives_back_what_was_there(page):
    app = on_exercises(page, data="moons", degree=4)
    before = app.settings
    for name, setup in exercises.of(page).experiments.items():
        assert app.widget(f"try-{name}").disabled
        predict(app, name, 0)
        assert setup.items() <= vars(app.settings).items()
        assert app.settings.degree == setup.get("degree", 1)
        app.click("end-experiment")
    assert app.settings == before.changed(done=tuple(exercises.of(page).experiments))


def test_the_explanation_waits_for_a_prediction_and_a_wrong_one_gets_its_reason():
    app = on_exercises("odds")
    assert "two passes in every three" not in app.text
    first = predict(app, "doubled", 0).warning[0].value
    assert "It is the odds that double" in first
    assert "two passes in every three" in first
    assert "3 to 1" in predict(app.click("end-experiment"), "doubled", 1).warning[0].value
    assert "Right" in predict(app.click("end-experiment"), "doubled", 2).success[0].value


def test_a_challenge_is_judged_live_and_jumping_to_the_best_does_not_count():
    app = on_exercises("cost").click("try-by_hand").click("best")
    assert "does not count" in app.warning[0].value
    assert "does not count" in app.set("theta0", -0.7).warning[0].value
    app.click("restart").set("theta0", -0.5).set("theta1", 0.5)
    assert app.settings.done == ()
    assert "Solved" in app.set("theta1", 2.0).success[0].value
    assert app.settings.done == ("by_hand",)
    assert links.read(app.query_params).settings.done == ("by_hand",)


def answer(app, value):
    app.main.number_input[0].set_value(value)
    return app.click("check")


def test_a_calculation_names_a_slip_and_counts_only_when_it_is_worked_out():
    app = on_exercises("hypothesis")
    app.click("give-up")
    assert app.widget("check").disabled
    assert app.settings.done == ()
    asked = re.search(
        r"θ₀ = \$(.+?)\$ and θ₁ = \$(.+?)\$.* for (\d+) hours", app.click("renew").text
    )
    intercept, slope, hours = map(float, asked.groups())
    h = 1 / (1 + exp(-intercept - slope * hours))
    assert "probability of failing" in answer(app, round(1 - h, 2)).warning[0].value
    assert "That is not it" in answer(app, 55.0).warning[0].value
    assert app.settings.done == ()
    assert answer(app, round(h, 2)).settings.done == ("hypothesis",)


def test_next_leads_through_every_tab_to_the_next_lesson():
    app = App("hypothesis")
    tabs = [app.click("next-tab").settings.hypothesis_tab for _ in range(3)]
    assert tabs == ["sigmoid", "features", "exercises"]
    assert app.title[0].value == "Hypothesis"
    assert app.click("next-page").title[0].value == "Odds"
