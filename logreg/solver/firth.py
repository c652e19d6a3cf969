"""Firth's bias correction, which has a finite answer even for separated classes.

It minimises the summed cost minus ½ log det H. The gradient of that is the usual one after each
row is given half its leverage as a row of class 0, and the other half as a row of class 1.
"""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from logreg.blocks import Indices
from logreg.checks import Array
from logreg.loss import row_curvature, row_slope
from logreg.model import log_odds
from logreg.solver.collinearity import find_null_space
from logreg.solver.design_matrix import squared_lengths
from logreg.solver.newton import minimise
from logreg.solver.problem import Point, Problem
from logreg.solver.result import Fit, Status
from logreg.solver.subsample import fit_large


@dataclass(slots=True)
class _FirthPoint(Point):
    leverages: Array
    half_log_determinant: float


@dataclass(frozen=True)
class FirthProblem(Problem):
    basis: Indices  # the terms of H, which stay the same when a test holds some of them still

    convex = False

    def at(self, theta: Array) -> Point:
        point = super().at(theta)
        curvatures = super().curvatures(point)
        if not np.isfinite(point.gradient).all():
            return _FirthPoint(theta, point.margins, point.gradient, curvatures, -np.inf)
        root = self.terms.root(curvatures, self.basis)
        whitening, leverages = self.terms.widen(root.inverse, self.basis), curvatures
        for rows, block in self.terms.blocks():
            leverages[rows] *= squared_lengths(log_odds(whitening, block))
            slopes = leverages[rows] * row_slope(self.signs[rows] * point.margins[rows], 0.5)
            point.gradient[0] += slopes.sum()
            point.gradient[1:] += slopes @ block
        half_log_determinant = np.log(np.abs(root.triangle.diagonal())).sum()
        return _FirthPoint(theta, point.margins, point.gradient, leverages, half_log_determinant)

    def first_point(self, start: Array | None) -> Point:
        """Chosen by the plain cost, which spares the leverages of the point that loses."""
        plain = Problem(self.terms, self.signs, self.weights, self.free, self.l2, self.l1)
        return self.at(plain.first_point(start).theta)

    def cost(self, point: Point) -> float:
        return super().cost(point) - cast(_FirthPoint, point).half_log_determinant

    def curvatures(self, point: Point) -> Array:
        """As if the leverages stood still. Near the end, BFGS learns how they move."""
        added = cast(_FirthPoint, point).leverages * row_curvature(point.margins)
        return super().curvatures(point) + added


@np.errstate(all="ignore")
def firth(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Fit:
    """Firth's estimate of θ. The fit's cost is the plain J at that θ."""
    plain = Problem.checked(X, y, weights)
    null_space = find_null_space(plain.terms, plain.free, plain.present)
    plain = replace(plain, free=null_space.kept)
    problem = FirthProblem(**vars(plain), basis=plain.free)
    near = fit_large(plain, None)  # among many rows, the correction is small
    point = problem.at(near.theta) if near and near.proved else problem.first_point(None)
    point, converged = minimise(problem, point)
    return Fit(
        plain.terms.units.to_original(point.theta),
        plain.cost(point) / plain.m,
        Status.converged if converged else Status.not_converged,
        tuple(null_space.repeated.tolist()),
    )
