"""A faster way to the same minimum when rows are many.

A Hessian costs several passes over X, but one from a sample of the rows is nearly as good. So
fit the sample, then take BFGS steps from there with the gradient of all rows. The sample only
guides: the answer is returned as proved only if the full gradient proves it.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from logreg.blocks import Indices
from logreg.checks import Array
from logreg.loss import row_curvature, row_slope
from logreg.solver.linalg import bfgs_update
from logreg.solver.newton import first_point
from logreg.solver.problem import Point, Problem
from logreg.solver.sampling import Sampler, thin
from logreg.solver.separation import FAINT_MARGIN, Minimum

FEWEST_ROWS = 5000
MOST_PASSES = 30
FINAL_CHANGE = 4e-6  # of each θⱼ. The error left after such a step is several times smaller.
FINAL_PROMISE = 1e-17  # the square of a step's length in standard errors, for a θⱼ that is 0


def shortcut(problem: Problem, start: Array | None) -> Minimum | None:
    """The minimum, or an unproved θ for Newton's method to go on from. None if rows are few."""
    size = int(len(problem.signs) ** 0.75) + 15 * len(problem.free)
    if (
        len(problem.signs) < max(FEWEST_ROWS, 2 * size)
        or problem.l1.any()
        or problem.counts is not None
    ):
        return None
    sampler = Sampler(problem, size)
    first = problem.at(_fit_roughly(problem, sampler, size, start))

    # The Hessian comes from the rows that add most to it: those near the boundary.
    rows, counts = sampler.choose(6 * size)
    margins = first.margins[rows]
    weights = counts * row_curvature(margins) * (np.abs(margins) < FAINT_MARGIN)
    kept, weights = thin(weights, sampler.rare[rows], size + 30 * len(problem.free))
    rows = rows[kept]
    inverse = problem.take(rows).inverse_hessian(weights)
    if np.abs(inverse).max() > 1e100:
        return Minimum(first.theta, np.nan, proved=False)

    for point, change in islice(bfgs_steps(problem, first, inverse), MOST_PASSES):
        is_last = -point.gradient @ change < FINAL_PROMISE
        if is_last or (np.abs(change) <= FINAL_CHANGE * np.abs(point.theta)).all():
            proved = problem.penalised or _proves_minimum(point, inverse, rows, weights)
            if proved or is_last:
                cost = problem.cost(point.theta, point.margins)
                return Minimum(point.theta + change, cost, proved)
    return Minimum(point.theta, np.nan, proved=False)


def _fit_roughly(problem: Problem, sampler: Sampler, size: int, start: Array | None) -> Array:
    """Fit a sample, until the promise is no more than the luck of the sample would explain."""
    rows, counts = sampler.choose(size)
    sample, noise = problem.take(rows, counts), len(problem.free) * counts.mean()
    point = first_point(sample, start)
    kept, weights = thin(sample.curvatures(point.margins), sampler.rare[rows], size // 3)
    inverse = sample.take(kept).inverse_hessian(weights)
    if start is not None and point.gradient @ inverse @ point.gradient < 2 * noise:
        return point.theta
    steps = bfgs_steps(sample, point, inverse)
    for point, change in islice(steps, MOST_PASSES):
        if -point.gradient @ change < noise / 20:
            break
    return point.theta


def bfgs_steps(problem: Problem, point: Point, inverse: Array) -> Iterator[tuple[Point, Array]]:
    """Yield each point with the step proposed from it. End if a step cannot be made to work."""
    while True:
        change = -inverse @ point.gradient
        yield point, change
        for _ in range(4):
            after = problem.at(point.theta + change)
            down, up = -point.gradient @ change, after.gradient @ change
            if up < 0.7 * down:
                break
            # Back to where the slope would be 0.
            change = change * max(float(down / (down + up)), 0.1)
        else:
            return
        point, inverse = after, bfgs_update(inverse, change, after.gradient - point.gradient)


def _proves_minimum(point: Point, inverse: Array, rows: Indices, weights: Array) -> bool:
    """The proof of `separation`, with the sample's Hessian H in place of the full one.

    The gradient g is cancelled by changing the weight q of each row in the sample by at most
    √(its weight in H · gᵀH⁻¹g). If that leaves every q positive, a minimum exists.
    """
    imbalance = abs(point.gradient @ inverse @ point.gradient)
    return bool((4 * weights * imbalance <= row_slope(-point.margins[rows], 0.0) ** 2).all())
