"""The least cost as a function of one θⱼ, and where that crosses a critical level."""

import numpy as np

from logreg.cached import cached_property
from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.solver.newton import Bfgs, minimise
from logreg.solver.problem import Point, Problem

COST_TOLERANCE = 1e-10
LEAST_SHRINKING = 4  # of a squared step, against the one before
FINAL_STEP = 1e-6  # squared, in standard errors. The error left in a limit is smaller still.
NEAR_MOVE = 3.0  # within this, the curvature changes at most twentyfold


class Curve:
    """`problem` holds θⱼ still, `anchor` is on the curve, and `least` is its lowest cost."""

    def __init__(
        self, problem: Problem, j: int, anchor: Point, least: float, half: Array | None = None
    ) -> None:
        """`half @ half.T` is H⁻¹ at the anchor, in θⱼ and the free terms, if that is to hand."""
        self.problem, self.j, self.anchor, self.least = problem, j, anchor, least
        if half is None:
            columns = np.r_[problem.free, j]
            half = problem.terms.widen(problem.hessian_root(anchor, columns).inverse, columns)
        covariances = half @ half[j]
        self.half, self.std_error = half, np.sqrt(covariances[j])
        self.tangent = covariances / covariances[j]  # how the other terms follow θⱼ

    @cached_property
    def inverse(self) -> Array:
        """H⁻¹ in the free terms alone."""
        half = self.half - np.outer(self.tangent, self.half[self.j])
        return half @ half.T

    def statistic(self, point: Point) -> float:
        return max(2 * (self.problem.cost(point) - self.least), 0.0)

    def at_zero(self) -> Point:
        theta = self.anchor.theta
        return self._descend(self.problem.first_point(theta - theta[self.j] * self.tangent))

    def limit(self, side: float, critical: float) -> float:
        """The crossing on one side of an anchor that is the minimum.

        All terms move at once, to where the crossing would be if the cost were a parabola. BFGS
        learns the parabola, in units where its contours start as circles.
        """
        problem, half, along = self.problem, self.half, self.half[self.j]
        point, place, bfgs = self.anchor, np.zeros(len(along)), Bfgs(np.eye(len(along)))
        longest = np.inf
        while self._is_near(point):
            checkpoint()
            gradient = point.gradient @ half
            to_bottom = bfgs(Point(place, point.margins, gradient))
            rise = critical**2 - self.statistic(point) - gradient @ to_bottom
            outwards = bfgs.inverse @ along
            step = to_bottom + side * np.sqrt(rise / (along @ outwards)) * outwards
            place, theta = place + step, point.theta + half @ step
            if step @ step < FINAL_STEP:
                return float(theta[self.j])
            if not step @ step < longest:  # the cost is no parabola here
                break
            point, longest = problem.at(theta), step @ step / LEAST_SHRINKING
        return self.crossing(side, critical)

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
            # Not ∂/∂θⱼ alone, which rounding in the others swamps where terms are nearly alike.
            slope = side * point.gradient @ self.tangent
            guess = distance + (critical - root) * root / slope
            if abs(root - critical) < 1e-4 * critical and near <= guess <= far:
                return float(origin + side * guess)
            if near > (1 - 1e-7) * far:  # a jump between two local minima of Firth's cost
                return float(origin + side * far)
            distance = min(guess if near < guess < far else (near + far) / 2, 3 * distance)
        return np.nan

    def _is_near(self, point: Point) -> bool:
        return self.problem.largest_move(self.anchor, point) < NEAR_MOVE

    def _descend(self, start: Point) -> Point:
        """The minimum with θⱼ where it is."""
        inverse = self.inverse if self._is_near(start) else None
        return minimise(self.problem, start, inverse, COST_TOLERANCE)[0]
