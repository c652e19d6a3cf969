"""Gradient descent: step against the slope of J, again and again."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np

from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.loss import Objective

RUNAWAY = 1e50  # stop here, long before θ² overflows

Steps = Iterator[tuple[Array, float]]  # each new θ, and the passes over the data that it cost


def batch(J: Objective, theta: Array, alpha: float) -> Steps:
    """Gradient descent on all the rows, for every θⱼ at once."""
    while True:
        gradient = J.gradient(theta)
        new_theta = theta - alpha * gradient  # θ := θ − α ∂J/∂θ
        theta = stop_at_zero(J, theta, new_theta, gradient)
        yield theta, 1.0


def stop_at_zero(J: Objective, theta: Array, new_theta: Array, gradient: Array) -> Array:
    """Only for an L1 penalty, which has a corner at 0 that a step would jump across for ever."""
    if J.lam and J.penalty == "l1":
        # A weight stops at 0 instead of crossing it, and leaves 0 only downhill.
        side = np.where(theta == 0, -gradient, theta)
        new_theta[1:][new_theta[1:] * side[1:] <= 0] = 0
    return new_theta


@dataclass(frozen=True)
class History:
    """Row k of each array is the state after k steps, so row 0 is the start."""

    thetas: Array
    costs: Array
    passes: Array
    ran_away: bool


@np.errstate(over="ignore", invalid="ignore")
def record(J: Objective, start: Array, steps: Steps, count: int) -> History:
    """Take `count` steps, or fewer if θ runs away."""
    thetas, passes, ran_away = [start], [0.0], False
    for theta, work in islice(steps, count):
        checkpoint()
        if ran_away := not theta @ theta < RUNAWAY**2:
            break
        thetas.append(theta)
        passes.append(passes[-1] + work)
    path = np.array(thetas)
    costs = np.nan_to_num(J.costs(path), nan=np.inf, posinf=np.inf)
    return History(path, costs, np.array(passes), ran_away)
