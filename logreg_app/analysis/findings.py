"""A fit in words: why it has no answer, what it left out, and how to read an odds ratio."""

from collections.abc import Iterator

import numpy as np

from logreg import Status
from logreg_app.analysis import redundancy
from logreg_app.analysis.checks.overlap import HIGH_VIF, shared_vif
from logreg_app.analysis.cures import FIRTH, PENALTY, Cure, leave_out, use_reference
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.separation import Cause
from logreg_app.analysis.wording import OddsRatio, shortened
from logreg_app.text import Message


def trouble(analysis: Fitted) -> Message | None:
    """Why some or all of the estimates are withheld, if they are."""
    if analysis.status == Status.converged:
        return None
    cause = analysis.separation
    if cause is None:
        return Message(
            "The fit could not reach a minimum, because some terms are too nearly alike. "
            "Lower the degree, leave out a feature, or add a penalty."
        )
    why = explain(cause, analysis.cases)
    if analysis.status == Status.separated:
        return Message(
            "The classes are completely separated. {why} A steeper curve always fits better, so "
            "no finite estimates exist, and none are shown.",
            why=why,
        )
    return Message(
        "The classes are quasi-separated. {why} The terms involved have no finite estimate, so "
        "none is shown, and such cases get no probability.",
        why=why,
    )


def explain(cause: Cause, cases: int) -> Message:
    figures = {"count": cause.cases, "cases": cases}
    if cause.giveaways:
        return Message(
            "One feature is enough to tell the class of {count:,} of {cases:,} cases without "
            "error: {columns}. If the outcome is worked out from it, or it is only known "
            "afterwards, leave it out.",
            columns=cause.giveaways,
            **figures,
        )
    if cause.levels:
        return Message(
            "Only one class occurs with {levels}, in {count:,} of {cases:,} cases.",
            levels=cause.levels,
            **figures,
        )
    return Message(
        "A boundary in {columns} tells the class of {count:,} of {cases:,} cases without error.",
        columns=cause.features,
        **figures,
    )


def cures(analysis: Fitted) -> list[Cure]:
    """The ways out of `trouble`, the best first."""
    if analysis.status == Status.converged:
        return []
    choices, cause = analysis.choices, analysis.separation
    offers = (
        leave_out(choices, *cause.giveaways) if cause and cause.giveaways else None,
        *(other_references(analysis, cause) if cause else ()),
        None if choices.firth else FIRTH,
        PENALTY if choices.lam < 1 else None,
    )
    return [cure for cure in offers if cure]


def other_references(analysis: Fitted, cause: Cause) -> Iterator[Cure]:
    """Against a level that occurs in one class only, no other level has an estimate."""
    for feature in analysis.design.recipe.features:
        mixed = [level for level in feature.labels if f"{feature.name}={level}" not in cause.levels]
        if len(mixed) > 1 and mixed[0] != feature.labels[0]:
            level = str(feature.typical) if feature.typical in mixed else mixed[0]
            yield use_reference(analysis.choices, feature.name, level)


def notes(analysis: Fitted) -> list[Message]:
    """All that was guessed, changed, dropped or withheld, from the file to the estimates."""
    withheld = trouble(analysis)
    return [
        *analysis.design.notes,
        *left_out(analysis),
        *redundancy.sentences(analysis),
        *([withheld] if withheld else []),
    ]


def left_out(analysis: Fitted) -> list[Message]:
    recipe, X = analysis.design.recipe, analysis.design.X
    flat = [index for index in analysis.fit.redundant if np.ptp(X[:, index - 1]) == 0]
    constant = [analysis.terms[index] for index in flat]
    constant += [feature.name for feature in recipe.features if not feature.input_names]
    repeats = [analysis.terms[index] for index in analysis.fit.redundant if index not in flat]
    messages = []
    if constant:
        messages.append(
            Message("Left out for having one value in all the rows used: {terms}.", terms=constant)
        )
    if repeats:
        messages.append(
            Message(
                "Left out as redundant, since earlier terms already say the same: {terms}.",
                terms=repeats,
            )
        )
    return messages


def by_strength(analysis: Fitted) -> list[int]:
    """Indices into θ of the terms that have an estimate, the clearest effect first."""
    table = analysis.coefficients
    if analysis.has_inference:
        strength = table["z"].to_numpy()[1:]
    else:
        spread = [np.ptp(column) for column in analysis.design.X.T]
        strength = table["estimate"].to_numpy()[1:] * spread
    return [j + 1 for j in np.argsort(-np.abs(strength)).tolist() if not np.isnan(strength[j])]


def readable(analysis: Fitted, entries: list[int]) -> list[int]:
    """Those whose odds ratios can be read one by one, since their features overlap little."""
    vif, tangles = shared_vif(analysis), redundancy.tangles(analysis)
    groups = [g for g in analysis.design.recipe.groups if vif.get(g.label, 0) >= HIGH_VIF]
    doubtful = {*tangles.carriers, *tangles.off_reference, *(j for g in groups for j in g.entries)}
    return [entry for entry in entries if entry not in doubtful]


def example_reading(analysis: Fitted, index: int) -> Message | None:
    """What the odds ratio of θ[index] says. None if its feature also acts through other terms."""
    recipe = analysis.design.recipe
    estimate, step = analysis.fit.theta[index], analysis.steps[index]
    for term in recipe.main_terms:
        span, name = recipe.spans[term.key], term.feature.name
        if span.start < index <= span.stop and sum(name in key for key in recipe.spans) == 1:
            return term.reading(index - 1 - span.start, step, lambda by: OddsRatio(by * estimate))
    return None


def equation(analysis: Fitted) -> str:
    """z as plain text, one term after another. A dummy, in brackets, is 1 where it is true."""
    written = [name for term in analysis.design.recipe.term_list for name in term.in_equation]
    parts = [f"z = {analysis.fit.theta[0]:.6g}"]
    for name, weight in zip(written, analysis.fit.theta[1:], strict=True):
        if weight:
            parts.append(f"{'+' if weight > 0 else '-'} {abs(weight):.6g} × {shortened(name)}")
    return "\n    ".join(parts)
