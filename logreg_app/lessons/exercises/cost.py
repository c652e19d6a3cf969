"""Exercises on the likelihood and the cost."""

import numpy as np
from numpy.random import Generator

from logreg_app.lessons.exercises.hypothesis import ASKEW, OVERCONFIDENT
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.lessons.students import Curve
from logreg_app.text.notation import cost_text


def likeliest(live: Live) -> Reading:
    log_likelihood = round(-Curve.of(live.settings).costs.sum(), 2)
    return Reading(log_likelihood > -8, {"value": f"{log_likelihood:.2f}".replace("-", "−")})


def by_hand(live: Live) -> Reading:
    cost = live.training.score(live.theta, live.settings.threshold).cost
    values = {"cost": cost_text(cost), "least": cost_text(live.training.best.cost)}
    return Reading(cost < 0.3, values)


def two_rows(random: Generator) -> Sum:
    first, second = random.integers(55, 96) / 100, random.integers(10, 41) / 100
    costs = -np.log([first, 1 - second])
    answer = float(costs.mean())
    values = {"first": f"{first:g}", "second": f"{second:g}", "answer": f"{answer:.2f}"}
    slips = {
        "total": 2 * answer,
        "minus": -answer,
        "label": -np.log([first, second]).mean(),
        "base": answer / np.log(10),
    }
    return Sum(values, answer, 0.0055, slips)


EXERCISES = Exercises(
    experiments={
        "ignorance": {"theta_from": "zero", "cost_tab": "row", "h": 0.5},
        "arrogance": OVERCONFIDENT | {"cost_tab": "total"},
        "valley": {"data": "exams", "theta_from": "best", "cost_tab": "landscape"},
    },
    challenges={
        "likeliest": Challenge(
            {"cost_tab": "logs", "included": 20, "intercept": 0.0, "slope": 0.2},
            ("included", "intercept", "slope"),
            likeliest,
        ),
        "by_hand": Challenge(ASKEW | {"cost_tab": "total"}, ("theta",), by_hand),
    },
    calculation=two_rows,
)
