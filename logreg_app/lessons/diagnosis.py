"""Why a descent ended as it did."""

from enum import StrEnum

import numpy as np

from logreg.checks import Array
from logreg.convergence import Outcome, Trace
from logreg.loss import Objective
from logreg.scaling import Scaling
from logreg.solver.result import Fit, Status


class Diagnosis(StrEnum):
    converged = "converged"
    too_slow = "too_slow"
    alpha_too_large = "alpha_too_large"
    unequal_scales = "unequal_scales"
    no_minimum = "no_minimum"


def safe_alpha(J: Objective) -> float:
    """2 / L, where L is J's greatest curvature. Below it, every step lowers J.

    h (1 − h) is largest at z = 0, so no θ has more curvature than θ = 0.
    """
    return float(2 / _curvatures(J)[-1])


def diagnose(J: Objective, best: Fit, trace: Trace) -> Diagnosis:
    if best.status != Status.converged:
        return Diagnosis.no_minimum
    if trace.status == Outcome.converged:
        return Diagnosis.converged
    standardised = Objective(Scaling.learn(J.X).apply(J.X), J.y, J.lam, J.penalty)
    if _narrowness(J, best) > 10 * _narrowness(standardised, best):
        return Diagnosis.unequal_scales
    if trace.status == Outcome.unfinished:
        return Diagnosis.too_slow
    return Diagnosis.alpha_too_large


def _curvatures(J: Objective) -> Array:
    return np.linalg.eigvalsh(J.hessian(np.zeros(J.X.shape[1] + 1))).astype(float)


def _narrowness(J: Objective, best: Fit) -> float:
    """How much steeper J's valley is across than along. Descent needs about that many steps."""
    curvatures = _curvatures(J)[len(best.redundant) :]  # a repeated term's direction is flat
    return float(curvatures[-1] / max(curvatures[0], curvatures[-1] * 1e-16))
