"""A round step for each number feature: an odds ratio for one dollar of income says little."""

import math

import numpy as np

from logreg.checks import Array
from logreg.scaling import Scaling
from logreg_app.design.prepare import Design
from logreg_app.design.subsets import values_of
from logreg_app.design.terms.main import NumberTerm


def suggested_steps(design: Design) -> dict[str, float]:
    """The largest of … 0.5, 1, 5, 10, 50 … that is at most 1.5 standard deviations."""
    steps = {}
    for term in design.recipe.main_terms:
        if isinstance(term, NumberTerm) and not term.feature.is_binary:
            values = values_of(design, term.feature)
            most = 1.5 * float(Scaling.learn(values[:, None], design.weights).scale[0])
            steps[term.feature.name] = round_step(most, values, (5, 1))
    return steps


def round_step(most: float, values: Array, digits: tuple[int, ...]) -> float:
    """The largest digit × 10ᵏ up to `most`, but no fraction for values that are all whole."""
    power = math.floor(math.log10(most))
    steps = [float(f"{digit}e{power}") for digit in digits]
    step = max((step for step in steps if step <= most), default=min(steps))
    return step if np.any(values % 1) else max(step, 1.0)
