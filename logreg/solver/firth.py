"""Firth's bias correction, which has a finite answer even for separated classes.

It minimises the summed cost minus ½ log det H. The gradient of that is the usual one after each
row is given half its leverage as a row of class 0, and the other half as a row of class 1.
"""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array
from logreg.loss import row_curvature, row_slope
from logreg.model import log_odds
from logreg.solver.collinearity import find_relations
from logreg.solver.linalg import bfgs_update
from logreg.solver.newton import SAFE_REACH
from logreg.solver.problem import Problem
from logreg.solver.result import Fit, Status

MOST_STEPS = 1000
FINAL_PROMISE = 1e-18


class _Point(NamedTuple):
    theta: Array
    margins: Array
    gradient: Array
    cost: float
    weights: Array  # each row's curvature, with its two added halves


@np.errstate(all="ignore")
def firth(X: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> Fit:
    """Firth's estimate of θ. The fit's cost is the plain J at that θ."""
    problem = Problem.checked(X, y, weights)
    relations = find_relations(problem.terms, problem.free, problem.present)
    problem = replace(problem, free=relations.kept)
    point, status = _minimise(problem)
    cost = problem.cost(point.theta, point.margins) / problem.m
    theta = problem.terms.units.to_original(point.theta)
    return Fit(theta, cost, status, tuple(relations.repeated.tolist()))


def _evaluate(problem: Problem, theta: Array) -> _Point:
    _, margins, gradient = problem.at(theta)
    weights = problem.curvatures(margins)
    hessian = problem.hessian_root(weights, problem.free)
    whitening = problem.terms.widen(hessian.inverse, problem.free)
    for rows, block in problem.terms.blocks():
        whitened = log_odds(whitening, block)
        leverage = weights[rows] * np.einsum("ij,ij->i", whitened, whitened)
        slopes = leverage * row_slope(problem.signs[rows] * margins[rows], 0.5)
        gradient[0] += slopes.sum()
        gradient[1:] += slopes @ block
        weights[rows] += leverage * row_curvature(margins[rows])
    half_log_determinant = np.log(np.abs(hessian.triangle.diagonal())).sum()
    cost = problem.cost(theta, margins) - half_log_determinant
    return _Point(theta, margins, gradient, cost, weights)


def _minimise(problem: Problem) -> tuple[_Point, Status]:
    """Newton's steps as if the leverages stood still; near the end, BFGS learns how they move."""
    point, reach, previous_promise = _evaluate(problem, problem.baseline()), np.inf, np.inf
    for _ in range(MOST_STEPS):
        if reach > SAFE_REACH:
            inverse = problem.inverse_hessian(point.weights)
        change = -inverse @ point.gradient
        promise = float(-point.gradient @ change)
        if promise < FINAL_PROMISE or previous_promise <= promise < 1e-14:
            return point, Status.converged
        after = _line_search(problem, point, change)
        inverse = bfgs_update(inverse, after.theta - point.theta, after.gradient - point.gradient)
        reach = np.abs(after.margins - point.margins).max()
        point, previous_promise = after, promise
    return point, Status.not_converged


def _line_search(problem: Problem, point: _Point, change: Array) -> _Point:
    """Halve the step until the cost falls, or the slope shows that it must have."""
    for _ in range(60):
        after = _evaluate(problem, point.theta + change)
        promise = -point.gradient @ change
        if after.cost <= point.cost - 0.1 * promise:
            break
        if promise < 1e-6 and after.gradient @ change < 0.8 * promise:
            break
        change = change / 2
    return after
