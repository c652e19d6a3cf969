"""Exercises on curved boundaries and penalties."""

import numpy as np
from numpy.random import Generator

from logreg_app.analysis.cross_validation import held_out_path
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.lessons.overfitting import lambdas
from logreg_app.text.notation import percent


def memorise(live: Live) -> Reading:
    accuracy = live.training.score(live.training.best.theta, live.settings.threshold).accuracy
    return Reading(accuracy == 1, {"accuracy": percent(accuracy)})


def generalise(live: Live) -> Reading:
    s, training = live.settings, live.training
    # The chart's own path: where a fold is separable, its cost depends on the fits before it.
    lams = lambdas(s.lam)
    path = held_out_path(training.design.table, training.choices, lams, s.folds, s.fold_seed)
    cost = round(path.held_out[lams.index(s.lam)], 3)
    return Reading(cost < 0.2, {"cost": f"{cost:.3f}"})


def one_term(live: Live) -> Reading:
    count = np.count_nonzero(live.training.best.theta[1:])
    return Reading(count == 1, {"count": str(count)})


def charge(random: Generator) -> Sum:
    intercept, first, second = random.integers(2, 6), random.integers(3, 6), random.integers(1, 4)
    lam, m = random.choice([2, 4, 6]), random.choice([20, 25, 50])
    rate = lam / (2 * m)
    answer = rate * (first**2 + second**2)
    values = {
        "intercept": intercept, "first": first, "second": second, "lam": lam, "m": m,
        "answer": answer,
    }  # fmt: skip
    slips = {
        "intercept": answer + rate * intercept**2,
        "half": 2 * answer,
        "sign": rate * (first**2 - second**2),
    }
    return Sum({name: f"{value:g}" for name, value in values.items()}, answer, 0.0055, slips)


EXERCISES = Exercises(
    experiments={
        "overfit": {
            "data": "moons", "size": 50, "seed": 2, "noise": 0.7, "degree": 8, "lam": 0.001,
        },
        "underfit": {"data": "rings", "degree": 2, "lam": 1000.0},
        "zeros": {
            "data": "xor", "degree": 3, "lam": 5.0, "penalty": "l1", "regularization_tab": "paths",
        },
    },
    challenges={
        "memorise": Challenge(
            {"data": "moons", "size": 40, "seed": 1, "noise": 0.8}, ("degree",), memorise
        ),
        "generalise": Challenge({"data": "rings"}, ("degree", "lam", "penalty"), generalise),
        "one_term": Challenge(
            {"data": "xor", "degree": 3, "regularization_tab": "paths"},
            ("lam", "penalty"),
            one_term,
        ),
    },
    calculation=charge,
)  # fmt: skip
