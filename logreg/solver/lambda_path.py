"""Fits along a sequence of λ."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, check_penalty
from logreg.solver.problem import Problem
from logreg.solver.result import Fit
from logreg.solver.solve import penalise, solve, term_sizes


@np.errstate(all="ignore")
def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: Iterable[float],
    penalty: str = "l2",
    standardise: bool = False,
    weights: ArrayLike | None = None,
) -> list[Fit]:
    """One fit for each λ, in the order given. Each starts from the fits at larger λ."""
    lams = [float(lam) for lam in lams]
    for lam in lams:
        check_penalty(lam, penalty)
    problem = Problem.checked(X, y, weights)
    sizes = term_sizes(problem.terms, standardise, problem.weights)
    fits: dict[float, Fit] = {}
    for lam in sorted(set(lams), reverse=True):
        fits[lam] = solve(penalise(problem, lam, penalty, sizes), _guess(fits, lam))
    return [fits[lam] for lam in lams]


def _guess(fits: dict[float, Fit], lam: float) -> Array | None:
    """Go on along the line through the last two fits, against log λ."""
    if not fits:
        return None
    *earlier, last = fits
    theta = fits[last].theta
    if not (earlier and lam):
        return theta
    stride = min(np.log(last / lam) / np.log(earlier[-1] / last), 1.5)
    return np.where(theta == 0, 0, theta + stride * (theta - fits[earlier[-1]].theta))
