"""A model as versioned JSON. A file is data from a stranger, so every field is checked."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from logreg.checks import Array
from logreg_app.design.recipe import INTERCEPT
from logreg_app.errors import DataError
from logreg_app.reader.readings import check_rules
from logreg_app.scoring.fields import (
    damaged,
    field,
    is_entries,
    is_labels,
    is_list,
    is_name,
    is_names,
    is_number,
    is_text,
)
from logreg_app.scoring.model import Direction, Model
from logreg_app.scoring.recipe_file import read_recipe, write_recipe

FORMAT = "logreg-explorer-model"
VERSION = 2
MAX_MODEL_MB = 2
MOST_TERMS_WITH_INTERVALS = 200  # the root of the covariance grows as their square


def save_model(model: Model, threshold: float | None = None) -> bytes:
    """The model as JSON, with this threshold in place of its own if one is given."""
    terms = (INTERCEPT, *model.recipe.terms)

    def by_term(values: Array) -> dict[str, Any]:
        return dict(zip(terms, values.tolist(), strict=True))

    def written(direction: Direction) -> dict[str, Any]:
        change = {term: value for term, value in by_term(direction.change).items() if value}
        return {"tolerance": direction.tolerance, "change": change}

    root = model.root if model.recipe.term_count <= MOST_TERMS_WITH_INTERVALS else None
    document = {
        "format": FORMAT,
        "version": VERSION,
        "target": model.target,
        "positive": model.positive,
        "negative": model.negative,
        "threshold": model.threshold_or(threshold),
        "count": model.count,
        "values": [dict(zip(("column", "cell", "read_as"), v, strict=True)) for v in model.values],
        "readings": [{"column": column, "rule": rule} for column, rule in model.readings],
        **write_recipe(model.recipe),
        "coefficients": by_term(model.theta),
        "unnamed_columns": model.unnamed_columns,
        "undetermined": list(map(written, model.undetermined)),
        "redundant": list(map(written, model.redundant)),
        "covariance_root": None if root is None else by_term(root),
    }
    content = json.dumps(document, indent=2, ensure_ascii=False).encode() + b"\n"
    if len(content) > MAX_MODEL_MB * 2**20:
        raise DataError(
            "This model would take over {most} MB, too much to load again. Use fewer terms, or "
            "shorter names and levels.",
            most=MAX_MODEL_MB,
        )
    return content


def load_model(source: bytes | str | Path) -> Model:
    """The model in a file written by `save_model`, given as its path or its bytes."""
    document = read_document(source)
    version = document["version"]
    if version == 1:
        document |= {"threshold": 0.5, "count": None, "covariance_root": None}
        document |= {"values": [], "readings": [], "undetermined": [], "redundant": []}
    target = field(document, "target", is_name)
    positive = field(document, "positive", is_labels)
    negative = field(document, "negative", lambda v: is_labels(v) and is_labels(positive + v))
    recipe = read_recipe(document, version)
    names = {target, *(feature.name for feature in recipe.features)}
    if len(names) == len(recipe.features):
        raise damaged("features")
    unnamed = field(
        document, "unnamed_columns", lambda v: v == [] or (is_names(v) and names <= set(v))
    )
    terms = (INTERCEPT, *recipe.terms)
    theta = field(document, "coefficients", lambda v: is_by_term(v, terms) and len(v) == len(terms))
    root = field(document, "covariance_root", lambda v: v is None or is_matrix(v, terms))
    values = field(document, "values", lambda v: is_entries(v, most=100_000))
    readings = field(document, "readings", lambda v: is_entries(v, most=100_000))
    return Model(
        recipe,
        np.array([theta[term] for term in terms], dtype=float),
        target,
        tuple(positive),
        tuple(negative),
        tuple(unnamed),
        threshold=float(field(document, "threshold", lambda v: is_number(v) and 0 <= v <= 1)),
        count=field(document, "count", lambda v: v is None or (is_name(v) and v not in names)),
        values=tuple(map(read_value, values)),
        readings=tuple(map(read_rule, readings)),
        undetermined=tuple(
            read_direction(e, terms) for e in field(document, "undetermined", is_entries)
        ),
        redundant=tuple(read_direction(e, terms) for e in field(document, "redundant", is_entries)),
        root=root and np.array([root[term] for term in terms], dtype=float),
    )


def read_document(source: bytes | str | Path) -> dict[str, Any]:
    limit = MAX_MODEL_MB * 2**20
    if not isinstance(source, bytes):
        try:
            with open(source, "rb") as file:
                source = file.read(limit + 1)
        except OSError:
            raise DataError("The model file {path} cannot be opened.", path=str(source)) from None
    if len(source) > limit:
        raise DataError("This is too large to be a model file: over {most} MB.", most=MAX_MODEL_MB)
    try:
        document = json.loads(source)
    except (ValueError, RecursionError):
        raise DataError(
            "This is not a model file, or it was cut short: it is not valid JSON. "
            "Download the model again."
        ) from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise DataError("This JSON file is not a model saved by Logistic Regression Explorer.")
    version = field(document, "version", lambda v: type(v) is int and 1 <= v < 10**6)
    if version > VERSION:
        raise DataError(
            "This model file has version {version}, and this app reads up to version {known}. "
            "Update the app.",
            version=version,
            known=VERSION,
        )
    return document


def read_value(entry: dict[str, Any]) -> tuple[str, str, str | None]:
    read_as = field(entry, "read_as", lambda v: v is None or is_text(v))
    return field(entry, "column", is_name), field(entry, "cell", is_text), read_as


def read_rule(entry: dict[str, Any]) -> tuple[str, str]:
    rule = field(entry, "rule", is_text)
    check_rules([rule])
    return field(entry, "column", is_name), rule


def read_direction(entry: dict[str, Any], terms: Sequence[str]) -> Direction:
    change = field(entry, "change", lambda v: is_by_term(v, terms))
    tolerance = field(entry, "tolerance", lambda v: is_number(v) and v >= 0)
    return Direction(np.array([change.get(term, 0) for term in terms], float), float(tolerance))


def is_by_term(value: Any, terms: Sequence[str]) -> bool:
    is_known = isinstance(value, dict) and set(value) <= set(terms)
    return is_known and all(map(is_number, value.values()))


def is_matrix(value: Any, terms: Sequence[str]) -> bool:
    return (
        isinstance(value, dict)
        and set(value) == set(terms)
        and all(is_list(row, is_number) for row in value.values())
        and len(set(map(len, value.values()))) == 1
    )
