"""A feature that fixes another's level: no estimate may pass for what it is not."""

from dataclasses import replace

import numpy as np
import pytest

from logreg_app import analyze, load_model, save_model
from logreg_app.analysis import findings
from logreg_app.analysis.handover.journal import journal_table
from logreg_app.analysis.handover.methods import methods
from logreg_app.analysis.result import fit_design
from logreg_app.design.prepare import prepare
from tests.tables import as_csv, clinic

# Odds: 4 on the placebo, 1 on the low dose and 1/2 on the high one.
TRIAL = (
    b"active,arm,y,n\nno,placebo,1,80\nno,placebo,0,20\nyes,low,1,50\nyes,low,0,50\n"
    b"yes,high,1,30\nyes,high,0,60\n"
)


def trial():
    return analyze(TRIAL, "y", 1, ["active", "arm"], count="n", references={"arm": "placebo"})


def adjusted(analysis):
    return {row.label: row.adjusted for row in journal_table(analysis).rows}


def test_a_level_that_is_not_measured_from_its_reference_has_no_odds_ratio():
    analysis = trial()
    assert (adjusted(analysis)["high"], adjusted(analysis)["low"]) == ("–", "–")
    for sentences in analysis.notes, methods(analysis), journal_table(analysis).footnotes:
        text = " ".join(map(str, sentences))
        assert "“arm=high” cannot be compared with the reference" in text
        assert "cannot tell “active=yes” apart from “arm=low”" in text
    overlap = analysis.checks[0]
    assert (overlap.verdict, overlap.undermines) == ("found", True)

    choices = replace(analysis.choices, **overlap.cure.changes)
    cured = fit_design(prepare(analysis.design.table, choices), choices)
    assert adjusted(cured)["low"] == "1 (reference)"
    assert adjusted(cured)["high"].startswith("0.50 (")
    assert not cured.checks[0].undermines


def test_a_case_that_breaks_a_redundancy_is_noted_and_has_no_interval():
    model = load_model(save_model(trial().model))
    usual, odd = (model.explain({"active": active, "arm": "low"}) for active in ("yes", "no"))
    assert (usual.probability, usual.notes) == (pytest.approx(0.5), ())
    assert "always went together" in str(odd.notes[0])
    assert np.isnan(odd.lower)
    notes = model.predict(b"active,arm\nyes,low\nno,low\nno,placebo\n")["note"]
    assert list(notes.str.contains("always went together")) == [False, True, False]


def test_no_example_is_read_from_a_feature_that_overlaps():
    columns = clinic()
    columns["born"] = [2020 - age - j % 2 for j, age in enumerate(columns["age"])]
    analysis = analyze(as_csv(columns), "ill")
    readable = findings.readable(analysis, list(range(1, len(analysis.terms))))
    assert [analysis.terms[j] for j in readable] == ["dose", "ward=North", "ward=West"]
    assert findings.readable(trial(), [1, 2]) == []
