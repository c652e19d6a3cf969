"""Exercises on the hypothesis."""

from numpy.random import Generator

from logreg.model import sigmoid
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.lessons.students import Curve
from logreg_app.text.notation import percent

OVERCONFIDENT = {"theta_from": "zero", "theta": ((0, -4.0), (1, 10.0), (2, 7.0))}
ASKEW = {"theta_from": "zero", "theta": ((0, 1.0), (1, -0.5), (2, 1.0))}
FEATURES = {"hypothesis_tab": "features"}


def steep(live: Live) -> Reading:
    at_3, at_5 = Curve.of(live.settings).h([3, 5]).round(2)
    return Reading(at_3 == 0.5 and at_5 >= 0.95, {"three": f"{at_3:.2f}", "five": f"{at_5:.2f}"})


def divide(live: Live) -> Reading:
    accuracy = live.training.score(live.theta, live.settings.threshold).accuracy
    return Reading(accuracy >= 0.88, {"accuracy": percent(accuracy)})


def probability(random: Generator) -> Sum:
    intercept, slope = -int(random.integers(2, 6)), int(random.integers(5, 10)) / 10
    # Near z = 0 the wrong answers would be too like the right one.
    hours = random.choice([x for x in range(2, 13) if 0.5 < abs(intercept + slope * x) < 2.5])
    z = round(intercept + slope * hours, 1)
    h = float(sigmoid(z))
    numbers = {"intercept": intercept, "slope": slope, "hours": hours, "z": z, "minus_z": -z}
    values = {name: f"{value:g}" for name, value in numbers.items()}
    return Sum(values | {"h": f"{h:.3f}"}, h, 0.0055, {"score": z, "sign": 1 - h})


EXERCISES = Exercises(
    experiments={
        "confidence": FEATURES | OVERCONFIDENT,
        "threshold": FEATURES | {"data": "study", "theta_from": "best", "threshold": 0.9},
        "outlier": {
            **FEATURES,
            "size": 30,
            "seed": 1,
            "theta_from": "best",
            "edits": ((4.0, 3.5, 0),),
            "click": "negative",
        },
    },
    challenges={
        "steep": Challenge({"hypothesis_tab": "sigmoid"}, ("intercept", "slope"), steep),
        "divide": Challenge(FEATURES | ASKEW, ("theta",), divide),
    },
    calculation=probability,
)
