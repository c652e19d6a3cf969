"""The change of settings that mends each kind of failed descent."""

from typing import Any

from logreg.convergence import Outcome
from logreg.loss import Objective
from logreg_app.lessons.diagnosis import Diagnosis, safe_alpha
from logreg_app.lessons.training import Training
from logreg_app.settings.schema import DEFAULTS, Settings, rungs, span


def largest_safe_alpha(bound: float) -> float:
    """A value on the α slider, far enough below the bound not to ring."""
    low, high = span("alpha")
    return max(rungs(low, min(0.8 * bound, high)), default=low)


def cure(diagnosis: Diagnosis, training: Training, settings: Settings) -> dict[str, Any]:
    """No change means that the descent has converged."""
    if diagnosis == Diagnosis.converged:
        return {}
    if diagnosis == Diagnosis.no_minimum:
        return {"lam": 1.0}
    if diagnosis == Diagnosis.unequal_scales:
        J = training.objective
        standardised = Objective(training.spread.apply(J.X), J.y, J.lam, J.penalty)
        alpha = min(largest_safe_alpha(safe_alpha(standardised)), DEFAULTS.alpha)
        return {"standardise": True, "alpha": alpha, "steps": max(settings.steps, DEFAULTS.steps)}
    return _pace(diagnosis, training, settings)


def _pace(diagnosis: Diagnosis, training: Training, settings: Settings) -> dict[str, Any]:
    """A safe α and enough steps for it, found by trying. Failing that, a rounder bowl."""
    alpha = largest_safe_alpha(training.safe_alpha)
    if diagnosis == Diagnosis.too_slow:
        alpha = max(alpha, settings.alpha)
    most = min(span("steps")[1], training.most_steps)
    for steps in sorted({min(1000, most), most}):
        trace = training.descend(settings.start, alpha, steps)
        if trace.status == Outcome.converged:
            enough = int(min(rungs(trace.settled_at(training.minimum), steps), default=steps))
            return {"alpha": alpha, "steps": max(enough, settings.steps)}
    if diagnosis == Diagnosis.alpha_too_large:
        return {"alpha": alpha}
    return {"alpha": alpha, "lam": min(max(10 * settings.lam, 1.0), span("lam")[1])}
