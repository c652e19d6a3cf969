"""Exercises on odds and odds ratios."""

from numpy.random import Generator

from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.lessons.students import Curve

RATIO = {"odds_tab": "ratio"}


def one_to_three(live: Live) -> Reading:
    odds = live.settings.chance / (1 - live.settings.chance)
    return Reading(abs(3 * odds - 1) < 0.01, {"odds": f"{odds:.4g}"})


def triple(live: Live) -> Reading:
    ratio = round(Curve.of(live.settings).odds_ratio, 3)
    return Reading(2.9 <= ratio <= 3.1, {"ratio": f"{ratio:.3f}"})


def alike(live: Live) -> Reading:
    curve, hours = Curve.of(live.settings), live.settings.hours
    ratio = round(float(curve.risk_ratio(hours)), 3)
    return Reading(ratio >= 2.1, {"ratio": f"{ratio:.3f}", "h": f"{curve.h(hours):.1%}"})


def new_probability(random: Generator) -> Sum:
    p, ratio = random.choice([0.2, 0.25, 0.4, 0.6, 0.75, 0.8]), int(random.integers(2, 6))
    odds = p / (1 - p)
    new_odds = ratio * odds
    answer = new_odds / (1 + new_odds)
    numbers = {"p": p, "ratio": ratio, "odds": odds, "new_odds": new_odds}
    values = {name: f"{value:.4g}" for name, value in numbers.items()}
    slips = {"risk": ratio * p, "odds": new_odds}
    return Sum(values | {"answer": f"{answer:.2f}"}, answer, 0.0055, slips)


EXERCISES = Exercises(
    experiments={
        "doubled": RATIO | {"intercept": -3.5, "slope": 0.7, "hours": 5.0},
        "harmful": RATIO | {"intercept": 4.0, "slope": -0.8, "hours": 5.0},
        "easier": RATIO | {"intercept": -1.0, "hours": 2.0},
    },
    challenges={
        "one_to_three": Challenge({"odds_tab": "odds"}, ("chance",), one_to_three),
        "triple": Challenge(RATIO, ("intercept", "slope"), triple),
        "alike": Challenge(RATIO | {"intercept": -4.0, "slope": 0.8}, ("hours",), alike),
    },
    calculation=new_probability,
)
