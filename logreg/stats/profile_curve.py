"""The least cost as a function of one θⱼ, and where that crosses a critical level."""

import numpy as np

from logreg.checks import Array
from logreg.solver.design_matrix import square_root
from logreg.solver.newton import minimise
from logreg.solver.problem import Point, Problem

COST_TOLERANCE = 1e-10
NEAR_MOVE = 3.0  # within this, the curvature changes at most twentyfold


class Curve:
    """`problem` holds θⱼ still, `anchor` is on the curve, and `least` is its lowest cost."""

    def __init__(
        self, problem: Problem, j: int, anchor: Point, least: float, triangle: Array | None = None
    ) -> None:
        """`triangle` is the root of the whole Hessian at the anchor, if that is to hand."""
        self.problem, self.j, self.anchor, self.least = problem, j, anchor, least
        # With θⱼ last, the Hessian's root holds that of the other terms, and how they follow θⱼ.
        columns = np.r_[problem.free, j]
        if triangle is None:
            root = problem.hessian_root(anchor, columns)
        else:
            root = square_root(lambda: [triangle[:, columns]], np.zeros(len(columns)))
        half = problem.terms.widen(root.inverse, columns)
        self.inverse = half[:, :-1] @ half[:, :-1].T
        self.std_error, self.tangent = abs(half[j, -1]), half[:, -1] / half[j, -1]

    def statistic(self, point: Point) -> float:
        return max(2 * (self.problem.cost(point) - self.least), 0.0)

    def at_zero(self) -> Point:
        theta = self.anchor.theta
        return self._descend(self.problem.first_point(theta - theta[self.j] * self.tangent))

    def crossing(self, side: float, critical: float) -> float:
        """Newton's method on √χ², which is nearly straight in θⱼ, within a bracket."""
        j, theta, tangent = self.j, self.anchor.theta, self.tangent
        origin, near, far = theta[j], 0.0, np.inf
        starts_below = self.statistic(self.anchor) < critical**2
        # Where the curve is flat, the standard error says nothing of the distance.
        distance = min(critical * self.std_error, 20 / np.abs(self.problem.margins(tangent)).max())
        for _ in range(200):
            shift = origin + side * distance - theta[j]
            point = self._descend(self.problem.at(theta + shift * tangent))
            theta, tangent = point.theta, (point.theta - theta) / shift
            root = self.statistic(point) ** 0.5
            near, far = (distance, far) if (root < critical) == starts_below else (near, distance)
            guess = distance + (critical - root) * root / (side * point.gradient[j])
            if abs(root - critical) < 1e-4 * critical and near <= guess <= far:
                return float(origin + side * guess)
            if near > (1 - 1e-7) * far:  # a jump between two local minima of Firth's cost
                return float(origin + side * far)
            distance = min(guess if near < guess < far else (near + far) / 2, 3 * distance)
        return np.nan

    def _descend(self, start: Point) -> Point:
        """The minimum with θⱼ where it is."""
        is_near = self.problem.largest_move(self.anchor, start) < NEAR_MOVE
        return minimise(self.problem, start, self.inverse if is_near else None, COST_TOLERANCE)[0]
