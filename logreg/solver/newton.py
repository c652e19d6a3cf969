"""Newton's method: go to the minimum of J's quadratic approximation, and repeat."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from logreg.checks import Array
from logreg.solver.lasso import lasso_step
from logreg.solver.problem import Point, Problem

MOST_STEPS = 200
# A row's curvature changes by at most the factor e^|Δz|, so a step this short always lowers J.
SAFE_REACH = 0.5
# The error after a step is about the square of its reach.
FINAL_REACH = 1e-5
LONGEST_STRIDE = 8
COST_ROUNDING = 1e-13


class Step(NamedTuple):
    """A proposed change of θ from a point."""

    point: Point
    change: Array
    gains: Array  # what it adds to each row's margin
    reach: float  # the most that it moves any margin
    promise: float  # the fall in the summed cost that the slope predicts for it


def newton_steps(problem: Problem, start: Array | None) -> Iterator[Step]:
    """Yield each step before it is taken. The caller decides when to stop."""
    point = first_point(problem, start)
    for _ in range(MOST_STEPS):
        step = propose(problem, point)
        yield step
        stride = 1.0 if step.reach < SAFE_REACH else line_search(cost_along(problem, step), step)
        point = problem.at(point.theta + stride * step.change)


def first_point(problem: Problem, start: Array | None) -> Point:
    """The given start, unless it is worse than knowing nothing."""
    theta = problem.baseline()
    if start is not None:
        start = problem.terms.widen(start[problem.free], problem.free)
        if problem.cost(start, problem.margins(start)) < problem.cost(
            theta, problem.signs * theta[0]
        ):
            theta = start
    return problem.at(theta)


def propose(problem: Problem, point: Point) -> Step:
    theta, margins, gradient = point
    if problem.l1.any():
        change = lasso_step(problem, point)
    else:
        hessian = problem.hessian_root(problem.curvatures(margins), problem.free)
        change = problem.terms.widen(-hessian.solve(gradient[problem.free]), problem.free)
    gains = problem.margins(change)
    if problem.counts is not None:
        gains[problem.counts == 0] = 0.0
    promise = -gradient @ change - problem.l1 @ (np.abs(theta + change) - np.abs(theta))
    return Step(point, change, gains, max(gains.max(), -gains.min()), promise)


def cost_along(problem: Problem, step: Step) -> Callable[[float], float]:
    def cost(stride: float) -> float:
        margins = stride * step.gains
        margins += step.point.margins
        return problem.cost(step.point.theta + stride * step.change, margins)

    return cost


def line_search(cost: Callable[[float], float], step: Step) -> float:
    """How much of the step to take: halve it until J falls, or double it while J falls."""
    # Where the curvature has vanished, the step can be of any length at all.
    stride = min(1.0, 1e3 * (1 + np.abs(step.point.margins).max()) / step.reach)
    before, after = cost(0.0), cost(stride)
    rounding = COST_ROUNDING * before
    if after < before - 0.55 * step.promise:  # more than the half that a parabola would give
        while stride < LONGEST_STRIDE and (further := cost(2 * stride)) < after - rounding:
            stride, after = 2 * stride, further
        return stride
    while stride * step.reach > SAFE_REACH and not (
        after <= before - 0.1 * stride * step.promise + rounding
    ):
        stride /= 2
        after = cost(stride)
    return stride


def has_settled(step: Step, previous_promise: float) -> bool:
    """The step is so short that it is the last, or rounding keeps it from getting shorter."""
    stalled = step.promise >= previous_promise and step.promise < 1e-6
    return step.reach < FINAL_REACH or (step.reach < SAFE_REACH and stalled)
