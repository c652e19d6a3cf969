"""Judge a descent against the exact minimum: did it arrive, and if not, how did it end?"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_theta
from logreg.descent import History, record
from logreg.loss import Objective
from logreg.optimisers import OPTIMISERS
from logreg.solver.result import Fit, Status
from logreg.solver.solve import fit

TOLERANCE = 1e-4  # a descent has converged when J is this close to its minimum


class Outcome(StrEnum):
    converged = "converged"
    unfinished = "unfinished"  # still going down
    oscillating = "oscillating"  # going up and down, mostly below where it started
    diverged = "diverged"  # mostly above where it started, or running away
    no_minimum = "no_minimum"  # going down for ever, as the classes are separable


@dataclass(frozen=True)
class Trace(History):
    """A descent, and how it ended."""

    status: Outcome

    def settled_at(self, best: Fit) -> int:
        """The step from which J stays within TOLERANCE of the minimum."""
        far = np.flatnonzero(self.costs - best.cost >= TOLERANCE)
        return int(far[-1]) + 1 if len(far) else 0


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    alpha: float = 1.0,
    steps: int = 500,
    lam: float = 0.0,
    start: ArrayLike | None = None,
    *,
    penalty: str = "l2",
    optimiser: str = "batch",
) -> Trace:
    """Take `steps` steps of size `alpha` down the cost function, from `start` or from zero."""
    J = Objective.checked(X, y, lam, penalty)
    if not 0 < alpha < np.inf:
        raise ValueError(f"alpha must be a finite number above 0, not {alpha}")
    if not isinstance(steps, int | np.integer) or steps < 0:
        raise ValueError(f"steps must be a whole number, 0 or more, not {steps}")
    if optimiser not in OPTIMISERS:
        raise ValueError(f"optimiser must be one of {', '.join(OPTIMISERS)}, not {optimiser!r}")
    n = J.X.shape[1]
    theta = np.zeros(n + 1) if start is None else as_theta(start, n)
    return descend(J, fit(J.X, J.y, lam, penalty=penalty), theta, alpha, steps, optimiser)


def descend(
    J: Objective, best: Fit, start: Array, alpha: float, steps: int, optimiser: str = "batch"
) -> Trace:
    """`gradient_descent` for inputs that are checked, and whose minimum is known."""
    history = record(J, start, OPTIMISERS[optimiser](J, start, alpha), steps)
    outcome = Outcome.diverged if history.ran_away else _outcome(history.costs, best)
    return Trace(**vars(history), status=outcome)


def _outcome(costs: Array, best: Fit) -> Outcome:
    has_minimum = best.status == Status.converged
    if has_minimum and costs[-1] - best.cost < TOLERANCE:
        return Outcome.converged
    late = costs[(len(costs) - 1) // 2 :]
    if (np.diff(late) > 1e-12).any():
        return Outcome.diverged if late.mean() > costs[0] else Outcome.oscillating
    if costs[-1] > costs[0]:
        return Outcome.diverged
    return Outcome.unfinished if has_minimum else Outcome.no_minimum
