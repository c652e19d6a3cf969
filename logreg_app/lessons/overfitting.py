"""Whether a model underfits or overfits, judged on held-out rows."""

from dataclasses import replace
from enum import StrEnum

from logreg.features import polynomial_count
from logreg_app.analysis.cross_validation import HeldOutPath, held_out_path
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.settings.schema import span

CLEAR_LOSS = 0.03  # in held-out cost; a smaller difference is not worth a name
PROBE_LAMBDAS = (0.1, 1.0, 10.0)
PROBE_CELLS = 200_000


class FitVerdict(StrEnum):
    balanced = "balanced"
    overfit = "overfit"
    too_much_penalty = "too_much_penalty"
    degree_too_low = "degree_too_low"


def higher_degree(design: Design) -> int | None:
    """The degree worth comparing with, if it is quick to try. One more is often not enough."""
    degree, numbers = design.recipe.degree + 2, len(design.recipe.number_inputs)
    terms = polynomial_count(numbers, degree) + design.inputs.shape[1] - numbers
    is_quick = terms <= 60 and terms * len(design.y) <= PROBE_CELLS
    return degree if numbers and is_quick and degree <= span("degree")[1] - 2 else None


def probe(design: Design, degree: int, folds: int, seed: int) -> HeldOutPath | None:
    """None if that degree is past a limit."""
    choices = replace(design.choices, degree=degree, penalty="l2", standardise=True, firth=False)
    try:
        return held_out_path(design.table, choices, PROBE_LAMBDAS, folds, seed)
    except DataError:
        return None


def judge(path: HeldOutPath, lam: float, higher: HeldOutPath | None) -> FitVerdict:
    least = path.held_out[path.best]
    if higher and least - higher.held_out[higher.best] > CLEAR_LOSS:
        return FitVerdict.degree_too_low
    if path.held_out[path.lams.tolist().index(lam)] - least <= CLEAR_LOSS:
        return FitVerdict.balanced
    return FitVerdict.overfit if lam < path.lams[path.best] else FitVerdict.too_much_penalty
