"""`fit`: the exact minimum of J, or the reason why there is none."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_finite, as_theta, check_penalty
from logreg.scaling import Scaling
from logreg.solver.collinearity import find_relations
from logreg.solver.problem import Problem
from logreg.solver.result import Fit, Status
from logreg.solver.separation import Minimum, Separation, push, search
from logreg.solver.small_data import plain_newton
from logreg.solver.subsample import shortcut

SHOWN_MARGIN = 5.0  # stands in for an infinite margin: h is within 1% of the label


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
    """
    check_penalty(lam, penalty)
    problem = Problem.checked(X, y, weights)
    if start is not None:
        start = as_theta(start, problem.terms.width - 1)
    if lam:
        problem = penalise(problem, lam * penalty_weights(problem, penalty, standardise), penalty)
    return solve(problem, start)


def penalty_weights(problem: Problem, penalty: str, standardise: bool) -> Array:
    """The weight of each θⱼ, in working units, in the penalty for λ = 1."""
    terms = problem.terms
    size = (
        Scaling.learn(terms.X, problem.counts).scale if standardise else 1.0
    ) / terms.units.scale
    return np.concatenate([[0.0], size**2 if penalty == "l2" else size])


def penalise(problem: Problem, weights: Array, penalty: str) -> Problem:
    weights = np.minimum(weights, 1e200)  # enough to hold any θⱼ at 0, and far from overflow
    return replace(problem, l2=weights) if penalty == "l2" else replace(problem, l1=weights)


def solve(problem: Problem, start: Array | None) -> Fit:
    terms = problem.terms
    if np.ptp(problem.signs[problem.present]) == 0:
        return _single_class(problem)
    start = None if start is None else terms.units.to_scaled(start)
    redundant: list[int] = []
    found: Minimum | Separation | None = plain_newton(problem, start)
    if found is None:
        if not problem.penalised:  # a penalty shares the weight out among terms that repeat
            relations = find_relations(terms, problem.free, problem.present)
            problem, redundant = replace(problem, free=relations.kept), relations.repeated.tolist()
        found = _minimise(problem, start)
    if isinstance(found, Separation):
        return replace(_limit(problem, found), redundant=tuple(redundant))
    status = Status.converged if found.proved else Status.not_converged
    theta = terms.units.to_original(found.theta)
    return Fit(theta, found.cost / problem.m, status, tuple(redundant))


def _minimise(problem: Problem, start: Array | None) -> Minimum | Separation:
    quick = shortcut(problem, start)
    if quick and quick.proved:
        return quick
    return search(problem, quick.theta if quick else start)


def _limit(problem: Problem, separation: Separation) -> Fit:
    """What the fit tends to: the separated rows cost nothing, and the others have their own fit."""
    terms = problem.terms
    while (rest := problem.present & ~separation.rows).any():
        relations = find_relations(terms, problem.free, among=rest)
        overlap = replace(problem, free=relations.kept, counts=problem.counted(rest.astype(float)))
        start = separation.theta - relations.directions @ separation.theta[relations.repeated]
        found = _minimise(overlap, start)
        if isinstance(found, Minimum):
            return Fit(
                terms.units.to_original(push(problem, found.theta, separation, SHOWN_MARGIN)),
                found.cost / problem.m,
                Status.quasi_separated if found.proved else Status.not_converged,
                unbounded=tuple(relations.undetermined(terms).tolist()),
                direction=terms.units.to_original(separation.direction),
                separated_rows=separation.rows,
            )
        direction = push(problem, found.direction, separation, 1.0)
        separation = Separation(direction, separation.rows | found.rows, found.theta)
    theta = terms.units.to_original(separation.direction)
    unbounded = tuple(problem.free.tolist())
    return Fit(theta, 0.0, Status.separated, (), unbounded, theta, separation.rows)


def _single_class(problem: Problem) -> Fit:
    as_finite(problem.terms.X, "X")
    theta = np.zeros(problem.terms.width)
    theta[0] = SHOWN_MARGIN * problem.signs[problem.present][0]
    every_row = problem.present
    return Fit(theta, 0.0, Status.single_class, (), (0,), theta, every_row)
