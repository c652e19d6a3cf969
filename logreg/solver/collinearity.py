"""Find the terms that are combinations of earlier ones. A constant repeats the intercept."""

from dataclasses import dataclass

import numpy as np

from logreg.blocks import Indices, Mask, spread
from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.model import log_odds
from logreg.scaling import ROUNDING, Scaling
from logreg.solver.design_matrix import ABSOLUTE_FLOOR, DesignMatrix, Root

TOLERANCE = 1e-12  # of the sizes of the terms in a combination


@dataclass(frozen=True)
class NullSpace:
    """The changes of θ that leave z as it is on a set of rows: one for each repeated term."""

    kept: Indices
    repeated: Indices
    directions: Array  # a column for each repeated term
    allowance: Array  # how far rounding alone may move z along each direction
    kept_inverse: Array  # R⁻¹ of the kept terms, with a row for every term

    def moves(self, block: Array) -> Array:
        """How z changes along each direction, for rows in working units. Rounding reads as 0."""
        change = log_odds(self.directions, block)
        change[np.abs(change) <= self.allowance] = 0.0
        return change

    def broken_by(self, terms: DesignMatrix) -> Mask:
        """The rows on which some relation fails."""
        each = np.ones(len(self.repeated))  # a product is several times faster than any(axis=1)
        return np.concatenate([np.abs(self.moves(block)) @ each > 0 for _, block in terms.blocks()])

    def needs(self, units: Scaling) -> Mask:
        """For each relation, the terms that it cannot do without, once taken out of `units`."""
        share = np.abs(units.to_original(self.directions.T))
        sensitivity = np.hypot.reduce(units.to_original(self.kept_inverse.T), initial=0.0)
        return share > np.outer(self.allowance, sensitivity)

    def undetermined(self, terms: DesignMatrix) -> Indices:
        """The terms, in X's own units, that some relation cannot do without."""
        return np.flatnonzero(self.needs(terms.units).any(axis=0))


def find_null_space(terms: DesignMatrix, columns: Indices, among: Mask | None = None) -> NullSpace:
    """The relations between `columns` that hold on all rows, or on those marked in `among`.

    Terms that are independent on a sample are so on all rows. A relation on the sample is checked
    against the rest, and rows that break it join the sample.
    """
    wanted = 1000 + 3 * len(columns)
    if among is None or among.all():
        chosen = spread(len(terms), wanted)
    else:
        chosen = np.flatnonzero(among)[spread(int(among.sum()), wanted)]
    while True:
        null_space = _null_space_of(terms.take(chosen), columns)
        if not len(null_space.repeated) or len(chosen) == len(terms):
            return null_space
        broken = null_space.broken_by(terms)
        broken[chosen] = False
        witnesses = np.flatnonzero(broken if among is None else broken & among)
        if not len(witnesses):
            return null_space
        chosen = np.concatenate([chosen, witnesses[spread(len(witnesses), wanted)]])


def _null_space_of(terms: DesignMatrix, columns: Indices) -> NullSpace:
    rows = len(terms)
    root = terms.root(np.ones(rows), columns)
    # Centring hides a column's distance from 0, but not the rounding that came with it.
    offset = terms.widen(np.abs(terms.units.center / terms.units.scale), np.arange(1, terms.width))
    size = np.sqrt((root.triangle**2).sum(axis=0))
    slack = TOLERANCE * size + ROUNDING * rows**0.5 * offset[columns] + 2 * ABSOLUTE_FLOOR**0.5
    is_kept, combinations = _eliminate(root, slack)
    directions = combinations[:, ~is_kept]
    return NullSpace(
        columns[is_kept],
        columns[~is_kept],
        terms.widen(directions, columns),
        slack @ np.abs(directions),
        terms.widen(combinations[:, is_kept], columns),
    )


def _eliminate(root: Root, slack: Array) -> tuple[Mask, Array]:
    """Go through the terms in order, and take from each all that the kept ones explain.

    Returns which are kept, and a column for each: the combination of terms that gives its
    remainder, scaled to a remainder of length 1 if it is kept.
    """
    is_kept = slack @ np.abs(root.inverse) < 1
    if is_kept.all():
        return is_kept, root.inverse
    first = rank = int(is_kept.argmin())
    triangle, basis = root.triangle.copy(), root.inverse.copy()
    combinations = basis.copy()
    for j in range(first, len(slack)):
        checkpoint()
        combination = np.zeros(len(slack))
        combination[:j] = -basis[:j, :rank] @ triangle[:rank, j]
        combination[j] = 1.0
        remainder = triangle[rank : j + 1, j]
        length = float(np.sqrt(remainder @ remainder))
        is_kept[j] = length > slack @ np.abs(combination)
        if is_kept[j]:
            _reflect(triangle[rank : j + 1, j:], length)
            combination /= triangle[rank, j]
            basis[:, rank] = combination
            rank += 1
        combinations[:, j] = combination
    return is_kept, combinations


def _reflect(matrix: Array, length: float) -> None:
    """Householder's reflection, in place: gather the first column into its top entry."""
    normal = matrix[:, 0] / length
    normal[0] += np.copysign(1.0, normal[0])
    matrix -= np.outer(normal, normal @ matrix / abs(normal[0]))
