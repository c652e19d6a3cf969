"""A fit in words: why it has no answer, what it left out, and how to read an odds ratio."""

import numpy as np

from logreg import Status
from logreg_app.analysis.result import Analysis
from logreg_app.design.features import CategoryFeature
from logreg_app.text import Message


def trouble(analysis: Analysis) -> Message | None:
    """Why some or all of the estimates are withheld, if they are."""
    if analysis.status == Status.converged:
        return None
    if analysis.status == Status.separated:
        return Message(
            "The classes are completely separated: a boundary in {terms} puts every row on its "
            "own side. A steeper curve always fits better, so no finite estimates exist, and none "
            "are shown.",
            terms=[t for t in analysis.design.recipe.terms if t not in analysis.redundant_terms],
        )
    if analysis.status == Status.quasi_separated:
        return Message(
            "The classes are quasi-separated: some rows can be predicted without error through "
            "{terms}, as when a level occurs in one class only. Those terms have no finite "
            "estimate, so theirs are not shown.",
            terms=analysis.unbounded_terms,
        )
    return Message(
        "The fit could not reach a minimum, because some terms are too nearly alike. "
        "Lower the degree, leave out a feature, or add a penalty."
    )


def left_out(analysis: Analysis) -> list[Message]:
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


def by_strength(analysis: Analysis) -> list[int]:
    """Indices into θ of the terms that have an estimate, the clearest effect first."""
    table = analysis.coefficients
    if analysis.has_inference:
        strength = table["z"].to_numpy()[1:]
    else:
        spread = [np.ptp(column) for column in analysis.design.X.T]
        strength = table["estimate"].to_numpy()[1:] * spread
    return [j + 1 for j in np.argsort(-np.abs(strength)).tolist() if not np.isnan(strength[j])]


def example_reading(analysis: Analysis, index: int) -> Message:
    """What the odds ratio of θ[index] says, for a model of degree 1."""
    recipe = analysis.design.recipe
    ratio = float(analysis.coefficients["odds_ratio"].iloc[index])
    column = recipe.input_columns[index - 1]
    feature = next(feature for feature in recipe.features if feature.name == column)
    if isinstance(feature, CategoryFeature):
        return Message(
            "All else equal, a row whose {column} is {level} has {ratio:.4g} times the odds of "
            "one where it is {reference}.",
            column=column,
            level=feature.levels[index - recipe.input_columns.index(column)],
            ratio=ratio,
            reference=feature.levels[0],
        )
    return Message(
        "All else equal, adding 1 to {column} multiplies the odds by {ratio:.4g}.",
        column=column,
        ratio=ratio,
    )


def equation(analysis: Analysis) -> str:
    """z as plain text, one term after another. A dummy, in brackets, is 1 where it is true."""
    dummies = analysis.design.recipe.input_is_dummy
    parts = [f"z = {analysis.fit.theta[0]:.6g}"]
    for j, (term, weight) in enumerate(
        zip(analysis.terms[1:], analysis.fit.theta[1:], strict=True)
    ):
        if weight:
            name = f"[{term}]" if j < len(dummies) and dummies[j] else term
            parts.append(f"{'+' if weight > 0 else '-'} {abs(weight):.6g} × {name}")
    return "\n    ".join(parts)
