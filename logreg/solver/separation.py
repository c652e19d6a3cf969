"""Follow Newton's method until it proves that J has a minimum, or that it has none.

J has no minimum exactly when some change of θ raises a margin and lowers none: a separating
direction. By Stiemke's theorem, there is none exactly when the rows, each turned by its class's
sign, sum to zero under some positive weights. Newton's step supplies them: with q = |h − y|, the
weights q · (1 − (1 − q) · gain) make that sum zero, and are positive if every gain is below 1.

Rounding hides the rows whose q is tiny, the faint ones. So the proof counts only if the firm rows
determine every term. If they leave some directions open, whether one of those separates the faint
rows is a smaller problem of the same kind.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from logreg.blocks import Mask
from logreg.checks import Array
from logreg.scaling import Scaling
from logreg.solver.collinearity import Relations, find_relations
from logreg.solver.newton import has_settled, newton_steps
from logreg.solver.problem import Problem
from logreg.solver.terms import Terms

CLEAR_MARGIN = 1.0  # far beyond rounding, and enough for a boundary that grazes no row
FAINT_MARGIN = 12.0  # q is below 1e-5
SMALL_PROMISE = 1e-5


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
    present = np.ones(len(problem.signs), bool) if problem.counts is None else problem.counts > 0
    separable, promise = not problem.penalised, np.inf
    for step in newton_steps(problem, start):
        theta, margins, _ = step.point
        settled = has_settled(step, promise)
        if separable and margins.min(where=present, initial=np.inf) > CLEAR_MARGIN:
            return Separation(theta, present, theta)
        if separable and (settled or (step.promise < SMALL_PROMISE and step.reach > 0.5)):
            firm = present & (margins < FAINT_MARGIN)
            if (firm != present).any():
                open_ways = find_relations(problem.terms, problem.free, among=firm)
                if len(open_ways.repeated):
                    if found := _separate_along(open_ways, problem, present & ~firm, theta):
                        return found
                    # A minimum exists, in a valley so flat that rounding sets the steps.
                    settled |= promise <= step.promise < 1e-12
        if settled:
            stride = float(step.reach < 0.5)
            theta = theta + stride * step.change
            return Minimum(theta, problem.cost(theta, margins + stride * step.gains))
        promise = step.promise
    return Minimum(theta, problem.cost(theta, margins), proved=False)


def _separate_along(
    ways: Relations, problem: Problem, faint: Mask, theta: Array
) -> Separation | None:
    """Look for a separating direction among those that leave the firm rows unmoved."""
    moved = np.flatnonzero(faint & ways.broken_by(problem.terms))
    if not len(moved):
        return None
    moves = np.vstack([ways.moves(block) for _, block in problem.terms.take(moved).blocks()])
    terms = Terms(moves, Scaling.identity(moves.shape[1]))
    free = find_relations(terms, np.arange(1, terms.width)).kept  # no intercept
    smaller = replace(Problem.unpenalised(terms, problem.signs[moved]), free=free)
    found = search(smaller, np.r_[0.0, theta[ways.repeated]])
    if isinstance(found, Minimum):
        return None
    rows = np.zeros_like(faint)
    rows[moved[found.rows]] = True
    return Separation(ways.directions @ found.direction[1:], rows, theta)


def push(problem: Problem, theta: Array, separation: Separation, margin: float) -> Array:
    """Move θ along the direction until each of its rows has the margin and has gained 1 or more."""
    gains = problem.margins(separation.direction)[separation.rows]
    lacking = np.maximum(margin - problem.margins(theta)[separation.rows], 1.0)
    return theta + (lacking / gains).max() * separation.direction
