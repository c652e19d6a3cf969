"""Judge a descent against the exact minimum: did it arrive, and if not, how did it end?"""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_theta
from logreg.descent import History, Steps, record
from logreg.loss import Objective
from logreg.optimisers import MEMORY, OPTIMISERS
from logreg.solver.result import Fit, Status
from logreg.solver.solve import fit

TOLERANCE = 1e-4  # a descent has converged when J stays this close to its minimum
LOOK_AHEAD = 300  # further steps, taken to see whether it does stay
# How many times `largest_stable_alpha` an optimiser can bear. The others shrink or scale their α.
STABILITY = {"batch": 1.0, "momentum": 1 + MEMORY}


class Outcome(StrEnum):
    converged = "converged"
    unfinished = "unfinished"  # still going down, and more steps may finish it
    oscillating = "oscillating"  # not settling, though mostly below where it started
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
    moves = OPTIMISERS[optimiser](J, start, alpha)
    history = record(J, start, moves, steps)
    is_stable = optimiser not in STABILITY or (
        alpha < STABILITY[optimiser] * largest_stable_alpha(J, best)
    )
    return Trace(**vars(history), status=_outcome(J, best, history, moves, is_stable=is_stable))


def largest_stable_alpha(J: Objective, best: Fit) -> float:
    """2 / L, where L is J's greatest curvature at its minimum.

    With a larger α, a step from close by lands further away on the other side.
    """
    if best.status != Status.converged:
        return np.inf
    free = np.append(True, (best.theta[1:] != 0) | (J.penalty == "l2") | (J.lam == 0))
    return float(2 / np.linalg.eigvalsh(J.hessian(best.theta)[np.ix_(free, free)])[-1])


def _outcome(
    J: Objective, best: Fit, history: History, moves: Steps, *, is_stable: bool
) -> Outcome:
    if history.ran_away:
        return Outcome.diverged
    costs = history.costs
    if best.status == Status.converged and costs[-1] - best.cost < TOLERANCE:
        ahead = record(J, history.thetas[-1], moves, LOOK_AHEAD)
        stays = not ahead.ran_away and ahead.costs.max() - best.cost < TOLERANCE
        if stays and (is_stable or (ahead.thetas == ahead.thetas[0]).all()):
            return Outcome.converged
        is_stable = False  # it is only passing by
    late = costs[(len(costs) - 1) // 2 :]
    if not is_stable or rises(late):
        return Outcome.diverged if late.mean() > costs[0] else Outcome.oscillating
    is_separable = best.status not in (Status.converged, Status.not_converged)
    return Outcome.no_minimum if is_separable else Outcome.unfinished


def rises(costs: Array) -> bool:
    """Whether any step made J larger, by more than rounding can."""
    return bool((costs[1:] > costs[:-1] * (1 + 1e-12) + 1e-12).any())
