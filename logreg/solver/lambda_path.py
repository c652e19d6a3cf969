"""Fits along a sequence of λ."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.blocks import spread
from logreg.checks import Array, check_penalty
from logreg.loss import row_cost, row_curvature
from logreg.solver.newton import steps
from logreg.solver.problem import Point, Problem
from logreg.solver.result import Fit, Status
from logreg.solver.solve import MANY_TERMS, penalise, solve, term_sizes

MOST_PASSES, MOST_TOGETHER = 40, 24
FINAL_DECREMENT = 5e-14  # for each case: J is then within rounding of its minimum


@np.errstate(all="ignore")
def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    lams: Iterable[float],
    penalty: str = "l2",
    standardise: bool = False,
    weights: ArrayLike | None = None,
) -> list[Fit]:
    """One fit for each λ, in the order given. Each starts from the fits at larger λ."""
    lams = [float(lam) for lam in lams]
    for lam in lams:
        check_penalty(lam, penalty)
    problem = Problem.checked(X, y, weights)
    sizes = term_sizes(problem.terms, standardise, problem.weights)
    falling = sorted(set(lams), reverse=True)
    fits: dict[float, Fit] = {}
    if penalty == "l2" and problem.terms.width > MANY_TERMS and len(falling) > 3:
        fits = _fit_together(problem, [lam for lam in falling if lam][:MOST_TOGETHER], sizes)
    for lam in falling[len(fits) :]:
        fits[lam] = solve(penalise(problem, lam, penalty, sizes), _guess(fits, lam))
    return [fits[lam] for lam in lams]


def _guess(fits: dict[float, Fit], lam: float) -> Array | None:
    """Go on along the line through the last two fits, against log λ."""
    if not fits:
        return None
    *earlier, last = fits
    theta = fits[last].theta
    if not (earlier and lam):
        return theta
    stride = min(np.log(last / lam) / np.log(earlier[-1] / last), 1.5)
    return np.where(theta == 0, 0, theta + stride * (theta - fits[earlier[-1]].theta))


@dataclass(frozen=True)
class _Stack(Problem):
    """The sum of the costs for several λ. Their θ lie end to end, and share each pass over X."""

    def at(self, theta: Array) -> Point:
        thetas = theta.reshape(-1, self.terms.width)
        margins, gradients = np.empty((len(thetas), len(self.signs))), self.l2 * thetas
        for rows, block in self.terms.blocks():
            signs = self.signs[rows].astype(float)
            margins[:, rows] = signs * (thetas[:, 1:] @ block.T + thetas[:, :1])
            pulls = signs * self.pulls(margins[:, rows], rows)
            gradients[:, 0] -= pulls.sum(axis=1)
            gradients[:, 1:] -= pulls @ block
        return Point(theta, margins, gradients.ravel())

    def costs(self, point: Point) -> Array:
        penalties = (self.l2 * point.theta.reshape(self.l2.shape) ** 2).sum(axis=1) / 2
        return np.asarray(self.weighted(row_cost(-point.margins, 0.0)).sum(axis=1) + penalties)

    def cost(self, point: Point) -> float:
        return float(self.costs(point).sum())

    def largest_move(self, before: Point, after: Point) -> float:
        return float(np.abs(after.margins - before.margins).max())


def _fit_together(problem: Problem, lams: list[float], sizes: Array) -> dict[float, Fit]:
    """L2 fits where terms are many and Hessians dear, up to the first that does not finish."""
    gram, shape = problem.terms.gram(problem.weights), (len(lams), len(sizes))
    # Beyond this, rounding in AᵀA would hide the directions that only λ holds.
    is_sound = np.max(gram.diagonal()[1:] / sizes[1:] ** 2) < 1e10 * lams[-1]
    if not (is_sound and all(problem.class_sizes())):
        return {}
    stack = _Stack(**vars(replace(problem, l2=np.outer(lams, sizes**2))))
    first = stack.at(np.tile(problem.baseline(), len(lams)))
    for step in steps(stack, first, _StackedBfgs(gram, sizes, lams), MOST_PASSES):
        decrements = -(step.start.gradient * step.change).reshape(shape).sum(axis=1) / problem.m
        if (finished := np.logical_and.accumulate(decrements < FINAL_DECREMENT)).all():
            break
    thetas = problem.terms.units.to_original((step.start.theta + step.change).reshape(shape))
    costs = (stack.costs(step.start) / problem.m).tolist()
    return {lams[k]: Fit(thetas[k], costs[k], Status.converged) for k in np.flatnonzero(finished)}


class _StackedBfgs:
    """BFGS for each λ, in the two-loop form that keeps the past steps in place of a matrix.

    It starts as if every row had the same curvature, for then the eigenvectors of the centred
    AᵀA invert the Hessian for every λ at once.
    """

    def __init__(self, gram: Array, sizes: Array, lams: list[float]) -> None:
        mean = gram[0, 1:] / gram[0, 0]
        centred = gram[1:, 1:] - np.outer(mean, gram[0, 1:])
        values, vectors = np.linalg.eigh(centred / np.outer(sizes[1:], sizes[1:]))
        vectors /= sizes[1:, None]
        self.basis = np.block([[1, -mean @ vectors], [0 * mean[:, None], vectors]])
        self.values, self.ridges = np.r_[gram[0, 0], values], np.outer(lams, sizes > 0)
        self.history: list[tuple[Array, Array, Array]] = []
        self.last: tuple[Array, Array] | None = None

    def __call__(self, point: Point) -> Array:
        theta, gradient = (
            flat.reshape(self.ridges.shape) for flat in (point.theta, point.gradient)
        )
        if self.last:
            step, change = theta - self.last[0], gradient - self.last[1]
            curvature = _dots(step, change)
            self.history.append((step, change, np.where(curvature > 1e-30, 1 / curvature, 0)))
        self.last, way, shares = (theta, gradient), -gradient, []
        for step, change, scale in reversed(self.history):
            shares.append(scale * _dots(step, way))
            way -= shares[-1] * change
        some = point.margins[:, spread(point.margins.shape[1], 500)]
        curvature = row_curvature(some).mean(axis=1, keepdims=True)
        way = way @ self.basis / (curvature * self.values + self.ridges) @ self.basis.T
        for step, change, scale in self.history:
            way += (shares.pop() - scale * _dots(change, way)) * step
        return way.ravel()


def _dots(a: Array, b: Array) -> Array:
    return np.asarray(np.einsum("ij,ij->i", a, b))[:, None]
