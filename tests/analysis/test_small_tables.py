"""Tiny tables are full of ties, gaps and separation. None may raise anything but DataError."""

import contextlib

import numpy as np
import pytest

from logreg_app import DataError, analyze, load_model, save_model
from logreg_app.analysis import findings
from logreg_app.analysis.estimates.steps import suggested_steps
from logreg_app.analysis.handover import journal, methods, scripts
from tests.tables import as_csv

OPTIONS = {
    "logs": ["a"],
    "curves": ["b"],
    "interactions": [("g", "a"), ("s", "g")],
    "degree": 2,
    "missing": "fill",
    "intervals": "profile",
    "count": "n",
}


def tiny_table(random):
    rows = random.integers(4, 30)
    columns = {
        "a": random.integers(1, random.integers(2, 9), rows) * 10.0 ** random.integers(-3, 7),
        "b": random.normal(size=rows).round(1),
        "g": random.choice(list("pqrt")[: random.integers(1, 5)], rows),
        "s": random.random(rows) < random.random(),
        "n": random.integers(0, 9, rows),
        "y": random.integers(0, 2, rows),
    }
    for name in "bg":
        columns[name] = np.where(random.random(rows) < 0.1, "", columns[name].astype(str))
    return as_csv(columns | {"s": columns["s"].astype(int)})


def everything(analysis, plain):
    yield lambda: (repr(analysis), analysis.tests, analysis.vif, analysis.influence)
    yield lambda: [str(check.sentence) for check in analysis.checks]
    yield lambda: (journal.journal_table(analysis), suggested_steps(analysis.design))
    yield lambda: [*methods.methods(analysis), *findings.cures(analysis)]
    yield lambda: (scripts.python_script(analysis), scripts.r_script(analysis))
    yield lambda: [analysis.effect(*pair).table for pair in ("a", "b", "ga", "sg")]
    yield lambda: analysis.cross_validate().summary()
    yield lambda: analysis.compare(plain())


@pytest.mark.parametrize("seed", range(40))
def test_each_part_gives_an_answer_or_a_reason(seed):
    random = np.random.default_rng(seed)
    data = tiny_table(random)
    options = {name: value for name, value in OPTIONS.items() if random.random() < 0.35}
    options |= [{}, {}, {"firth": True}, {"lam": 1}][seed % 4]
    try:
        analysis = analyze(data, "y", 1, list("abgs"), **options)
    except DataError:
        return
    for part in everything(
        analysis, lambda: analyze(data, "y", 1, "a", count=options.get("count"))
    ):
        with contextlib.suppress(DataError):
            part()
    if analysis.can_predict:
        scored = load_model(save_model(analysis.model)).predict(data)["probability"]
        apart = analysis.fit.separated_rows
        expected = np.where(
            False if apart is None else apart, np.nan, analysis.training.probabilities
        )
        np.testing.assert_allclose(scored[analysis.design.rows], expected)
