"""A model as versioned JSON. A file is data from a stranger, so every field is checked."""

import json
import re
from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from logreg_app.design.choices import MAX_DEGREE
from logreg_app.design.features import CategoryFeature, Feature, NumberFeature
from logreg_app.design.recipe import INTERCEPT, LARGEST_TERM, Recipe
from logreg_app.errors import DataError
from logreg_app.limits import MAX_NAME, MAX_TERMS
from logreg_app.reader.numerals import UNIT
from logreg_app.reader.table import label_key
from logreg_app.scoring.model import Model

FORMAT = "logreg-explorer-model"
VERSION = 1
MAX_MODEL_MB = 2


def save_model(model: Model) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "target": model.target,
        "positive": model.positive,
        "negative": model.negative,
        "features": [
            {"kind": "number" if isinstance(f, NumberFeature) else "category", **asdict(f)}
            for f in model.recipe.features
        ],
        "degree": model.recipe.degree,
        "coefficients": dict(
            zip((INTERCEPT, *model.recipe.terms), model.theta.tolist(), strict=True)
        ),
        "unnamed_columns": model.unnamed_columns,
    }
    return json.dumps(document, indent=2, ensure_ascii=False).encode() + b"\n"


def load_model(source: bytes | str | Path) -> Model:
    """The model in a file written by `save_model`, given as its path or its bytes."""
    document = read_document(source)
    target = field(document, "target", is_name)
    positive = field(document, "positive", is_labels)
    negative = field(document, "negative", lambda v: is_labels(v) and is_labels(positive + v))
    entries = field(document, "features", lambda v: is_list(v, lambda e: isinstance(e, dict)))
    features = tuple(map(read_feature, entries))
    names = [target, *(feature.name for feature in features)]
    degree = field(document, "degree", lambda v: type(v) is int and 1 <= v <= MAX_DEGREE)
    recipe = Recipe(features, degree)
    if len(set(names)) < len(names) or not 0 < recipe.term_count <= MAX_TERMS:
        raise damaged("features")
    if any(isinstance(f, NumberFeature) and f.reach > recipe.largest_input for f in features):
        raise damaged("features")
    unnamed = field(
        document, "unnamed_columns", lambda v: v == [] or (is_names(v) and set(names) <= set(v))
    )
    terms = (INTERCEPT, *recipe.terms)
    coefficients = field(
        document,
        "coefficients",
        lambda v: isinstance(v, dict) and set(v) == set(terms) and all(map(is_number, v.values())),
    )
    theta = np.array([coefficients[term] for term in terms], dtype=float)
    return Model(recipe, theta, target, tuple(positive), tuple(negative), tuple(unnamed))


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


def read_feature(entry: dict[str, Any]) -> Feature:
    name = field(entry, "name", is_name)
    if field(entry, "kind", lambda v: v in ("number", "category")) == "number":
        low = field(entry, "low", is_number)
        high = field(entry, "high", lambda v: is_number(v) and v >= low)

        def in_range(value: Any) -> bool:
            return is_number(value) and low <= value <= high

        typical = field(entry, "typical", in_range)
        fill = field(entry, "fill", lambda v: v is None or in_range(v))
        unit = field(entry, "unit", lambda v: is_text(v) and bool(re.fullmatch(f"{UNIT}|", v)))
        fill = fill and float(fill)
        return NumberFeature(name, float(low), float(high), float(typical), fill, unit)
    levels = field(entry, "levels", is_labels)
    typical = field(entry, "typical", lambda v: v in levels)
    missing_level = field(entry, "missing_level", lambda v: v is None or v in levels)
    return CategoryFeature(name, tuple(levels), typical, missing_level)


def field(entry: dict[str, Any], key: str, is_valid: Callable[[Any], bool]) -> Any:
    if key not in entry or not is_valid(entry[key]):
        raise damaged(key)
    return entry[key]


def damaged(key: str) -> DataError:
    return DataError(
        "The model file is damaged: its field {field} is missing or wrong. "
        "Download the model again.",
        field=key,
    )


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= LARGEST_TERM  # false for NaN


def is_text(value: Any) -> bool:
    # JSON can spell half of a surrogate pair, which no encoding can write out again.
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def is_name(value: Any) -> bool:
    return is_text(value) and len(value) <= MAX_NAME


def is_list(value: Any, is_item: Callable[[Any], bool], most: int = MAX_TERMS + 1) -> bool:
    return isinstance(value, list) and 0 < len(value) <= most and all(map(is_item, value))


def is_names(value: Any) -> bool:
    return is_list(value, is_name, most=100_000) and len(set(value)) == len(value)


def is_labels(value: Any) -> bool:
    return is_list(value, is_text) and len(set(map(label_key, value))) == len(value)
