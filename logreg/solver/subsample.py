"""A faster way to the same minimum when rows are many.

A Hessian costs several passes over X, but one from a sample of the rows is nearly as good. So
fit the sample, then go on from there with the gradient of all rows. The sample only guides: the
answer is returned as proved only if the full gradient proves it.
"""

import numpy as np

from logreg.blocks import Indices, Mask, spread
from logreg.checks import Array, check_finite
from logreg.loss import row_curvature
from logreg.solver.design_matrix import Root
from logreg.solver.newton import Bfgs, Direction, steps
from logreg.solver.problem import Point, Problem
from logreg.solver.separation import SATURATED_MARGIN, Minimum

MANY_ROWS = 5000
MOST_PASSES = 30
FINAL_CHANGE = 4e-6  # of each θⱼ. The error left after such a step is several times smaller.
FINAL_DECREMENT = 1e-17  # the square of a step's length in standard errors, for a θⱼ that is 0
RARE_COUNT = 40  # a column with fewer non-zero values in a sample is rare


def fit_large(problem: Problem, start: Array | None) -> Minimum | None:
    """The minimum, or an unproved θ for Newton's method to go on from. None if rows are few."""
    size = int(len(problem.signs) ** 0.75) + 15 * len(problem.free)
    if len(problem.signs) < max(MANY_ROWS, 2 * size):
        return None
    sampler = Sampler(problem, size)
    point = problem.at(_fit_sample(problem, sampler, size, start))
    check_finite(point.gradient)

    # The Hessian comes from the rows that add most to it: those near the boundary.
    rows, weights = sampler.choose(6 * size)
    margins, rare = point.margins[rows], sampler.rare[rows]
    del sampler  # it holds a number for every row
    curvatures = weights * row_curvature(margins) * (np.abs(margins) < SATURATED_MARGIN)
    kept, curvatures = _thin(curvatures, rare, size + 30 * len(problem.free))
    rows = rows[kept]
    root = _root(problem, rows, curvatures)
    if np.abs(root.inverse).max() > 1e50:
        return Minimum(point.theta, np.nan, proved=False)

    # Under L1, rounding in the penalty leaves the decrement larger.
    final = FINAL_DECREMENT if problem.l1 is None else 1e-12
    for step in steps(problem, point, _direction(problem, root), MOST_PASSES):
        point, is_last = step.start, step.decrement < final
        if is_last or (np.abs(step.change) <= FINAL_CHANGE * np.abs(point.theta)).all():
            proved = problem.penalised or _proves_minimum(problem, point, root, rows, curvatures)
            if proved or is_last:
                return Minimum(point.theta + step.change, problem.cost(point), proved)
    return Minimum(point.theta, np.nan, proved=False)


def _fit_sample(problem: Problem, sampler: "Sampler", size: int, start: Array | None) -> Array:
    """Go on until the decrement is no more than the luck of the sample would explain."""
    rows, weights = sampler.choose(size)
    sample, noise = problem.take(rows, weights), len(problem.free) * weights.mean()
    point = sample.first_point(start)
    root = _root(sample, *_thin(sample.curvatures(point), sampler.rare[rows], size // 3))
    enough = noise / 20 if start is None else 2 * noise  # a start may know more than the sample
    for step in steps(sample, point, _direction(sample, root), MOST_PASSES):
        if step.decrement < enough:
            break
        enough = noise / 20
    return step.start.theta


def _root(problem: Problem, rows: Indices, curvatures: Array) -> Root:
    return problem.terms.take(rows).root(curvatures, problem.free, problem.l2[problem.free])


def _direction(problem: Problem, root: Root) -> Direction:
    if problem.l1 is None:
        return Bfgs(problem.invert(root))
    return lambda point: problem.lasso_direction(point, lambda near: root.triangle[:, near])


def _proves_minimum(
    problem: Problem, point: Point, root: Root, rows: Indices, curvatures: Array
) -> bool:
    """The proof of `separation`, with the sample's Hessian H in place of the full one.

    The gradient g is cancelled by changing the weight q of each row in the sample by at most
    √(its curvature in H · gᵀH⁻¹g). If that leaves every q positive, a minimum exists.
    """
    imbalance = np.sum((point.gradient[problem.free] @ root.inverse) ** 2)
    pulls = problem.pulls(point.margins[rows], rows)
    return bool((4 * curvatures * imbalance <= pulls**2).all())


class Sampler:
    """Samples in which a small class is favoured, and every row with a rare value is kept."""

    def __init__(self, problem: Problem, size: int) -> None:
        self.problem, present = problem, problem.present
        self.classes = [np.flatnonzero(present & (problem.signs == sign)) for sign in (1, -1)]
        self.classes = [rows for rows in self.classes if len(rows)]
        weights = problem.weights
        self.ends = None if weights is None else [weights[rows].cumsum() for rows in self.classes]
        self.rare = self._rows_with_rare_values(size) & present

    def choose(self, size: int) -> tuple[Indices, Array]:
        """About `size` rows, and how many cases each stands for."""
        rows, weights = self._draw(size)
        if not len(rare := np.flatnonzero(self.rare)):
            return rows, weights
        common = ~self.rare[rows]
        own = self.problem.weighted(np.ones(len(rare)), rare)
        return np.concatenate([rare, rows[common]]), np.concatenate([own, weights[common]])

    def _draw(self, size: int) -> tuple[Indices, Array]:
        rows, weights = [], []
        for k, group in enumerate(self.classes):
            chosen = spread(len(group), size // 2)
            stands_for = np.full(len(chosen), len(group) / len(chosen))
            if self.ends is not None and len(chosen) < len(group):
                # Spread over the cases instead, so that a heavy row is the more likely drawn.
                cases = self.ends[k][-1]
                places = (chosen + 0.5) * (cases / (chosen[-1] + 1))
                chosen, times = np.unique(np.searchsorted(self.ends[k], places), return_counts=True)
                stands_for = times * (cases / len(places))
            elif self.ends is not None:
                stands_for = self.problem.weighted(stands_for, group)
            rows.append(group[chosen])
            weights.append(stands_for)
        return np.concatenate(rows), np.concatenate(weights)

    def _rows_with_rare_values(self, size: int) -> Mask:
        terms = self.problem.terms
        is_rare = np.zeros(terms.width, bool)
        is_rare[self.problem.free] = True
        is_rare[0] = False
        for wanted in (4 * RARE_COUNT, size):  # the first, short look clears most columns
            if is_rare.any():
                seen = terms.units.center != terms.take(self._draw(wanted)[0]).X
                is_rare[1:] &= seen.sum(axis=0) < RARE_COUNT
        return terms.times(1.0 * is_rare) != 0 if is_rare.any() else np.zeros(len(terms), bool)


def _thin(weights: Array, needed: Mask, size: int) -> tuple[Indices, Array]:
    """About `size` rows, the heavy ones most likely, with weights that make up for the others."""
    chances = np.minimum(weights * (size / (weights.sum() or 1)), 1)
    chances[needed] = 1
    kept = np.flatnonzero(np.diff(np.floor(chances.cumsum()), prepend=0))
    return kept, weights[kept] / chances[kept]
