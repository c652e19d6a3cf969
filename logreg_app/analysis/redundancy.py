"""What leaving out a redundant term does to the terms that stay: they take on its effect."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from logreg_app.analysis.cures import Cure, use_reference
from logreg_app.analysis.fitted import Fitted
from logreg_app.text import Message


class Tangles(NamedTuple):
    """Entries of θ whose estimates depend on which redundant term was left out."""

    carriers: list[int]  # they include the effect of another feature's term
    off_reference: list[int]  # levels that are no longer measured from their reference
    left_out: list[int]  # the redundant terms behind either


def tangles(fitted: Fitted) -> Tangles:
    recipe, found = fitted.design.recipe, Tangles([], [], [])
    of_level = {
        entry: term.key
        for term in recipe.main_terms
        if term.feature.labels
        for entry in range(recipe.spans[term.key].start + 1, recipe.spans[term.key].stop + 1)
    }
    for redundant, (change, _) in fitted.redundancies.items():
        for entry in np.flatnonzero(change).tolist():
            if entry not in (0, redundant):
                is_sibling = entry in of_level and of_level[entry] == of_level.get(redundant)
                (found.off_reference if is_sibling else found.carriers).append(entry)
                found.left_out.append(redundant)
    off_reference = set(found.off_reference)
    carriers = set(found.carriers) - off_reference
    return Tangles(sorted(carriers), sorted(off_reference), sorted(set(found.left_out)))


def sentences(fitted: Fitted) -> Iterator[Message]:
    carriers, off_reference, left_out = (
        [fitted.terms[entry] for entry in entries] for entries in tangles(fitted)
    )
    if carriers:
        yield Message(
            "The data cannot tell {terms} apart from {left_out}, so the estimates of the former "
            "include the effects of the latter.",
            terms=carriers,
            left_out=left_out,
        )
    if off_reference:
        yield Message(
            "With the other features held still, {terms} cannot be compared with the reference "
            "level. The coefficient rests on a level that was left out, and is no odds ratio "
            "against the reference.",
            terms=off_reference,
        )


def other_reference(fitted: Fitted) -> Cure | None:
    """Where all of a feature's levels are in fact measured from one that was left out."""
    recipe, off_reference = fitted.design.recipe, tangles(fitted).off_reference
    for feature in recipe.features:
        span = recipe.spans[(feature.name,)]
        others = [j for j in range(span.start + 1, span.stop + 1) if j not in off_reference]
        if len(others) == 1 < span.stop - span.start and others[0] in fitted.redundancies:
            level = feature.labels[others[0] - span.start]
            return use_reference(fitted.choices, feature.name, level)
    return None
