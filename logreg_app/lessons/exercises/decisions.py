"""Exercises on thresholds, and on the two kinds of mistake."""

from numpy.random import Generator

from logreg.stats.metrics import Confusion
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.lessons.screening import screening


def nearly_all(live: Live) -> Reading:
    counts = live.training.analysis.training.confusion(live.settings.threshold)
    precision = f"{counts.precision:.1%}" if counts.true_positives else "–"
    met = counts.recall >= 0.95 and counts.precision >= 0.75
    return Reading(met, {"recall": f"{counts.recall:.1%}", "precision": precision})


def clinic(live: Live) -> Reading:
    counts = screening(live.settings.ill).confusion(live.settings.alarm)
    found, alarms = counts.true_positives, counts.false_positives
    values = {"found": str(found), "alarms": str(alarms), "accuracy": f"{counts.accuracy:.1%}"}
    return Reading(found >= 25 and alarms <= 100, values)


def precision(random: Generator) -> Sum:
    hits, alarms, misses, quiet = random.integers([20, 25, 3, 400], [41, 61, 9, 901]).tolist()
    counts = Confusion(hits, alarms, misses, quiet)
    numbers = {"hits": hits, "alarms": alarms, "misses": misses, "quiet": quiet}
    values = {name: str(count) for name, count in numbers.items()}
    slips = {"recall": counts.recall, "accuracy": counts.accuracy}
    return Sum(values | {"answer": f"{counts.precision:.2f}"}, counts.precision, 0.0055, slips)


EXERCISES = Exercises(
    experiments={
        "cautious": {"decisions_tab": "threshold", "threshold": 0.9},
        "same_curve": {"decisions_tab": "roc", "threshold": 0.1},
        "nobody": {"decisions_tab": "rare", "ill": 10},
    },
    challenges={
        "nearly_all": Challenge({"decisions_tab": "threshold"}, ("threshold",), nearly_all),
        "clinic": Challenge({"decisions_tab": "rare", "ill": 50}, ("alarm",), clinic),
    },
    calculation=precision,
)
