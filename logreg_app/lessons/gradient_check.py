"""The gradient found without calculus, to check the formula against."""

from collections.abc import Callable, Sequence

import numpy as np

from logreg.checks import Array


def central_differences(
    cost: Callable[[Array], float], theta: Array, nudge: float, entries: Sequence[int]
) -> Array:
    """(J(θⱼ + ε) − J(θⱼ − ε)) / 2ε for each j in `entries`."""
    slopes = []
    for j in entries:
        step = np.zeros_like(theta)
        step[j] = nudge
        slopes.append((cost(theta + step) - cost(theta - step)) / (2 * nudge))
    return np.array(slopes)
