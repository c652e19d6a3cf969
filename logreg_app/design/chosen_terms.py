"""The terms that the choices ask for, or the reason why they cannot be had."""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement
from math import comb

import numpy as np

from logreg.checks import Array
from logreg.stats.distributions import quantiles
from logreg_app.design.choices import Choices
from logreg_app.design.features import Feature, NumberFeature, Positions
from logreg_app.design.terms.main import CategoryTerm, CurveTerm, LogTerm, MainTerm, NumberTerm
from logreg_app.design.terms.product import ProductTerm, Term
from logreg_app.design.terms.spline import CURVE_COLUMNS, Knots
from logreg_app.errors import DataError
from logreg_app.limits import MAX_TERMS, check_size
from logreg_app.reader.names import find_column
from logreg_app.reader.table import Table


def learn_terms(
    features: Sequence[Feature],
    table: Table,
    choices: Choices,
    rows: Positions,
    weights: Array | None,
) -> tuple[Term, ...]:
    """A term for each feature, then the polynomial's products, then the interactions."""
    numbers = {name: number_named(features, name) for name in (*choices.logs, *choices.curves)}
    mains: dict[str, MainTerm] = {}
    for feature in features:
        name = feature.name
        if name in choices.logs:
            check_log(numbers[name], name in choices.curves)
            mains[name] = LogTerm(feature)
        elif name in choices.curves:
            column = table.columns[name]
            if column.count_labels(CURVE_COLUMNS + 1) <= CURVE_COLUMNS:
                raise DataError(
                    "{column} has fewer than four different values, too few for a curve. "
                    "Treat it as categories.",
                    column=name,
                )
            values = numbers[name].values(column, rows)
            mains[name] = CurveTerm(feature, learn_knots(values, weights))
        else:
            mains[name] = plain_term(feature)

    products = polynomial(list(mains.values()), choices.degree, choices.binary_powers)
    for names in choices.interactions:
        if not any(sorted(term.key) == sorted(names) for term in products):
            products.append(ProductTerm(tuple(mains[name] for name in names)))
    return (*mains.values(), *products)


def plain_term(feature: Feature) -> MainTerm:
    return NumberTerm(feature) if isinstance(feature, NumberFeature) else CategoryTerm(feature)


def number_named(features: Sequence[Feature], name: str) -> NumberFeature:
    feature = feature_named(features, name)
    if not isinstance(feature, NumberFeature):
        raise DataError(
            "{column} is a category. Only a number can have a logarithm, a curve or a step.",
            column=feature.name,
        )
    return feature


def feature_named(features: Sequence[Feature], name: str) -> Feature:
    names = [feature.name for feature in features]
    found = find_column(names, name)
    if found is None:
        raise DataError(
            "{column} is not a feature of this model. Its features are {names}.",
            column=name,
            names=names,
        )
    return features[names.index(found)]


def check_log(feature: NumberFeature, is_curved: bool) -> None:
    if is_curved:
        raise DataError("Give {column} a logarithm or a curve, but not both.", column=feature.name)
    if feature.low <= 0:
        raise DataError(
            "{column} goes down to {low:g}, and only values above 0 have a logarithm. "
            "Use a curve for it instead.",
            column=feature.name,
            low=feature.low,
        )


def learn_knots(values: Array, weights: Array | None) -> Knots:
    """The ends and the thirds of the cases or, where those tie, of the different values."""
    shares = np.linspace(0, 1, CURVE_COLUMNS + 1)
    knots = quantiles(values, shares, weights)
    if not np.diff(knots).all():
        knots = quantiles(np.unique(values), shares)
    if not np.diff(knots).all():  # a fold may hold one value only
        knots = knots + shares * (abs(knots[0]) + 1)
    return tuple(knots.tolist())


def polynomial(mains: Sequence[MainTerm], degree: int, binary_powers: bool) -> list[ProductTerm]:
    """Every product of 2 to `degree` numbers. One with two values has no powers: 1² is 1."""
    numbers = [term for term in mains if term.has_powers]
    once = {j for j, term in enumerate(numbers) if term.feature.is_binary and not binary_powers}
    free = [j for j in range(len(numbers)) if j not in once]
    # Counted before they are listed, since there may be far too many.
    count = sum(comb(len(once), k) * comb(len(free) + degree - k, len(free)) for k in range(degree))
    count += comb(len(once), degree) - 1 - len(numbers)
    if count > MAX_TERMS:
        check_size(0, count + sum(term.width for term in mains))
    keys = [
        sorted(some + others)
        for size in range(2, degree + 1)
        for k in range(size + 1)
        for some in combinations(once, k)
        for others in combinations_with_replacement(free, size - k)
    ]
    keys.sort(key=lambda key: (len(key), key))
    return [ProductTerm(tuple(numbers[j] for j in key)) for key in keys]
