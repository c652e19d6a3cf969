"""What the tabs compute from the fit. Each result is kept until the model changes."""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import TypeVar

from logreg import Status
from logreg_app.analysis.cross_validation import CrossValidation
from logreg_app.analysis.estimates.steps import suggested_steps
from logreg_app.analysis.result import Analysis
from logreg_app.text import tr
from logreg_app.ui import pipeline, state
from logreg_app.ui.cache import remember, remember_with_progress

T = TypeVar("T")
# What work costs, counted in fits of the model.
FITS_FOR_AN_EFFECT = FITS_FOR_WRITING_ROWS = 10
NEAR_FIT = 0.15  # one that starts from a plain fit's minimum, and shares its Hessian


def part(
    slot: str, analysis: Analysis, compute: Callable[[], T], *key: Hashable, fits: float = 0
) -> T:
    """`compute()`, which costs about so many `fits`. `key` is all else that it depends on."""
    seconds = pipeline.fitting_seconds(analysis.design, analysis.choices, fits)
    whole_key = pipeline.analysis_key(), *key
    return remember(slot, whole_key, compute, slow=pipeline.is_large(), seconds=seconds)


def round_steps(analysis: Analysis) -> dict[str, float]:
    return part("steps", analysis, lambda: suggested_steps(analysis.design))


def as_reported(analysis: Analysis) -> Analysis:
    """The same fit, with the visitor's steps and kind of interval."""
    settings = state.settings()
    chosen = dict(settings.per)
    per = tuple(
        (name, chosen.get(name, step if settings.round_steps else 1.0))
        for name, step in round_steps(analysis).items()
    )
    choices = replace(analysis.choices, per=per, intervals=settings.intervals)
    return part("reported", analysis, lambda: replace(analysis, choices=choices), choices)


def _refits(analysis: Analysis, count: int) -> float:
    is_cheap = analysis.status == Status.converged and not analysis.choices.firth
    return count * (NEAR_FIT if is_cheap else 1)


def fits_for_table(analysis: Analysis) -> float:
    is_profile = analysis.has_inference and analysis.intervals == "profile"
    return 10 + is_profile * _refits(analysis, 2 * len(analysis.terms))


def fits_for_tests(analysis: Analysis) -> float:
    return _refits(analysis, len(analysis.design.recipe.groups))


def fits_for_checks(analysis: Analysis) -> float:
    return 15 + _refits(analysis, 2 * len(analysis.design.recipe.number_inputs))


def held_out(analysis: Analysis) -> CrossValidation:
    folds, seed = state.settings().folds, state.settings().fold_seed
    return remember_with_progress(
        "cross-validation",
        (pipeline.analysis_key(), folds, seed),
        tr("Fitting each fold…"),
        lambda progress: analysis.cross_validate(folds, seed, progress),
        seconds=pipeline.fitting_seconds(analysis.design, analysis.choices, 2 * folds),
    )
