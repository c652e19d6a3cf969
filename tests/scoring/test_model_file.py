"""Saved models and the downloaded script."""

import ast
import contextlib
import json
import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import DataError, FileFormat, analyze, load_model, save_model
from logreg_app.analysis.script import python_script
from logreg_app.reader.table import Table
from tests.tables import as_csv, awkward, clinic

STORED = Path(__file__).parent / "fixtures" / "model-v1.json"
NEW_ROWS = b"age,ward\n40,west\nNA,\n"


@pytest.mark.parametrize(
    ("columns", "options"),
    [
        (clinic(), {}),
        (clinic() | {"ward": ["", "(Missing)", "b"] * 100}, {"missing": "fill", "degree": 3}),
        (clinic(), {"target": "ward", "positive": ["East"], "lam": 1, "penalty": "l1"}),
        (awkward(), {"degree": 2, "lam": 1}),
    ],
)
def test_a_reloaded_model_gives_the_very_same_predictions(columns, options, tmp_path):
    data = as_csv(columns)
    analysis = analyze(data, **options)
    (tmp_path / "model.json").write_bytes(save_model(analysis.model))
    model = load_model(tmp_path / "model.json")
    pd.testing.assert_frame_equal(model.predict(data), analysis.predict(data), check_exact=True)
    assert save_model(model) == save_model(analysis.model)


def test_a_stored_version_1_file_still_loads():
    z = [-3 + 0.08 * 40 + 1.25 - 0.0005 * 40**2, -3 + 0.08 * 50 - 0.75 - 0.0005 * 50**2]
    expected = [1 / (1 + math.exp(-value)) for value in z]
    assert load_model(STORED).predict(NEW_ROWS)["probability"].tolist() == pytest.approx(expected)


def changed(path, value):
    document = json.loads(STORED.read_bytes())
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
        (changed(["negative"], ["Yes"]), "“negative”"),
        (changed(["target"], "\ud800"), "“target”"),
        (changed(["coefficients", "age"], math.nan), "“coefficients”"),
        (changed(["coefficients", "age"], 10**400), "“coefficients”"),
        (changed(["coefficients", "height"], 1), "“coefficients”"),
        (changed(["features", 0, "low"], "1"), "“low”"),
        (changed(["features", 0, "unit"], "(a*)*"), "“unit”"),
        (changed(["features", 0, "high"], 1e100), "“features”"),
        (changed(["features", 1, "levels"], ["East", "east"]), "“levels”"),
        (changed(["features", 1, "name"], "age"), "“features”"),
        (changed(["features"], [number(f"x{j}") for j in range(900)]), "“features”"),
        (changed(["unnamed_columns"], ["x1"]), "“unnamed_columns”"),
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


@pytest.mark.parametrize("path", paths(json.loads(STORED.read_bytes())), ids=str)
def test_any_damage_gives_an_error_or_a_usable_model(path):
    for value in None, True, -1, 0, 1e308, "", "x", [], [[]], ["a", 1], {}, {"a": []}:
        with contextlib.suppress(DataError):
            probability = load_model(changed(path, value)).predict(NEW_ROWS)["probability"]
            assert probability.dropna().between(0, 1).all()


@given(st.lists(st.text(min_size=1), min_size=2, max_size=2, unique=True), st.text())
def test_any_name_stays_a_string_in_the_script(names, file_name):
    arrays = np.array([1.0, 2, 3, 4]), np.array([0, 1, 0, 1])
    analysis = analyze(
        Table.from_arrays(dict(zip(names, arrays, strict=True))), names[1], 1, names[:1]
    )
    tree = ast.parse(python_script(analysis, file_name))
    constants = {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert {*names, file_name} <= constants


@pytest.mark.parametrize(
    "options",
    [
        {"references": {"<a href=x>": "c`d"}, "missing": "fill"},
        {"degree": 2, "lam": 0.5, "penalty": "l1", "standardise": False},
    ],
)
def test_the_script_prints_the_same_numbers(options, tmp_path):
    name, file_format = "it's {my} data.csv", FileFormat(separator=";", header_row=2)
    (tmp_path / name).write_bytes(b"a;b;c;d;e;f;g;h;i\n" + as_csv(awkward(), ";"))
    analysis = analyze(tmp_path / name, file_format=file_format, **options)
    script = python_script(analysis, name, folds=3, seed=7, threshold=0.4)
    (tmp_path / "analysis.py").write_bytes(script.encode())
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2]), "PYTHONUTF8": "1"}
    run = [sys.executable, "analysis.py"]
    output = subprocess.check_output(run, cwd=tmp_path, env=environment, encoding="utf-8")

    *rows, held_out = output.splitlines()[5:]
    estimates = analysis.coefficients["estimate"]
    for row, (term, estimate) in zip(rows, estimates.items(), strict=True):
        assert row.startswith(term)
        assert float(row[len(term) :].split()[0]) == pytest.approx(estimate, rel=1e-6)
    expected = analysis.cross_validate(3, 7).summary(0.4)
    assert ast.literal_eval(held_out.removeprefix("Held out: ")) == pytest.approx(expected)
