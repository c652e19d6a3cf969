"""Newton's method with no safeguards, which is all that most small problems need.

Its answer counts only if the steps die away where the Hessian is far from singular. Then no term
is redundant, and the proof in `separation` holds. Anything else is left to the careful search.
"""

from contextlib import suppress

import numpy as np

from logreg.checks import Array
from logreg.loss import row_curvature, row_slope
from logreg.solver.linalg import inflation
from logreg.solver.newton import FINAL_REACH
from logreg.solver.problem import Problem
from logreg.solver.separation import Minimum

MOST_ROWS, MOST_TERMS, MOST_STEPS = 5000, 64, 12
SAFE_INFLATION = 1e7


def plain_newton(problem: Problem, start: Array | None) -> Minimum | None:
    terms = problem.terms
    if (
        len(terms.X) > MOST_ROWS
        or terms.width > MOST_TERMS
        or terms.converted
        or problem.l1.any()
        or problem.counts is not None
    ):
        return None
    # A column for each row of the data: 1 and its features, with the sign of its class.
    signed = np.empty((terms.width, len(terms.X)))
    signed[0], signed[1:] = 1, terms.X.T
    signed *= problem.signs.astype(float)
    theta, ridge = problem.baseline() if start is None else start, np.diag(problem.l2)
    margins = theta @ signed
    with suppress(np.linalg.LinAlgError):
        for _ in range(MOST_STEPS):
            gradient = problem.l2 * theta - signed @ row_slope(-margins, 0.0)
            hessian = (signed * row_curvature(margins)) @ signed.T + ridge
            theta = theta - np.linalg.solve(hessian, gradient)
            margins, before = theta @ signed, margins
            if np.abs(margins - before).max() < FINAL_REACH:
                inverse = np.linalg.inv(hessian).astype(float)
                is_sound = inflation(hessian, inverse.diagonal()) < SAFE_INFLATION
                return Minimum(theta, problem.cost(theta, margins)) if is_sound else None
    return None
