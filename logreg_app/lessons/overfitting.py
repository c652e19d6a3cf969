"""Whether a model underfits or overfits: what other model does better on held-out rows, and why."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple

import numpy as np

from logreg.features import polynomial_count
from logreg_app.analysis.cross_validation import HeldOutPath
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.settings.schema import LAMBDAS, span

CLEAR_SHARE = 0.03 / np.log(2)  # of the cost of guessing; a smaller gain is not worth a name
PROBE_LAMBDAS = (0.1, 1.0, 10.0)
PROBE_CELLS = 200_000

Paths = Callable[[Choices, Sequence[float]], HeldOutPath]


class FitVerdict(StrEnum):
    balanced = "balanced"
    overfit = "overfit"
    too_much_penalty = "too_much_penalty"
    degree_too_low = "degree_too_low"
    no_better_than_guessing = "no_better_than_guessing"


class Trial(NamedTuple):
    """A model, and the mean cost of a row under it."""

    choices: Choices
    training: float
    held_out: float


class Judgement(NamedTuple):
    verdict: FitVerdict
    now: Trial
    better: Trial | None = None

    @property
    def changes(self) -> dict[str, Any]:
        """The settings that lead to the better model."""
        now, better = vars(self.now.choices), vars((self.better or self.now).choices)
        names = ("degree", "standardise", "lam")
        return {name: better[name] for name in names if better[name] != now[name]}


def guessing_cost(design: Design) -> float:
    """The cost of ignoring the features, and giving every row the share of positive rows as h."""
    share = design.row_counts.positive_share
    return float(-share * np.log(share) - (1 - share) * np.log1p(-share))


def lambdas(lam: float) -> tuple[float, ...]:
    return tuple(sorted({*LAMBDAS, lam}))


def higher_degree(design: Design) -> int | None:
    """The degree worth comparing with, if it is quick to try. One more is often not enough."""
    degree, numbers = design.recipe.degree + 2, len(design.recipe.number_inputs)
    terms = polynomial_count(numbers, degree) + design.inputs.shape[1] - numbers
    is_quick = terms <= 60 and terms * len(design.y) <= PROBE_CELLS
    return degree if numbers and is_quick and degree <= span("degree")[1] - 2 else None


def judge(design: Design, choices: Choices, paths: Paths) -> Judgement:
    """`paths` cross-validates a model at several λ."""
    guessing = guessing_cost(design)
    clear = CLEAR_SHARE * guessing

    def best_of(model: Choices, lams: Sequence[float] = LAMBDAS) -> Trial:
        path = paths(model, lams)
        return _trial(model, path, path.best)

    lams = lambdas(choices.lam)
    now = _trial(choices, paths(choices, lams), lams.index(choices.lam))
    # Another λ first. A larger change has to be clearly better still.
    better = best_of(choices, lams)
    if not choices.standardise:
        better = _clearly(better, best_of(replace(choices, standardise=True)), clear)
    if choices.degree > 1 and better.held_out >= guessing:
        better = _clearly(better, best_of(replace(better.choices, degree=1)), clear)
    gain = now.held_out - better.held_out
    if gain > clear:
        # Is the gain mostly a closer fit to the training rows, or less of a gap to new ones?
        is_underfit = now.training - better.training > gain / 2
        verdict = FitVerdict.too_much_penalty if is_underfit else FitVerdict.overfit
        return Judgement(verdict, now, better)

    if degree := higher_degree(design):
        curved = replace(choices, degree=degree)
        try:
            if now.held_out - best_of(curved, PROBE_LAMBDAS).held_out > clear:
                better = best_of(curved)
                is_underfit = better.training < now.training
                verdict = FitVerdict.degree_too_low if is_underfit else FitVerdict.overfit
                return Judgement(verdict, now, better)
        except DataError:  # that degree is past a limit
            pass
    is_useful = now.held_out < guessing
    return Judgement(FitVerdict.balanced if is_useful else FitVerdict.no_better_than_guessing, now)


def _trial(choices: Choices, path: HeldOutPath, at: int) -> Trial:
    choices = replace(choices, lam=float(path.lams[at]))
    return Trial(choices, float(path.training[at]), float(path.held_out[at]))


def _clearly(usual: Trial, other: Trial, clear: float) -> Trial:
    return other if other.held_out < usual.held_out - clear else usual
