"""Saved models."""

import contextlib
import copy
import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from logreg_app import DataError, analyze, load_model, save_model
from logreg_app.analysis.result import fit_design
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import prepare
from logreg_app.reader.read import read_table
from tests.tables import as_csv, awkward, clinic, wider_clinic, with_a_pure_level

FIXTURES = Path(__file__).parent / "fixtures"
STORED = FIXTURES / "model-v1.json"
NEW_ROWS = b"age,ward,weight,smokes\n40,west,70,1\nNA,,60,0\n50,Zeta,80,1\n"
EVERY_TERM = {"curves": ["age"], "logs": ["weight"], "interactions": [("ward", "smokes")]}


def every_field():
    options = {"values": {"age": {"999": None}}, "readings": {"weight": ["any unit"]}}
    features = ["age", "ward", "weight", "smokes"]
    analysis = analyze(
        as_csv(with_a_pure_level(wider_clinic())), "ill", None, features, **options, **EVERY_TERM
    )
    return json.loads(save_model(analysis.model))


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (clinic(), {}),
        (clinic() | {"ward": ["", "(Missing)", "b"] * 100}, {"missing": "fill", "degree": 3}),
        (clinic(), {"target": "ward", "positive": ["East"], "lam": 1, "penalty": "l1"}),
        (awkward(), {"degree": 2, "lam": 1}),
        (wider_clinic(), EVERY_TERM | {"degree": 2}),
        (with_a_pure_level(wider_clinic()), EVERY_TERM),
    ],
)
def test_a_reloaded_model_gives_the_very_same_predictions(columns, options, tmp_path):
    data = as_csv(columns)
    analysis = analyze(data, **options)
    (tmp_path / "model.json").write_bytes(save_model(analysis.model))
    model = load_model(tmp_path / "model.json")
    pd.testing.assert_frame_equal(model.predict(data), analysis.predict(data), check_exact=True)
    assert save_model(model) == save_model(analysis.model)
    np.testing.assert_equal(*(m.explain(m.typical_case)[:4] for m in (model, analysis.model)))


def test_the_threshold_and_the_readings_are_kept():
    columns = clinic()
    columns["age"][:3] = [999] * 3
    analysis = analyze(as_csv(columns), values={"age": {"999": None}})
    model = load_model(save_model(analysis.model, threshold=0.2))
    scored = model.predict(as_csv(columns))
    assert list(scored["note"][:4]) == ["“age” is missing."] * 3 + [""]
    assert list(scored["predicted_class"] == "yes") == list(scored["probability"] >= 0.2)
    at_half = model.predict(as_csv(columns), threshold=0.5)
    assert list(at_half["predicted_class"] == "yes") == list(scored["probability"] >= 0.5)


def test_a_released_model_keeps_its_numbers_and_its_powers_of_a_binary_column():
    """The file and its probabilities were written by release 0.1.0, from clinic.csv."""
    expected = json.loads((FIXTURES / "released-v1-probabilities.json").read_bytes())
    model = load_model(FIXTURES / "released-v1.json")
    assert "smokes^3" in model.recipe.terms
    features = tuple(model.recipe.input_spans)
    choices = Choices("ill", None, features, missing="fill", degree=3, lam=1, binary_powers=True)
    from_link = fit_design(prepare(read_table(FIXTURES / "clinic.csv"), choices), choices)
    for each in model, load_model(save_model(model)), from_link:
        found = each.predict(FIXTURES / "clinic.csv")["probability"][: len(expected)]
        np.testing.assert_allclose(found, expected, rtol=1e-7 if each is from_link else 1e-13)


