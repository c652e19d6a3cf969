"""Exercises on gradient descent."""

from numpy.random import Generator

from logreg.convergence import Outcome, Trace
from logreg_app.lessons.exercises.kinds import Challenge, Exercises, Live, Reading, Sum
from logreg_app.settings.schema import rungs, span


def _run(live: Live, alpha: float) -> Trace:
    return live.training.descend(live.settings.start, alpha, live.settings.steps)


def boldest(live: Live) -> Reading:
    alpha = live.settings.alpha
    larger = (rung for rung in rungs(alpha, span("alpha")[1]) if rung > alpha)
    met = _run(live, alpha).status == Outcome.converged and not any(
        _run(live, rung).status == Outcome.converged for rung in larger
    )
    return Reading(met, {"alpha": f"{alpha:g}"})


def quickest(live: Live) -> Reading:
    trace = _run(live, live.settings.alpha)
    step = trace.settled_at(live.training.minimum)
    has_converged = trace.status == Outcome.converged
    return Reading(has_converged and step <= 15, {"step": str(step) if has_converged else "–"})


def head_start(live: Live) -> Reading:
    gap = round(_run(live, live.settings.alpha).costs[-1] - live.training.minimum.cost, 4)
    return Reading(gap < 0.01, {"gap": f"{gap:.4f}"})


def one_step(random: Generator) -> Sum:
    weight, alpha = random.integers(5, 21) / 10, float(random.choice([0.2, 0.4, 0.5]))
    first_x, second_x = random.integers(3, 6), random.integers(1, 3)
    first_h, second_h = random.integers(5, 7) / 10, random.integers(2, 4) / 10
    slope = ((first_h - 1) * first_x + second_h * second_x) / 2
    answer = weight - alpha * slope
    values = {
        "weight": weight, "alpha": alpha, "slope": slope, "answer": answer,
        "first_x": first_x, "first_h": first_h, "second_x": second_x, "second_h": second_h,
    }  # fmt: skip
    slips = {"uphill": weight + alpha * slope, "total": weight - 2 * alpha * slope, "slope": slope}
    return Sum(
        {name: f"{value:g}".replace("-", "−") for name, value in values.items()},
        answer,
        0.0055,
        slips,
    )


EXERCISES = Exercises(
    experiments={
        "overshoot": {"alpha": 100.0},
        "scales": {"data": "exams", "standardise": False, "alpha": 0.0005},
        "separable": {"noise": 0.0},
    },
    challenges={
        "boldest": Challenge({"steps": 300, "start": ()}, ("alpha",), boldest),
        "quickest": Challenge({"start": ()}, ("alpha",), quickest),
        "head_start": Challenge({"alpha": 0.01, "steps": 10}, ("start",), head_start),
    },
    calculation=one_step,
)
