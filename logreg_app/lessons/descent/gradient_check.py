"""The gradient found without calculus, to check the formula against."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from logreg.checks import Array
from logreg.loss import Objective

ENTRIES_CHECKED = 8
AGREEMENT = 1e-6  # of the steepest slope, or of 1 if that is more


class Finding(StrEnum):
    agree = "agree"
    corner = "corner"  # the nudge crosses the corner of an L1 penalty
    nudge_too_large = "nudge_too_large"
    nudge_too_small = "nudge_too_small"


class Check(NamedTuple):
    by_formula: Array
    by_nudging: Array
    findings: list[Finding]  # one for each entry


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


def check(J: Objective, theta: Array, nudge: float) -> Check:
    entries = range(min(len(theta), ENTRIES_CHECKED))
    by_formula = J.gradient(theta)[entries]
    by_nudging = central_differences(J.cost, theta, nudge, entries)
    allowed = AGREEMENT * max(1, np.abs(by_formula).max())
    # J is no more exact than the products that z adds up, and dividing by ε magnifies that.
    products = abs(theta[0]) + np.abs(J.X).mean(axis=0) @ np.abs(theta[1:])
    rounding = 4 * np.finfo(float).eps * (J.cost(theta) + products) / nudge

    def finding(j: int) -> Finding:
        gap = abs(by_formula[j] - by_nudging[j])
        if gap <= allowed:
            return Finding.agree
        if j and J.lam and J.penalty == "l1" and abs(theta[j]) < nudge:
            return Finding.corner
        return Finding.nudge_too_small if gap <= rounding else Finding.nudge_too_large

    return Check(by_formula, by_nudging, [finding(j) for j in entries])
