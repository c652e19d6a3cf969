"""The manual's examples run, and its tables are complete."""

import doctest
import re
from pathlib import Path

import pytest

from logreg import sigmoid
from logreg_app import load_model
from logreg_app.settings.schema import VALUE_TYPES

ROOT = Path(__file__).parents[1]


def manual(page):
    return (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8")


def test_the_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT)
    options = {"encoding": "utf-8", "optionflags": doctest.NORMALIZE_WHITESPACE}
    failed, attempted = doctest.testfile("docs/python-api.md", module_relative=False, **options)
    assert attempted
    assert not failed


def test_the_example_model_predicts_as_described():
    model = load_model(re.search(r"```json(.*?)```", manual("model-format"), re.S)[1].encode())
    expected = sigmoid(-3 + 0.08 * 40 + 1.25 - 0.0005 * 40**2)
    assert model.predict(b"age,ward\n40,West\n")["probability"][0] == pytest.approx(expected)


def test_every_link_parameter_is_described():
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", manual("link-format"), re.M))
    assert set(re.findall(r"`(\w+)`", first_cells)) == set(VALUE_TYPES)
