"""Why a descent ended as it did."""

from dataclasses import replace
from enum import StrEnum

import numpy as np

from logreg.checks import Array
from logreg.convergence import Outcome, Trace, rises
from logreg.loss import Objective
from logreg.scaling import Scaling
from logreg.solver.result import Fit, Status


class Diagnosis(StrEnum):
    converged = "converged"
    too_slow = "too_slow"
    alpha_too_large = "alpha_too_large"  # a step has made J rise
    cannot_settle = "cannot_settle"  # none has yet, but α is too large for the bottom
    unequal_scales = "unequal_scales"
    no_minimum = "no_minimum"
    minimum_unknown = "minimum_unknown"  # rounding stopped the exact fit


def safe_alpha(J: Objective) -> float:
    """2 / L, where L is J's greatest curvature. Below it, every step lowers J.

    h (1 − h) is largest at z = 0, so no θ has more curvature than θ = 0.
    """
    return float(2 / _curvatures(J)[-1])


def diagnose(J: Objective, best: Fit, trace: Trace) -> Diagnosis:
    """`trace` is a batch descent."""
    if best.status == Status.not_converged:
        return Diagnosis.minimum_unknown
    if best.status != Status.converged:
        return Diagnosis.no_minimum
    if trace.status == Outcome.converged:
        return Diagnosis.converged
    if _has_unequal_scales(J, best):
        return Diagnosis.unequal_scales
    if trace.ran_away or rises(trace.costs):
        return Diagnosis.alpha_too_large
    return Diagnosis.too_slow if trace.status == Outcome.unfinished else Diagnosis.cannot_settle


def _curvatures(J: Objective) -> Array:
    return np.linalg.eigvalsh(J.hessian(np.zeros(J.X.shape[1] + 1))).astype(float)


def _has_unequal_scales(J: Objective, best: Fit) -> bool:
    """Whether standardising would make J's valley far rounder, or its walls far gentler."""
    standardised = replace(J, X=Scaling.learn(J.X, J.weights).apply(J.X))
    # A repeated term's direction is flat in any units.
    now, then = (_curvatures(each)[len(best.redundant) :] for each in (J, standardised))
    return bool(_narrowness(now) > max(10 * _narrowness(then), 100) or now[-1] > 1000 * then[-1])


def _narrowness(curvatures: Array) -> float:
    """How much steeper J's valley is across than along. Descent needs about that many steps."""
    return float(curvatures[-1] / max(curvatures[0], curvatures[-1] * 1e-16))
