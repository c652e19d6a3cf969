"""The one loop of the solver: choose a direction, search along it, and repeat.

The direction is Newton's, `Problem.newton_direction`, or the cheaper guess at it that BFGS makes.
"""

from collections.abc import Callable, Iterator

import numpy as np

from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.solver.problem import Point, Problem

# A row's curvature changes by at most the factor e^|Δz|, so up to this move J is near a parabola.
SHORT_MOVE = 0.5
FINAL_MOVE = 1e-5  # the error after a Newton step is about the square of its largest move
WILD_MOVE = 1e3  # where the curvature has vanished, a step can be of any length at all
ARMIJO_SHARE = 0.1
COST_ROUNDING = 1e-13

Direction = Callable[[Point], Array]


class Step:
    """A proposed change of θ. Where it ends is found only if asked, as that takes a pass over X."""

    def __init__(self, problem: Problem, start: Point, change: Array) -> None:
        self.problem, self.start, self.change = problem, start, change
        # The fall in cost that the slope predicts: gᵀH⁻¹g, the square of the Newton decrement.
        self.decrement = -float(start.gradient @ change)
        if problem.l1 is not None:
            self.decrement -= float(problem.l1 @ (abs(start.theta + change) - abs(start.theta)))
        self._taken: tuple[Point, float] | None = None

    def take(self) -> tuple[Point, float]:
        """Where the step ends, and the most that it moves any margin."""
        if self._taken is None:
            end = self.problem.at(self.start.theta + self.change)
            self._taken = end, self.problem.largest_move(self.start, end)
        return self._taken


def steps(
    problem: Problem,
    point: Point,
    direction: Direction,
    most: int,
    longest: int = 1,
    damped: Direction | None = None,
) -> Iterator[Step]:
    """Yield each step before it is taken. The caller decides when to stop.

    A step may be made up to `longest` times as long, which pays where directions are dear.
    A wild step may be mostly rounding, so the `damped` one is taken in its place.
    """
    for _ in range(most):
        checkpoint()
        step = Step(problem, point, direction(point))
        yield step
        if damped and not step.take()[1] < WILD_MOVE:
            step = Step(problem, point, damped(point))
        if (point := line_search(step, longest)) is step.start:
            return


def line_search(step: Step, longest: int) -> Point:
    """Shorten the step until it lowers the cost enough, or lengthen it if the cost still falls."""
    problem, start, stride = step.problem, step.start, 1.0
    end, move = step.take()
    if not move < WILD_MOVE:
        stride = min(1.0, WILD_MOVE * (1 + np.abs(start.margins).max()) / min(1e300, move))
        end = problem.at(start.theta + stride * step.change)
    for _ in range(60):
        slope = float((end.gradient - start.gradient) @ step.change) - step.decrement
        if _falls_enough(step, stride, end, slope):
            is_steep = stride == 1 and move > SHORT_MOVE and slope < -0.3 * step.decrement
            return _lengthen(step, end, longest) if is_steep and longest > 1 else end
        # Back to where the slope would be 0 on a parabola.
        stride *= max(0.1, min(0.7, step.decrement / (abs(step.decrement + slope) + 1e-300)))
        end = problem.at(start.theta + stride * step.change)
    return start


def _falls_enough(step: Step, stride: float, end: Point, slope: float) -> bool:
    """The Armijo condition: the cost falls by a share of what the first slope predicts.

    As the curvature changes slowly, the slopes at both ends limit how little the cost can have
    fallen. That usually settles it, with no logarithms, and even where rounding hides the fall.
    """
    problem, needed = step.problem, ARMIJO_SHARE * step.decrement
    if problem.convex or step.decrement < 1e-6:
        least_fall = (step.decrement + slope) / (2 + stride * step.take()[1]) - slope
        if least_fall >= needed:
            return True
    return problem.cost(end) <= _with_rounding(problem.cost(step.start), +1) - stride * needed


def _lengthen(step: Step, end: Point, longest: int) -> Point:
    """Double the step while the cost falls, as it does for ever between separated classes."""
    problem, stride, cost = step.problem, 2, step.problem.cost(end)
    while stride <= longest:
        further = problem.at(step.start.theta + stride * step.change)
        if not (lower := problem.cost(further)) < _with_rounding(cost, -1):
            break
        stride, end, cost = 2 * stride, further, lower
    return end


def _with_rounding(cost: float, side: int) -> float:
    return cost + side * COST_ROUNDING * abs(cost)


class Bfgs:
    """Directions from a guess at H⁻¹, which learns from how the gradient changes at each step."""

    def __init__(self, inverse: Array, last: Point | None = None) -> None:
        self.inverse, self.last = inverse, last

    def __call__(self, point: Point) -> Array:
        last, self.last = self.last, point
        if last:
            step, change = point.theta - last.theta, point.gradient - last.gradient
            self.inverse = _update(self.inverse, step, change)
        return -(self.inverse @ point.gradient)


def _update(inverse: Array, step: Array, change: Array) -> Array:
    """The nearest inverse Hessian that explains how the gradient changed over a step."""
    curvature = step @ change
    if not curvature > 0:
        return inverse
    predicted = inverse @ change
    miss = ((1 + change @ predicted / curvature) / 2 * step - predicted) / curvature
    pair = np.array([miss, step])
    return inverse + pair.T @ pair[::-1].copy()


def minimise(
    problem: Problem, point: Point, inverse: Array | None = None, tolerance: float = 1e-18
) -> tuple[Point, bool]:
    """Go to a minimum that is known to exist, and say whether that worked.

    The direction is Newton's at first, unless a guess at H⁻¹ is given, and after any step that was
    long or cut short. Otherwise it is BFGS's.
    """
    bfgs, previous = None if inverse is None else Bfgs(inverse), np.inf

    def direction(point: Point) -> Array:
        nonlocal bfgs
        went_well = step is None or (step.take()[0] is point and step.take()[1] < SHORT_MOVE)
        if bfgs and went_well and (change := bfgs(point)) @ point.gradient < 0:
            return change
        root = problem.hessian_root(point, problem.free)
        bfgs = Bfgs(problem.invert(root), point)
        return problem.direction_from(root, point)

    step: Step | None = None
    for step in steps(problem, point, direction, most=500):
        point = step.start
        if step.decrement < tolerance or previous <= step.decrement < 1e-14:
            return point, True
        previous = step.decrement
    return point, False
