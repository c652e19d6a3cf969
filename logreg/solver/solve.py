"""`fit`: the exact minimum of J, or the reason why there is none."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_finite, as_theta, check_penalty
from logreg.scaling import Scaling
from logreg.solver.collinearity import find_null_space
from logreg.solver.design_matrix import DesignMatrix
from logreg.solver.problem import Problem
from logreg.solver.result import Fit, Status
from logreg.solver.separation import Minimum, Separation, push, search
from logreg.solver.shortcuts import fit_large, fit_small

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
    quick = fit_large(problem, start) if problem.l1 is None else None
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