def test_the_largest_model_is_saved_without_its_intervals():
    random = np.random.default_rng(0)
    columns = {"g": [f"g{j % 210}" for j in range(4200)], "y": np.arange(4200) // 210 % 2}
    model = analyze(as_csv(columns | {"x": random.normal(size=4200)}), "y", 1, ["g", "x"]).model
    assert np.isfinite(model.explain(model.typical_case).lower)
    assert np.isnan(load_model(save_model(model)).explain(model.typical_case).lower)


def test_a_model_that_could_not_be_loaded_is_not_saved():
    model = replace(analyze(as_csv(clinic())).model, values=(("age", "x" * 2**21, None),))
    with pytest.raises(DataError, match="too much to load again"):
        save_model(model)


def test_a_stored_version_1_file_still_loads():
    z = [-3 + 0.08 * 40 + 1.25 - 0.0005 * 40**2, -3 + 0.08 * 50 - 0.75 - 0.0005 * 50**2]
    expected = [1 / (1 + math.exp(-value)) for value in z]
    assert load_model(STORED).predict(NEW_ROWS)["probability"][:2].tolist() == pytest.approx(
        expected
    )


DOCUMENTS = {1: json.loads(STORED.read_bytes()), 2: every_field()}


def changed(path, value, version=1):
    document = copy.deepcopy(DOCUMENTS[version])
    parent = document
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return json.dumps(document).encode()


def number(name):
    return {"kind": "number", "name": name, "low": 0, "high": 1, "typical": 0, "fill": None} | {
        "unit": ""
    }


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not valid JSON"),
        (STORED.read_bytes()[:200], "cut short"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * 5_000_000, "too large"),
        (b"[1]", "not a model saved by"),
        (changed(["version"], 3), "version 3"),
        (changed(["degree"], 10**9), "“degree”"),
        (changed(["negative"], ["yes"]), "“negative”"),
        (changed(["target"], "\ud800"), "“target”"),
        (changed(["coefficients", "age"], math.nan), "“coefficients”"),
        (changed(["coefficients", "age"], 10**400), "“coefficients”"),
        (changed(["coefficients", "height"], 1), "“coefficients”"),
        (changed(["features", 0, "low"], "1"), "“low”"),
        (changed(["features", 0, "unit"], "(a*)*"), "“unit”"),
        (changed(["features", 0, "high"], 1e100), "“features”"),
        (changed(["features", 1, "levels"], ["East", "East"]), "“levels”"),
        (changed(["features", 1, "name"], "age"), "“features”"),
        (changed(["features"], [number(f"x{j}") for j in range(900)]), "“features”"),
        (changed(["unnamed_columns"], ["x1"]), "“unnamed_columns”"),
        (changed(["threshold"], 1.5, 2), "“threshold”"),
        (changed(["terms", 0, "knots"], [1, 2, 2, 3], 2), "“knots”"),
        (changed(["terms", 1, "kind"], "log", 2), "“kind”"),
        (changed(["terms", 4, "of"], ["ward", "ward"], 2), "“of”"),
        (changed(["terms", 4, "of"], ["ward", "height"], 2), "“of”"),
        (changed(["covariance_root", "intercept"], [1], 2), "“covariance_root”"),
        (changed(["undetermined", 0, "change"], {"height": 1}, 2), "“change”"),
        ("no such file.json", "cannot be opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_file_gets_a_clear_error(data, cause):
    with pytest.raises(DataError, match=cause):
        load_model(data)


def paths(value, path=()):
    keys = (
        value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    )
    return [found for key in keys for found in [(*path, key), *paths(value[key], (*path, key))]]


@pytest.mark.parametrize(
    ("version", "path"),
    [
        (version, path)
        for version, document in DOCUMENTS.items()
        for path in paths(document)
        if path[0] != "covariance_root" or path[1:] in [(), ("intercept",), ("intercept", 0)]
    ],
    ids=str,
)
def test_any_damage_gives_an_error_or_a_usable_model(version, path):
    for value in None, True, -1, 0, 1e308, "", "x", [], [[]], ["a", 1], {}, {"a": []}:
        with contextlib.suppress(DataError):
            model = load_model(changed(path, value, version))
            assert model.predict(NEW_ROWS)["probability"].dropna().between(0, 1).all()
            assert not model.explain(model.typical_case).lower > 1
