"""The smallest cause of separation: a few levels, one feature, or as few features as will do."""

from typing import NamedTuple

import numpy as np

import logreg
from logreg.interrupt import checkpoint
from logreg_app.design.prepare import Design
from logreg_app.design.subsets import cases_among, values_of, with_features

GIVES_AWAY = 0.9  # the share of cases that one feature predicts without error
MOST_FITS = 60  # in the search for features that separate only together


class Cause(NamedTuple):
    cases: int  # that are predicted without error
    giveaways: tuple[str, ...] = ()  # features that each do so for nearly all cases, alone
    levels: tuple[str, ...] = ()  # that occur in one class only, as feature=level
    features: tuple[str, ...] = ()  # that do so together


def find_cause(design: Design, fit: logreg.Fit) -> Cause | None:
    """For a fit with no penalty. None if nothing is separated."""
    cases = separated_cases(design, fit)
    if not cases:
        return None
    if cases >= GIVES_AWAY * design.cases and (found := giveaways(design)):
        return found
    levels = pure_levels(design)
    if levels.cases == cases:
        return levels
    return Cause(cases, features=fewest_features(design, fit))


def separated_cases(design: Design, fit: logreg.Fit | None = None) -> int:
    checkpoint()
    rows = (fit or logreg.fit(design.X, design.y, weights=design.weights)).separated_rows
    return 0 if rows is None else cases_among(design, rows)


def giveaways(design: Design) -> Cause | None:
    names = [group.label for group in design.recipe.groups if len(group.features) == 1]
    alone = {name: separated_cases(with_features(design, name)) for name in names}
    found = {name: cases for name, cases in alone.items() if cases >= GIVES_AWAY * design.cases}
    return Cause(min(found.values()), giveaways=tuple(found)) if found else None


def pure_levels(design: Design) -> Cause:
    levels, rows = [], np.zeros(len(design.y), dtype=bool)
    for feature in design.recipe.features:
        if not feature.labels:
            continue
        level = feature.level_of(values_of(design, feature))
        is_pure = np.bincount(level, design.y) % np.bincount(level) == 0
        levels += [f"{feature.name}={feature.labels[j]}" for j in np.flatnonzero(is_pure)]
        rows |= is_pure[level]
    return Cause(cases_among(design, rows), levels=tuple(levels))


def fewest_features(design: Design, fit: logreg.Fit) -> tuple[str, ...]:
    """Drop features, the weakest first, while the others still separate as many cases."""
    cases = separated_cases(design, fit)
    pulls = np.r_[0, np.abs(fit.theta[1:]) * np.ptp(design.X, axis=0)]
    strength: dict[str, float] = {}
    for group in design.recipe.groups:
        if set(group.entries) & set(fit.unbounded):
            for name in group.features:
                strength[name] = strength.get(name, 0.0) + pulls[group.entries].max()
    kept = [feature.name for feature in design.recipe.features if feature.name in strength]
    for name in sorted(kept, key=strength.__getitem__)[:MOST_FITS]:
        others = [other for other in kept if other != name]
        if others and separated_cases(with_features(design, *others)) == cases:
            kept = others
    return tuple(kept)
