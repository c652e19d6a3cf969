"""Choose a few rows that can stand for many."""

import numpy as np

from logreg.blocks import Indices, Mask, spread
from logreg.checks import Array
from logreg.solver.problem import Problem

RARE_COUNT = 40  # a column with fewer non-zero values in a sample is rare


class Sampler:
    """Samples in which a small class is favoured, and every row with a rare value is kept."""

    def __init__(self, problem: Problem, size: int) -> None:
        present = True if problem.counts is None else problem.counts > 0
        self.rare = _rows_with_rare_values(problem, size) & present
        common = present & ~self.rare
        self.classes = [np.flatnonzero(common & (problem.signs == sign)) for sign in (1, -1)]

    def choose(self, size: int) -> tuple[Indices, Array]:
        """About `size` rows, and how many each stands for."""
        rows = [np.flatnonzero(self.rare)]
        counts = [np.ones(len(rows[0]))]
        for group in self.classes:
            rows.append(group[spread(len(group), size // 2)])
            counts.append(np.full(len(rows[-1]), len(group) / max(len(rows[-1]), 1)))
        return np.concatenate(rows), np.concatenate(counts)


def thin(weights: Array, needed: Mask, size: int) -> tuple[Indices, Array]:
    """About `size` rows, the heavy ones most likely, with weights that make up for the others."""
    chances = np.minimum(weights * (size / (weights.sum() or 1)), 1)
    chances[needed] = 1
    kept = np.flatnonzero(np.diff(np.floor(chances.cumsum()), prepend=0))
    return kept, weights[kept] / chances[kept]


def _rows_with_rare_values(problem: Problem, size: int) -> Mask:
    terms, rows = problem.terms, len(problem.signs)
    is_rare = np.zeros(terms.width, bool)
    is_rare[problem.free] = True
    is_rare[0] = False
    for wanted in (4 * RARE_COUNT, size):  # the first, short look clears most columns
        if is_rare.any():
            seen = terms.units.center != terms.take(spread(rows, wanted)).X
            is_rare[1:] &= seen.sum(axis=0) < RARE_COUNT
    return terms.times(1.0 * is_rare) != 0 if is_rare.any() else np.zeros(rows, bool)
