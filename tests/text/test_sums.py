"""Every sum that the first lessons print can be redone from the numbers in it."""

import numpy as np
import pytest

from logreg_app.charts.panels import cost, decisions, hypothesis, odds
from logreg_app.settings.schema import Settings
from logreg_app.text import sums
from tests.lessons.context import Stage
from tests.text.calculator import agrees, printed_sums, value
from tests.ui.app import App


def redo(markdown, count):
    found = printed_sums(markdown)
    assert len(found) == markdown.count(r"= \mathbf") == count
    for _, latex, result in found:
        assert agrees(latex, result), (latex, result)
    return found


def test_the_calculator_can_tell_a_wrong_last_digit():
    assert agrees(r"\dfrac{1}{1 + e^{-1.6}}", "0.8320")
    assert not agrees(r"\dfrac{1}{1 + e^{-1.6}}", "0.8321")
    assert not agrees(r"-26.6 + 1.131 \times 18.7 + 0.001901 \times 3750", "1.675")


@pytest.mark.parametrize("seed", range(40))
def test_the_students_sums(seed):
    random = np.random.default_rng(seed)
    settings = Settings(
        intercept=random.integers(-80, 81) / 10,
        slope=random.integers(-40, 41) / 20,
        hours=random.integers(0, 25) / 2,
        included=int(random.integers(2, 21)),
        chance=random.integers(1, 100) / 100,
        alarm=random.integers(1, 20) / 100,
        ill=50,
    )
    counts = {hypothesis.line: 1, hypothesis.s_curve: 2, cost.likelihood: 1, cost.logs: 3}
    counts |= {odds.one_chance: 2, odds.three_scales: 4, odds.ratios: 3, decisions.rare: 4}
    found = {panel: redo(panel(settings).words, count) for panel, count in counts.items()}
    z, _, _, log_odds = (value(result) for *_, result in found[odds.three_scales])
    assert z == pytest.approx(settings.intercept + settings.slope * settings.hours, abs=0.006)
    assert log_odds == pytest.approx(z, abs=0.006)
    assert found[odds.ratios][0][2] == found[odds.ratios][1][2]
    assert found[cost.logs][0][2] == found[cost.logs][1][2]


@pytest.mark.parametrize("data", ["clouds", "study", "exams", "penguins", "election", "cancer"])
@pytest.mark.parametrize("theta_from", ["guess", "best"])
@pytest.mark.parametrize(
    "model",
    [
        {},
        {"lam": 10.0},
        {"lam": 0.5, "penalty": "l1", "degree": 3},
        {"lam": 2.0, "standardise": False},
    ],
    ids=["plain", "l2", "cubic l1", "raw l2"],
)
def test_the_sums_on_a_data_set(data, theta_from, model):
    stage = Stage(Settings(data=data, theta_from=theta_from, **model))
    settings, projection, score = stage.settings, stage.projection, stage.scored
    for row in range(0, 100, 9):
        words = hypothesis.one_point(
            settings, projection, stage.theta, stage.design.inputs[row]
        ).words
        (*_, z), (_, h, _) = redo(words, 2)
        assert value(z) == pytest.approx(score.z[row], rel=1e-3)
        assert value(h) == pytest.approx(1 / (1 + np.exp(-value(z))))

    total = redo(
        cost.all_rows(stage.training, projection, stage.theta, score).words, 1 + bool(model)
    )
    assert value(total[0][2]) == pytest.approx(score.cost, rel=1e-5)
    if model:
        assert value(total[1][2]) == pytest.approx(score.penalty_cost, rel=1e-5)
    redo(cost.costliest(projection, score), 5)
    redo(cost.one_row(settings, projection, score).words, 2)
    redo(decisions.mistakes(settings, projection, stage.training.analysis.training).words, 3)


@pytest.mark.parametrize(("standardise", "term"), [(False, 0.1767), (True, 0.3675)])
def test_the_penalty_on_the_page_follows_from_what_is_printed(standardise, term):
    theta = {"theta_from": "zero", "theta": ((0, 0.5), (1, 2.0), (2, -0.49))}
    app = App("cost", cost_tab="total", lam=10.0, standardise=standardise, **theta)
    (latex,) = (latex for _, latex, _ in redo(app.text, 7) if "[" in latex)
    assert value(latex) == pytest.approx(term, abs=5e-5)
    assert ("standard deviation" in app.text) == standardise


def test_a_decision_is_printed_with_the_digits_that_make_it_true():
    assert sums.decision(0.49996, 0.5) == "0.49996 < 0.5"
    assert sums.decision(0.5, 0.5) == r"0.5000 \ge 0.5"
