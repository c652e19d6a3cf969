"""The report, and the table that is copied from the page."""

import json
import subprocess
import sys
from contextvars import Context
from pathlib import Path

import numpy as np
import plotly.graph_objects as go
import pytest

from logreg_app import analyze
from logreg_app.analysis.handover.journal import journal_table
from logreg_app.report import odds_table
from logreg_app.text import language
from tests.markup import Page
from tests.tables import (
    AWKWARD,
    as_csv,
    awkward,
    clinic,
    clinic_terms,
    newton,
    wider_clinic,
    with_a_pure_level,
)

CLINIC = as_csv(clinic())
SECTIONS = ("The data", "Odds ratios", "What matters", "Checks", "Held-out quality", "Methods")


def figures(page):
    return [json.loads(given["data-figure"]) for _, given in page.tags if "data-figure" in given]


def test_the_table_and_its_forest_plot_have_the_textbooks_odds_ratios():
    html = analyze(CLINIC, per={"age": 10}).report("clinic.csv")
    page, (theta, covariance) = Page(html), newton(*clinic_terms(clinic()))
    ratio, low, high = np.exp(
        10 * (theta[1] + 1.959964 * covariance[1, 1] ** 0.5 * np.r_[0, -1, 1])
    )
    assert page.row("age, per 10")[4] == f"{ratio:.2f} ({low:.2f}–{high:.2f})"
    drawn = {
        y: x
        for trace in figures(page)[0]["data"]
        for x, y in zip(trace["x"], trace["y"], strict=True)
    }
    assert [drawn[row] for row in range(4)] == pytest.approx(np.exp(theta[1:] * [10, 1, 1, 1]))
    assert all(f"<h2>{section}</h2>" in html for section in SECTIONS)
    assert "clinic.csv" in page.text


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({}, "Wald", "Firth's penalised"),
        ({"intervals": "profile"}, "profile likelihood", "Wald"),
        ({"firth": True}, "profile penalised likelihood", "AIC"),
        ({"lam": 1, "penalty": "l1"}, "L1 penalty", "95%"),
        ({"curves": ["age"], "logs": ["weight"]}, "no single odds ratio", "interaction"),
        ({"interactions": [("ward", "age")]}, "interactions", "no single odds ratio"),
        ({"degree": 2}, "up to degree 2", "Firth's penalised"),
    ],
)
def test_it_says_only_what_is_true_of_the_fit(options, said, unsaid):
    page = Page(analyze(as_csv(wider_clinic()), "ill", **options).report())
    assert said in page.text
    assert unsaid not in page.text
    assert all(go.Figure(figure).data for figure in figures(page))


def test_without_estimates_it_gives_the_cause_and_no_table():
    columns = clinic()
    columns["bill"] = [10 + at % 7 + 90 * (ill == "yes") for at, ill in enumerate(columns["ill"])]
    page = Page(analyze(as_csv(columns), "ill").report())
    assert "without error: “bill”" in page.text
    assert not page.rows
    assert not figures(page)


def test_a_level_of_one_class_has_no_odds_ratio_but_the_rest_is_reported():
    page = Page(analyze(as_csv(with_a_pure_level(clinic()))).report())
    assert page.row("Zeta") == ["4", "4", "–", "–", "–", "–"]
    assert page.row("Specificity")


def test_too_few_cases_for_folds_are_no_reason_to_withhold_it():
    page = Page(analyze(b"x,y\n1,0\n2,0\n3,1\n4,0\n5,0\n", "y").report())
    assert page.row("x, per 1")
    assert "cross-validation" not in page.text.partition("Methods")[2]


def test_a_files_text_stays_text():
    hostile = '</title></script><img src="x" onerror="alert(1)">'
    columns = awkward()
    columns[hostile] = columns.pop("y")
    page = Page(analyze(as_csv(columns), hostile, features=list(columns)[:-1]).report(hostile))
    names = [name for name, _ in page.tags]
    assert names.count("script") == 2
    assert not {"img", "a", "link", "iframe"} & set(names)
    assert all(name in page.text for name in (*AWKWARD, hostile, "<b>a</b>"))
    assert "<a href" not in json.dumps(figures(page))


def test_it_is_written_in_the_language_in_force():
    def in_chinese():
        language.set("zh")
        return Page(analyze(CLINIC).report())

    page = Context().run(in_chinese)
    assert ("html", {"lang": "zh"}) in page.tags
    assert "几率比" in page.text
    assert " the " not in page.text


def test_it_needs_no_streamlit():
    script = "import sys, logreg_app; logreg_app.analyze(sys.stdin.buffer.read()).report()"
    command = [sys.executable, "-c", f"{script}; print('streamlit' in sys.modules)"]
    printed = subprocess.check_output(command, input=CLINIC, cwd=Path(__file__).parents[2])
    assert printed.strip() == b"False"


def test_a_copied_table_cannot_run_in_a_spreadsheet():
    columns = clinic()
    columns["=age"], columns["a\tb"] = columns.pop("age"), columns.pop("dose")
    journal = journal_table(analyze(as_csv(columns), "ill"))
    *lines, _, footnote = odds_table.as_tab_separated(journal).split("\n")
    pasted = Page(odds_table.for_office(journal))
    assert [line.split("\t")[1:] for line in lines] == [cells[1:] for cells in pasted.rows]
    assert pasted.row("'=age, per 1")
    assert footnote in pasted.text
    assert all("mso-number-format" in given["style"] for name, given in pasted.tags if name == "td")
