"""Tests and intervals from the likelihood itself: hold some terms still, and fit the others again.

Wald's assume that the cost is a parabola. These do not, so they hold in small samples too, and
where a term has no finite estimate. For Firth's fit, the cost includes its penalty.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg.blocks import Indices, Mask
from logreg.cached import cached_property
from logreg.checks import Array, as_theta
from logreg.scaling import Scaling
from logreg.solver.collinearity import NullSpace, find_null_space
from logreg.solver.design_matrix import Root, square_root
from logreg.solver.firth import FirthProblem
from logreg.solver.newton import minimise
from logreg.solver.problem import Point, Problem
from logreg.solver.result import Fit, Status
from logreg.solver.solve import solve
from logreg.stats.distributions import ChiSquaredTest, critical_value
from logreg.stats.profile_curve import COST_TOLERANCE, Curve

TEST_TOLERANCE = 1e-8  # about the error that is left in χ²


class Intervals(NamedTuple):
    """One value a term. NaN for a redundant term, and infinite on a side that has no limit."""

    lower: Array
    upper: Array
    p: Array


class Profile:
    """The likelihood around a fit to X and y with no penalty, or with Firth's."""

    def __init__(
        self,
        fit: Fit,
        X: ArrayLike,
        y: ArrayLike,
        weights: ArrayLike | None = None,
        firth: bool = False,
    ) -> None:
        self.fit, self.firth, self.problem = fit, firth, Problem.checked(X, y, weights)
        as_theta(fit.theta, self.problem.terms.width - 1)
        self.kept = np.delete(self.problem.free, fit.redundant)

    @cached_property
    def _peak(self) -> "_Peak":
        return _Peak.of(self.problem, self.fit)

    @cached_property
    def _bottom(self) -> tuple[Point, Array | None]:
        """What the intervals share: the minimum, and a root of H⁻¹ there."""
        problem, kept, terms = self.problem, self.kept, self.problem.terms
        if self.firth:
            problem = FirthProblem(**vars(problem), basis=kept)
        best = problem.at(terms.units.to_scaled(self.fit.theta))
        return best, terms.widen(problem.hessian_root(best, kept).inverse, kept)

    @np.errstate(all="ignore")
    def test(self, terms: Sequence[int], without: Sequence[int] = ()) -> ChiSquaredTest:
        """The likelihood-ratio test that `terms` are 0, in the model that lacks `without`."""
        problem = self._problem(holds_intercept=0 in [*terms, *without])
        larger = np.delete(problem.free, list(without))
        smaller = np.delete(problem.free, [*terms, *without])
        if self.firth:  # both models get the larger one's penalty, or they could not be compared
            basis = _independent(problem, larger) if len(without) else self.kept
            problem = FirthProblem(**vars(problem), basis=basis)
        (low, more), (high, fewer) = (self._refit(problem, free) for free in (larger, smaller))
        return ChiSquaredTest.of(2 * (high - low), more - fewer)

    @np.errstate(all="ignore")
    def intervals(self, level: float = 0.95) -> Intervals:
        """For each term, the values that the test would not reject, and its p-value at 0."""
        critical = critical_value(level)
        found = np.full((3, self.problem.terms.width), np.nan)
        if self.fit.status not in (Status.single_class, Status.not_converged):
            for j in self.kept.tolist():
                found[:, j] = self._interval(j, critical)
        return Intervals(*found)

    def _problem(self, holds_intercept: bool) -> Problem:
        """Centring changes what the intercept means, so it is undone where that is held."""
        terms = self.problem.terms
        if holds_intercept:
            terms = replace(terms, units=Scaling(0 * terms.units.center, terms.units.scale))
        return replace(self.problem, terms=terms)

    def _refit(self, problem: Problem, columns: Indices) -> tuple[float, int]:
        """The least cost with only these terms, and how many of them are independent."""
        if len(columns) == problem.terms.width:
            least = problem.cost(self._bottom[0]) if self.firth else self.fit.cost * problem.m
            return least, len(self.kept)
        if self.firth:
            problem = replace(problem, free=_independent(problem, columns))
            point = problem.first_point(problem.terms.units.to_scaled(self.fit.theta))
            inverse = None
        elif self.fit.status == Status.converged and 0 in columns:
            # Then every smaller model has a minimum too, near that of this fit's parabola.
            problem = replace(problem, free=self._peak.independent(problem, columns))
            inverse = problem.invert(self._peak.root(problem.free))
            point = problem.at(inverse @ self._peak.hessian_times_theta)
        else:
            fit = solve(replace(problem, free=columns), self.fit.theta)
            return fit.cost * problem.m, len(columns) - len(fit.redundant)
        return problem.cost(minimise(problem, point, inverse, TEST_TOLERANCE)[0]), len(problem.free)

    def _interval(self, j: int, critical: float) -> tuple[float, float, float]:
        fit, others = self.fit, self.kept[self.kept != j]
        problem = replace(self._problem(holds_intercept=j == 0), free=others)
        units, least, apart = problem.terms.units, fit.cost * problem.m, fit.separated_rows
        if j in fit.unbounded:
            apart = solve(problem, None).separated_rows
            if np.array_equal(np.asarray(apart), np.asarray(fit.separated_rows)):
                return -np.inf, np.inf, 1.0
        if apart is not None:  # rows that the other terms separate cost nothing, whatever θⱼ is
            problem = replace(problem, weights=problem.weighted((~apart).astype(float)))
            problem = replace(problem, free=_independent(problem, others))
        if self.firth:
            problem = FirthProblem(**vars(problem), basis=self.kept)

        if j in fit.unbounded and fit.direction is not None:
            zero, _ = minimise(problem, problem.first_point(None), tolerance=COST_TOLERANCE)
            curve, side = Curve(problem, j, zero, least), np.sign(fit.direction[j])
            rejects_zero = curve.statistic(zero) > critical**2
            limits = [side * np.inf, curve.crossing(side if rejects_zero else -side, critical)]
        else:
            if fit.status == Status.converged and j != 0:
                best, half = self._bottom
            else:
                best, half = problem.at(units.to_scaled(fit.theta)), None
            curve = Curve(problem, j, best, problem.cost(best) if self.firth else least, half)
            zero, limits = curve.at_zero(), [curve.limit(side, critical) for side in (-1, 1)]
            if limits[0] * limits[1] > 0 and curve.statistic(zero) < critical**2:
                # Firth's cost can dip a second time. The interval spans both dips.
                beyond = Curve(problem, j, zero, curve.least)
                limits.append(beyond.crossing(-np.sign(limits[0]), critical))
        scale = units.scale[j - 1] if j else 1.0
        p_value = ChiSquaredTest.of(curve.statistic(zero), 1).p_value
        return np.min(limits) / scale, np.max(limits) / scale, p_value


