"""Exercises that check the gradient, and one that goes through every formula."""

import numpy as np
from numpy.random import Generator

from logreg import sigmoid
from logreg.checks import Array
from logreg_app.lessons.descent import gradient_check
from logreg_app.lessons.descent.gradient_check import Finding
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum

CHECK = {"summary_tab": "check"}


def _checked_at(live: Live) -> Array:
    return live.training.scaling.to_scaled(live.theta)


def level(live: Live) -> Reading:
    steepest = round(np.abs(live.training.objective.gradient(_checked_at(live))).max(), 3)
    return Reading(steepest < 0.03, {"steepest": f"{steepest:.3f}"})


def longest_nudge(live: Live) -> Reading:
    def agrees(power: int) -> bool:
        result = gradient_check.check(live.training.objective, _checked_at(live), 10.0**power)
        return set(result.findings) == {Finding.agree}

    power = live.settings.nudge
    return Reading(agrees(power) and not agrees(power + 1), {"power": str(power)})


def one_row(random: Generator) -> Sum:
    intercept, weight = -random.integers(3, 9) / 10, random.integers(4, 7) / 10
    x = random.integers(3, 5)
    z = intercept + weight * x
    h = float(sigmoid(z))
    values = {
        "intercept": intercept, "weight": weight, "x": x, "z": z,
        "h": round(h, 4), "answer": round((round(h, 4) - 1) * x, 4),
    }  # fmt: skip
    slips = {"order": (1 - h) * x, "feature": h - 1}
    return Sum(
        {name: f"{value:g}".replace("-", "−") for name, value in values.items()},
        (h - 1) * x,
        0.02,
        slips,
    )


EXERCISES = Exercises(
    experiments={"flat": CHECK | {"theta_from": "best"}, "rounding": CHECK | {"nudge": -13}},
    challenges={
        "level": Challenge(CHECK, ("theta",), level),
        "longest_nudge": Challenge(CHECK | {"theta": ()}, ("nudge",), longest_nudge),
    },
    calculation=one_row,
)
