"""A Recipe's part of a model file: its features and its terms."""

import re
from collections.abc import Sequence
from dataclasses import asdict
from itertools import pairwise
from typing import Any

from logreg_app.design.choices import MAX_DEGREE
from logreg_app.design.chosen_terms import plain_term, polynomial
from logreg_app.design.features import CategoryFeature, Feature, NumberFeature
from logreg_app.design.recipe import Recipe
from logreg_app.design.terms.main import CurveTerm, Key, LogTerm, MainTerm
from logreg_app.design.terms.product import ProductTerm, Term
from logreg_app.design.terms.spline import CURVE_COLUMNS
from logreg_app.errors import DataError
from logreg_app.limits import MAX_TERMS
from logreg_app.reader.numerals import CURRENCY, UNIT
from logreg_app.scoring.fields import (
    damaged,
    field,
    is_entries,
    is_labels,
    is_list,
    is_name,
    is_number,
    is_text,
)


def write_recipe(recipe: Recipe) -> dict[str, Any]:
    return {
        "features": [
            {"kind": "number" if isinstance(f, NumberFeature) else "category", **asdict(f)}
            for f in recipe.features
        ],
        "terms": [term.saved() for term in recipe.term_list],
    }


def read_recipe(document: dict[str, Any], version: int) -> Recipe:
    entries = field(document, "features", lambda v: v and is_entries(v))
    features = tuple(read_feature(entry, version) for entry in entries)
    if len({feature.name for feature in features}) < len(features):
        raise damaged("features")
    terms = (read_degree if version == 1 else read_terms)(document, features)
    recipe = Recipe(features, terms)
    if not 0 < recipe.term_count <= MAX_TERMS:
        raise damaged("features")
    if any(isinstance(f, NumberFeature) and f.reach > recipe.largest_input for f in features):
        raise damaged("features")
    return recipe


def read_feature(entry: dict[str, Any], version: int) -> Feature:
    name = field(entry, "name", is_name)
    if field(entry, "kind", lambda v: v in ("number", "category")) == "number":
        low = field(entry, "low", is_number)
        high = field(entry, "high", lambda v: is_number(v) and v >= low)

        def in_range(value: Any) -> bool:
            return is_number(value) and low <= value <= high

        typical = field(entry, "typical", in_range)
        fill = field(entry, "fill", lambda v: v is None or in_range(v))
        unit = field(entry, "unit", lambda v: is_text(v) and bool(re.fullmatch(f"{UNIT}|", v)))
        is_binary = version > 1 and field(entry, "is_binary", lambda v: isinstance(v, bool))
        numbers = float(low), float(high), float(typical), fill and float(fill)
        return NumberFeature(name, *numbers, unit, is_binary, read_currencies(entry))
    levels = field(entry, "levels", is_labels)
    typical = field(entry, "typical", lambda v: v in levels)
    missing_level = field(entry, "missing_level", lambda v: v is None or v in levels)
    return CategoryFeature(name, tuple(levels), typical, missing_level)


def read_currencies(entry: dict[str, Any]) -> tuple[str, ...]:
    def is_valid(value: Any) -> bool:
        return is_labels(value) and all(map(CURRENCY.fullmatch, value))

    return tuple(field(entry, "currencies", is_valid)) if entry.get("currencies") else ()


def read_degree(document: dict[str, Any], features: Sequence[Feature]) -> tuple[Term, ...]:
    """Version 1 gives its terms as the degree of a polynomial."""
    degree = field(document, "degree", lambda v: type(v) is int and 1 <= v <= MAX_DEGREE)
    mains = [plain_term(feature) for feature in features]
    try:
        return (*mains, *polynomial(mains, degree, binary_powers=True))
    except DataError:
        raise damaged("features") from None


def read_terms(document: dict[str, Any], features: Sequence[Feature]) -> tuple[Term, ...]:
    entries = field(document, "terms", lambda v: is_entries(v) and len(v) >= len(features))
    mains = {f.name: read_main_term(entry, f) for entry, f in zip(entries, features, strict=False)}
    terms: dict[Key, Term] = {term.key: term for term in mains.values()}
    for entry in entries[len(features) :]:
        field(entry, "kind", lambda v: v == ProductTerm.kind)
        key = tuple(field(entry, "of", lambda v: is_list(v, is_name, MAX_DEGREE)))
        if key in terms or key[:-1] not in terms or key[-1] not in mains:
            raise damaged("of")
        if any(key.count(name) > 1 and not mains[name].has_powers for name in key):
            raise damaged("of")
        terms[key] = ProductTerm(tuple(mains[name] for name in key))
    return tuple(terms.values())


def read_main_term(entry: dict[str, Any], feature: Feature) -> MainTerm:
    field(entry, "of", lambda v: v == [feature.name])
    kind, plain = entry.get("kind"), plain_term(feature)
    if kind == plain.kind:
        return plain
    if isinstance(feature, NumberFeature) and kind == LogTerm.kind and feature.low > 0:
        return LogTerm(feature)
    if isinstance(feature, NumberFeature) and kind == CurveTerm.kind:
        return CurveTerm(feature, tuple(map(float, field(entry, "knots", is_knots))))
    raise damaged("kind")


def is_knots(value: Any) -> bool:
    if not (is_list(value, is_number) and len(value) == CURVE_COLUMNS + 1 and value[0] < value[-1]):
        return False
    return all(a < b for a, b in pairwise((k - value[0]) / (value[-1] - value[0]) for k in value))
