"""`fit`: the exact minimum of J, or the reason why there is none."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_finite, as_theta, check_penalty
from logreg.model import sigmoid
from logreg.scaling import Scaling
from logreg.solver.collinearity import find_null_space
from logreg.solver.design_matrix import DesignMatrix, inflation
from logreg.solver.newton import FINAL_MOVE, steps
from logreg.solver.problem import Point, Problem
from logreg.solver.result import Fit, Status
from logreg.solver.separation import Minimum, Separation, push, search
from logreg.solver.subsample import MANY_ROWS, fit_large

MANY_TERMS = 64
SAFE_INFLATION = 1e7
SHOWN_MARGIN = 5.0  # stands in for an infinite margin: h is within 1% of the label

Minimiser = Callable[[Problem, Array | None], Minimum | Separation]


@np.errstate(all="ignore")
def fit(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.0,
    *,
    penalty: str = "l2",
    start: ArrayLike | None = None,
    standardise: bool = False,
    weights: ArrayLike | None = None,
) -> Fit:
    """The θ that minimises J. With `standardise`, λ acts on the standardised terms.

    `start` is a guess at θ in X's units. It saves time and does not change the minimum.
    A row of weight 3 counts as three rows.
    """
    check_penalty(lam, penalty)
    problem = Problem.checked(X, y, weights)
    if start is not None:
        start = as_theta(start, problem.terms.width - 1)
    sizes = term_sizes(problem.terms, standardise, problem.weights) if lam else None
    return solve(penalise(problem, lam, penalty, sizes), start)


def term_sizes(terms: DesignMatrix, standardise: bool, weights: Array | None) -> Array:
    """What turns each θⱼ in working units into the θⱼ that λ acts on. The intercept is spared."""
    scale = Scaling.learn(terms.X, weights).scale if standardise else 1.0
    return np.concatenate([[0.0], scale / terms.units.scale])


def penalise(problem: Problem, lam: float, penalty: str, sizes: Array | None) -> Problem:
    # The solver's tolerances suit weights of about 1 or more. Scaling λ with them keeps J as it is.
    if problem.weights is not None and (mean := problem.m / np.count_nonzero(problem.weights)) < 1:
        problem, lam = replace(problem, weights=problem.weights / mean), lam / mean
    if sizes is None or not lam:
        return problem
    # 1e200 is enough to hold any θⱼ at 0, and far from overflow.
    strength = np.minimum(min(lam, 1e300) * (sizes**2 if penalty == "l2" else sizes), 1e200)
    return replace(problem, l2=strength) if penalty == "l2" else replace(problem, l1=strength)


def solve(problem: Problem, start: Array | None) -> Fit:
    """`start` is in X's units."""
    terms = problem.terms
    if not all(problem.class_sizes()) and 0 in problem.free:
        return _single_class(problem)
    start = None if start is None else terms.units.to_scaled(start)
    if problem.l1 is None and (found := fit_small(problem, start)):
        return conclude(problem, found)
    if problem.penalised:  # a penalty shares the weight out among terms that repeat
        return conclude(problem, _minimise(problem, start))
    null_space = find_null_space(terms, problem.free, problem.present)
    problem = replace(problem, free=null_space.kept)
    result = conclude(problem, _minimise(problem, start))
    return replace(result, redundant=tuple(null_space.repeated.tolist()))


def _minimise(problem: Problem, start: Array | None) -> Minimum | Separation:
    quick = fit_large(problem, start)
    if quick and quick.proved:
        return quick
    return search(problem, quick.theta if quick else start)


def conclude(problem: Problem, found: Minimum | Separation, minimise: Minimiser = _minimise) -> Fit:
    """The minimum, or else the limit: separated rows cost nothing, and the rest have their fit."""
    terms, in_units = problem.terms, problem.terms.units.to_original
    if isinstance(found, Minimum):
        status = Status.converged if found.proved else Status.not_converged
        return Fit(in_units(found.theta), found.cost / problem.m, status)
    separation = found
    while (rest := problem.present & ~separation.rows).any():
        null_space = find_null_space(terms, problem.free, among=rest)
        weights = problem.weighted(rest.astype(float))
        start = separation.theta - null_space.directions @ separation.theta[null_space.repeated]
        found = minimise(replace(problem, free=null_space.kept, weights=weights), start)
        if isinstance(found, Minimum):
            return Fit(
                in_units(push(problem, found.theta, separation, SHOWN_MARGIN)),
                found.cost / problem.m,
                Status.quasi_separated if found.proved else Status.not_converged,
                unbounded=tuple(null_space.undetermined(terms).tolist()),
                direction=in_units(separation.direction),
                separated_rows=separation.rows,
            )
        direction = push(problem, found.direction, separation, 1.0)
        separation = Separation(direction, separation.rows | found.rows, found.theta)
    theta, unbounded = in_units(separation.direction), tuple(problem.free.tolist())
    return Fit(theta, 0.0, Status.separated, (), unbounded, theta, separation.rows)


def _single_class(problem: Problem) -> Fit:
    as_finite(problem.terms.X, "X")
    theta = np.zeros(problem.terms.width)
    theta[0] = SHOWN_MARGIN * problem.signs[problem.present][0]
    every_row = problem.present
    return Fit(theta, 0.0, Status.single_class, (), (0,), theta, every_row)


@dataclass(frozen=True)
class _SmallProblem(Problem):
    """A problem whose matrix is held whole, which spares the loops over blocks."""

    signed: Array  # a column for each row of the data: 1 and its features, times its sign

    def at(self, theta: Array) -> Point:
        margins = theta @ self.signed
        return Point(theta, margins, self.l2 * theta - self.signed @ self.pulls(margins))

    def largest_move(self, before: Point, after: Point) -> float:
        return float(np.abs(after.margins - before.margins).max())


def fit_small(problem: Problem, start: Array | None) -> Minimum | None:
    """Newton's method with no search for redundant terms and no care for rounding.

    If the steps soon die away, and the Hessian is far from singular, neither was needed.
    """
    terms = problem.terms
    is_small = len(terms) <= MANY_ROWS and terms.width <= MANY_TERMS
    if not is_small or terms.converted or len(problem.free) < terms.width:
        return None
    signed = np.empty((terms.width, len(terms)))
    signed[0], signed[1:] = 1, terms.X.T
    signed *= problem.signs.astype(float)
    small, ridge = _SmallProblem(**vars(problem), signed=signed), np.diag(problem.l2)
    hessian = inverse = ridge

    def direction(point: Point) -> Array:
        nonlocal hessian, inverse
        h = sigmoid(point.margins)
        hessian = (signed * small.weighted(h * (1 - h))) @ signed.T + ridge
        inverse = np.linalg.inv(hessian).astype(float, copy=False)
        return -(inverse @ point.gradient)

    with suppress(np.linalg.LinAlgError):
        for step in steps(small, small.first_point(start), direction, most=12):
            end, move = step.take()
            if move < FINAL_MOVE:
                is_sound = inflation(hessian, inverse.diagonal()) < SAFE_INFLATION
                return Minimum(end.theta, small.cost(end)) if is_sound else None
    return None
