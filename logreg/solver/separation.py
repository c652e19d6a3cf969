"""Follow Newton's method until it proves that J has a minimum, or that it has none.

J has no minimum exactly when some change of θ raises a margin and lowers none: a separating
direction. By Stiemke's theorem, there is none exactly when the rows, each turned by its class's
sign, sum to zero under some positive weights. Newton's step supplies them: with q = |h − y|, the
weights q · (1 − (1 − q) · gain) make that sum zero, and are positive if every gain is below 1.

Rounding hides the rows whose q is tiny, the saturated ones. So the proof counts only if the other
rows determine every term. If those have a null space, whether a direction in it separates the
saturated rows is a smaller problem of the same kind.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logreg.blocks import Mask
from logreg.checks import Array
from logreg.scaling import Scaling
from logreg.solver.collinearity import NullSpace, find_null_space
from logreg.solver.design_matrix import DesignMatrix
from logreg.solver.newton import FINAL_MOVE, SHORT_MOVE, WILD_MOVE, steps
from logreg.solver.problem import Problem

CLEAR_MARGIN = 1.0  # far beyond rounding, and enough for a boundary that grazes no row
SATURATED_MARGIN = 12.0  # q is below 1e-5
SMALL_DECREMENT = 1e-5


class Minimum(NamedTuple):
    theta: Array
    cost: float
    proved: bool = True


class Separation(NamedTuple):
    direction: Array
    rows: Mask  # the direction raises their margins, and leaves all others as they are
    theta: Array  # where the search stood


def search(problem: Problem, start: Array | None) -> Minimum | Separation:
    """The free terms of an unpenalised problem must be independent."""
    present, separable, previous = problem.present, not problem.penalised, np.inf
    first = problem.first_point(start)
    damped = problem.damped_direction if separable else None
    for step in steps(problem, first, problem.newton_direction, most=200, longest=8, damped=damped):
        theta, margins, decrement = step.start.theta, step.start.margins, step.decrement
        if separable and margins.min(where=present, initial=np.inf) > CLEAR_MARGIN:
            return Separation(theta, present, theta)
        end, move = step.take()
        # The step is so short that it is the last, or rounding keeps it from getting shorter.
        settled = move < FINAL_MOVE or (move < SHORT_MOVE and previous <= decrement < 1e-6)
        # The step is long for what it gains, or so long that rounding may have set the gain.
        drifting = move > (SHORT_MOVE if decrement < SMALL_DECREMENT else WILD_MOVE)
        if separable and (settled or drifting):
            saturated = present & (margins >= SATURATED_MARGIN)
            if saturated.any():
                null_space = find_null_space(problem.terms, problem.free, present & ~saturated)
                if len(null_space.repeated):
                    if found := _separate_within(null_space, problem, saturated, theta):
                        return found
                    # A minimum exists, in a valley so flat that rounding sets the steps.
                    settled |= previous <= decrement < 1e-12
        if settled:
            last = end if move < SHORT_MOVE else step.start
            return Minimum(last.theta, problem.cost(last))
        previous = decrement
    return Minimum(theta, problem.cost(step.start), proved=False)


def _separate_within(
    null_space: NullSpace, problem: Problem, saturated: Mask, theta: Array
) -> Separation | None:
    """Look for a separating direction among those that move only the saturated rows."""
    moved = np.flatnonzero(saturated & null_space.broken_by(problem.terms))
    if not len(moved):
        return None
    moves = np.vstack([null_space.moves(block) for _, block in problem.terms.take(moved).blocks()])
    terms = DesignMatrix(moves, Scaling.identity(moves.shape[1]))
    free = find_null_space(terms, np.arange(1, terms.width)).kept  # no intercept
    smaller = replace(Problem.unpenalised(terms, problem.signs[moved]), free=free)
    found = search(smaller, np.r_[0.0, theta[null_space.repeated]])
    if isinstance(found, Minimum):
        return None
    rows = np.zeros_like(saturated)
    rows[moved[found.rows]] = True
    return Separation(null_space.directions @ found.direction[1:], rows, theta)


def push(problem: Problem, theta: Array, separation: Separation, margin: float) -> Array:
    """Move θ along the direction until each of its rows has the margin and has gained 1 or more."""
    gains = problem.margins(separation.direction)[separation.rows]
    lacking = np.maximum(margin - problem.margins(theta)[separation.rows], 1.0)
    return theta + (lacking / gains).max() * separation.direction