def _independent(problem: Problem, columns: Indices) -> Indices:
    return find_null_space(problem.terms, columns, problem.present).kept


class _Peak(NamedTuple):
    """What the tests of one fit share."""

    triangle: Array  # the root of the Hessian, in all the terms
    hessian: Array
    hessian_times_theta: Array
    null_space: NullSpace
    needs: Mask  # for each repeated term, the terms that it is made of

    @classmethod
    def of(cls, problem: Problem, fit: Fit) -> "_Peak":
        theta = problem.terms.units.to_scaled(fit.theta)
        null_space = find_null_space(problem.terms, problem.free, problem.present)
        kept, repeated = null_space.kept, null_space.repeated
        triangle = np.zeros((len(kept), len(theta)))
        triangle[:, kept] = problem.hessian_root(problem.at(theta), kept).triangle
        triangle[:, repeated] = -triangle @ null_space.directions
        needs = null_space.needs(Scaling.identity(len(theta) - 1))
        return cls(triangle, triangle.T @ triangle, triangle @ theta @ triangle, null_space, needs)

    def root(self, columns: Indices) -> Root:
        part = self.hessian[columns].take(columns, axis=1)
        return square_root(lambda: [self.triangle[:, columns]], np.zeros(len(columns)), part)

    def independent(self, problem: Problem, columns: Indices) -> Indices:
        """A term that repeated one now left out takes its place. Harder cases need a search."""
        null_space, chosen = self.null_space, np.zeros(problem.terms.width, bool)
        chosen[columns] = True
        kept, repeated = null_space.kept, null_space.repeated
        needs = self.needs[:, kept[~chosen[kept]]] & chosen[repeated, None]
        if needs.any(axis=0).sum() > 1:
            return _independent(problem, columns)
        return np.sort(np.r_[kept[chosen[kept]], repeated[needs.any(axis=1)][:1]])
