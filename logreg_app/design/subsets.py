"""Parts of a design: one feature's values, some of its terms, or some of its rows."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg.checks import Array, weights_or_ones
from logreg_app.design.features import Feature
from logreg_app.design.prepare import Design
from logreg_app.design.recipe import Recipe
from logreg_app.design.terms.main import Key


def values_of(design: Design, feature: Feature) -> NDArray[Any]:
    """Each row's number, or the position of its level."""
    return feature.values(design.table.columns[feature.name], design.rows)


def weights_of(design: Design) -> Array:
    return weights_or_ones(design.weights, len(design.y))


def cases_among(design: Design, rows: NDArray[np.bool_]) -> int:
    return int(weights_of(design) @ rows)


def with_terms(design: Design, wanted: Callable[[Key], bool]) -> Design:
    """The same rows, and the wanted terms. With a product, its factors must be wanted too."""
    recipe = design.recipe
    terms = tuple(term for term in recipe.term_list if wanted(term.key))
    features = tuple(feature for feature in recipe.features if wanted((feature.name,)))
    columns = np.r_[tuple(recipe.spans[term.key] for term in terms)]
    inputs = np.r_[tuple(recipe.input_spans[feature.name] for feature in features)]
    smaller = replace(recipe, features=features, term_list=terms)
    X = design.X[:, columns]
    kept = X if design.X is design.inputs else design.inputs[:, inputs]
    return replace(design, recipe=smaller, inputs=kept, X=X)


def with_features(design: Design, *names: str) -> Design:
    return with_terms(design, frozenset(names).issuperset)


def with_rows(design: Design, kept: NDArray[np.bool_]) -> Design:
    """The design that these of its rows would have given by themselves."""
    rows, y = design.rows[kept], design.y[kept]
    weights = None if design.weights is None else design.weights[kept]
    recipe = Recipe.learn(design.table, design.choices, rows, weights)
    inputs = recipe.inputs(design.table, rows)
    negatives, positives = np.bincount(y.astype(int), weights, 2).astype(int).tolist()
    counts = replace(
        design.row_counts,
        used=len(np.unique(rows)),
        cases=positives + negatives,
        positives=positives,
    )
    X = recipe.expand(inputs)
    return replace(
        design,
        recipe=recipe,
        inputs=inputs,
        X=X,
        y=y,
        rows=rows,
        weights=weights,
        row_counts=counts,
    )
