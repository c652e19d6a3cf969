"""Exercises on three or more classes."""

import numpy as np
from numpy.random import Generator

from logreg.softmax import softmax
from logreg_app.lessons import classes
from logreg_app.lessons.classes import Classifiers, Probabilities
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.lessons.projection import Projection

CLOUDS = {"classes_data": "triangle", "classes_noise": 0.5, "classes_lam": 0.0}


def _at_the_ring(live: Live) -> Probabilities:
    s = live.settings
    projection = Projection(classes.example(str(s.classes_data), s.classes_noise))
    terms = projection.terms_at(*classes.spot_on(projection, s.spot))
    return Classifiers.fitted(projection.design, s.classes_lam).listed(terms)


def three_ways(live: Live) -> Reading:
    least = _at_the_ring(live).softmax.min()
    return Reading(least >= 0.15, {"least": f"{least:.3f}"})


def unclaimed(live: Live) -> Reading:
    total = round(_at_the_ring(live).one_vs_all.sum(), 3)
    return Reading(total < 0.5, {"total": f"{total:.3f}"})


def share(random: Generator) -> Sum:
    z = np.array([random.integers(16, 26), random.integers(5, 13), random.integers(1, 5)]) / 10
    powers = np.exp(z).round(3)
    values = {
        "first": f"{z[0]:g}",
        "second": f"{z[1]:g}",
        "third": f"{z[2]:g}",
        "power": f"{powers[0]:.3f}",
        "powers": " + ".join(f"{power:.3f}" for power in powers),
        "answer": f"{powers[0] / powers.sum():.3f}",
    }
    slips = {"sigmoid": 1 / (1 + np.exp(-z[0])), "others": powers[0] / powers[1:].sum()}
    return Sum(values, float(softmax(z[None])[0, 0]), 0.0055, slips)


EXERCISES = Exercises(
    experiments={
        "claims": CLOUDS | {"spot": (0.0, -2.5)},
        "middle": CLOUDS | {"classes_data": "row", "spot": (0.0, 0.0)},
        "apart": CLOUDS | {"classes_noise": 0.0},
    },
    challenges={
        "three_ways": Challenge(CLOUDS, ("spot",), three_ways),
        "unclaimed": Challenge(CLOUDS | {"classes_data": "row"}, ("spot",), unclaimed),
    },
    calculation=share,
)
