"""The change of settings that mends a failed descent. Each is tried before it is offered."""

from collections.abc import Iterator
from typing import Any

from logreg.convergence import TOLERANCE, Outcome
from logreg.descent import batch
from logreg.interrupt import checkpoint
from logreg_app.lessons.descent.diagnosis import Diagnosis
from logreg_app.lessons.training import Training
from logreg_app.settings.schema import Settings, rungs, span

PENALTIES = (1.0, 10.0, 100.0)
CHANGEABLE = ("standardise", "lam", "start", "alpha", "steps")


def largest_safe_alpha(bound: float) -> float:
    """A value on the α slider, far enough below the bound not to swing from side to side."""
    low, high = span("alpha")
    return max(rungs(low, min(0.8 * bound, high)), default=low)


def cure(diagnosis: Diagnosis, training: Training, settings: Settings) -> dict[str, Any]:
    """Every setting that changes, with its new value. Empty if nothing is needed, or works."""
    if diagnosis == Diagnosis.converged:
        return {}
    for trial in _trials(diagnosis, settings):
        model = training.refitted(trial.lam, standardise=trial.standardise)
        if model.has_minimum and (cured := _paced(model, trial)):
            now = vars(cured)
            return {name: now[name] for name in CHANGEABLE if now[name] != getattr(settings, name)}
    return {}


def _trials(diagnosis: Diagnosis, settings: Settings) -> Iterator[Settings]:
    """The least drastic first. A penalty moves the minimum, so it is the last resort."""
    standardised = settings.changed(standardise=True)
    if diagnosis == Diagnosis.no_minimum and not settings.standardise:
        yield settings.changed(lam=PENALTIES[0])
    elif diagnosis != Diagnosis.unequal_scales:
        yield settings
    if not settings.standardise:
        yield standardised
    if standardised.start:
        yield standardised.changed(start=())
    for lam in PENALTIES:
        if lam > settings.lam:
            yield standardised.changed(lam=lam)
            if standardised.start:
                yield standardised.changed(lam=lam, start=())


def _paced(training: Training, settings: Settings) -> Settings | None:
    """These settings if they converge, else with a safe α and enough steps, else None."""
    if training.descend(settings.start, settings.alpha, settings.steps).status == Outcome.converged:
        return settings
    alpha = largest_safe_alpha(training.safe_alpha)
    if alpha < settings.alpha < training.safe_alpha:
        alpha = settings.alpha
    steps = _enough_steps(training, settings, alpha)
    return settings.changed(alpha=alpha, steps=steps) if steps else None


def _enough_steps(training: Training, settings: Settings, alpha: float) -> int | None:
    """Below the safe α every step lowers J, so a descent that has arrived will stay."""
    if alpha >= training.safe_alpha:
        return None
    J, theta = training.objective, training.start(settings.start)
    most = min(span("steps")[1], training.most_steps)
    now = min(settings.steps, most)
    moves, taken = batch(J, theta, alpha), 0
    for steps in sorted({now, *map(int, rungs(now, most))}):
        for _ in range(steps - taken):
            checkpoint()
            theta, _ = next(moves)
        taken = steps
        if J.cost(theta) - training.minimum.cost < TOLERANCE:
            return max(steps, settings.steps)
    return None
