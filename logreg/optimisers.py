"""Other ways to go downhill. Each yields the next θ, and the passes over the data that it cost."""

from collections.abc import Callable, Iterator
from itertools import count

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from logreg.checks import Array
from logreg.descent import Steps, batch, stop_at_zero
from logreg.loss import Objective

Optimiser = Callable[[Objective, Array, float], Steps]

BATCH_ROWS = 16
MOST_SHUFFLED = 1_000_000  # cases in a table of counts
MEMORY = 0.9  # how much of its last direction a step keeps, in momentum and Adam
SIZE_MEMORY = 0.999  # the same for Adam's estimate of each slope's size


def sgd(J: Objective, theta: Array, alpha: float) -> Steps:
    """Follow the gradient of a few rows at a time. α shrinks each pass, to calm the noise."""
    random = np.random.default_rng(0)
    for passes in count(1):
        for rows in _mini_batches(J, random):
            share = len(rows) / J.m
            slope = Objective(J.X[rows], J.y[rows], J.lam * share, J.penalty).gradient(theta)
            theta = stop_at_zero(J, theta, theta - alpha / passes**0.5 * slope, slope)
            yield theta, share


def _mini_batches(J: Objective, random: Generator) -> Iterator[NDArray[np.intp]]:
    """One pass over the data, shuffled. A row that stands for three cases comes three times."""
    m = round(J.m)
    parts = max(m // BATCH_ROWS, 1)
    if J.weights is None:
        return iter(np.array_split(random.permutation(m), parts))
    if m <= MOST_SHUFFLED:
        batches = iter(np.array_split(random.permutation(m), parts))
    else:  # with so many, cases drawn at random hardly ever repeat
        batches = (random.integers(m, size=BATCH_ROWS) for _ in range(parts))
    ends = np.cumsum(J.weights)
    return (np.searchsorted(ends, cases, side="right") for cases in batches)


def momentum(J: Objective, theta: Array, alpha: float) -> Steps:
    """Keep most of the last step, as a heavy ball would."""
    step = np.zeros_like(theta)
    while True:
        slope = J.gradient(theta)
        moved = stop_at_zero(J, theta, theta - (MEMORY * step + alpha * slope), slope)
        theta, step = moved, theta - moved
        yield theta, 1.0


def adam(J: Objective, theta: Array, alpha: float) -> Steps:
    """Momentum, with each slope divided by its usual size, so that θⱼ moves about α / 10."""
    mean, mean_square = np.zeros_like(theta), np.zeros_like(theta)
    for t in count(1):
        slope = J.gradient(theta)
        mean = MEMORY * mean + (1 - MEMORY) * slope
        mean_square = SIZE_MEMORY * mean_square + (1 - SIZE_MEMORY) * slope**2
        size = np.sqrt(mean_square / (1 - SIZE_MEMORY**t)) + 1e-8
        theta = stop_at_zero(J, theta, theta - alpha / 10 * mean / (1 - MEMORY**t) / size, slope)
        yield theta, 1.0


def newton(J: Objective, theta: Array, alpha: float) -> Steps:
    """Jump to the bottom of the bowl that has J's slope and curvature here. α plays no part."""
    cost = J.cost(theta)
    while True:
        slope = J.gradient(theta)
        step = _newton_step(J, theta, slope)
        for halvings in range(60):
            moved = stop_at_zero(J, theta, theta - step / 2**halvings, slope)
            if (lower := J.cost(moved)) < cost - 1e-14:
                break
        else:
            return
        theta, cost = moved, lower
        yield theta, 1.0 + halvings


def _newton_step(J: Objective, theta: Array, slope: Array) -> Array:
    free = (theta != 0) | (slope != 0) | (J.penalty == "l2")  # L1 pins the others at 0
    curvature = J.hessian(theta)[np.ix_(free, free)]
    # A touch more curvature keeps the system solvable when terms repeat or J is flat.
    curvature += np.diag(1e-12 * np.diag(curvature) + 1e-15)
    step = np.zeros_like(theta)
    step[free] = np.linalg.solve(curvature, slope[free])
    return step


OPTIMISERS: dict[str, Optimiser] = {
    optimiser.__name__: optimiser for optimiser in (batch, sgd, momentum, adam, newton)
}
