"""What a fit returns."""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from logreg.checks import Array


class Status(StrEnum):
    converged = "converged"  # J has a minimum, and θ is at it
    separated = "separated"  # a boundary has every row strictly on its own side
    quasi_separated = "quasi_separated"  # the same, but for some rows that lie on it
    single_class = "single_class"  # every label is the same, so θ₀ has no finite estimate
    not_converged = "not_converged"  # rounding stopped the search before anything was proved


@dataclass(frozen=True, eq=False)
class Fit:
    """The minimum of J, or the reason why there is none.

    `theta` is finite and in X's own units. Where there is no minimum, it is a moderate θ that
    classifies as the limit does, and `cost` is the value that J approaches.
    """

    theta: Array
    cost: float
    status: Status
    redundant: tuple[int, ...] = ()  # indices into theta of terms that repeat earlier ones
    unbounded: tuple[int, ...] = ()  # indices into theta of terms with no finite estimate
    direction: Array | None = None  # under separation, J falls for ever along this change of θ
    separated_rows: NDArray[np.bool_] | None = field(default=None, repr=False)  # cost tends to 0
