"""How the probability moves with one feature, while the others keep their typical values."""

from typing import NamedTuple

import numpy as np

from logreg import hypothesis
from logreg.checks import Array
from logreg_app.analysis.result import Analysis
from logreg_app.design.features import Feature, NumberFeature

POINTS = 120


class Effect(NamedTuple):
    values: Array  # numbers, or the positions of levels
    probability: Array
    lower: Array | None = None  # a penalised fit has no band
    upper: Array | None = None


def effect(analysis: Analysis, feature: Feature) -> Effect:
    recipe = analysis.design.recipe
    values: Array
    if isinstance(feature, NumberFeature):
        values = np.linspace(feature.low, feature.high, POINTS)
    else:
        values = np.arange(len(feature.levels), dtype=float)

    def held(other: Feature) -> Array:
        value = (
            other.typical if isinstance(other, NumberFeature) else other.levels.index(other.typical)
        )
        return np.full(len(values), value)

    columns = (values if other is feature else held(other) for other in recipe.features)
    points = recipe.expand(recipe.encode(columns, len(values)))
    if not analysis.has_inference:
        return Effect(values, hypothesis(analysis.fit.theta, points))
    return Effect(values, *analysis.uncertainty.band(points))
