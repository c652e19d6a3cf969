"""The journal's table, the methods paragraph, and the scripts, which are run."""

import ast
import math
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import analyze
from logreg_app.analysis.handover import scripts
from logreg_app.analysis.handover.journal import journal_table
from logreg_app.analysis.handover.methods import methods
from logreg_app.analysis.wording import interval_text, p_text, ratio_text
from logreg_app.reader.table import Table
from tests.tables import as_csv, awkward, clinic, wider_clinic

DATA = as_csv(wider_clinic())


def test_a_two_by_two_table_as_woolf_would_give_it():
    counts = b"g,y,n\na,1,10\na,0,40\nb,1,30\nb,0,20\n"
    reach = math.exp(1.959964 * math.sqrt(1 / 10 + 1 / 40 + 1 / 30 + 1 / 20))
    ratio = f"6.00 ({6 / reach:.2f}–{6 * reach:.2f})"
    assert [row[:7] for row in journal_table(analyze(counts, "y", count="n")).rows] == [
        ("g", "", "", "", "", "", ""),
        ("a", "50", "10", "1 (reference)", "", "1 (reference)", ""),
        ("b", "50", "30", ratio, "<0.001", ratio, "<0.001"),
    ]


def test_each_kind_of_term_has_its_rows():
    options = {"curves": ["dose"], "logs": ["weight"], "interactions": [("age", "smokes")]}
    analysis = analyze(DATA, per={"age": 10}, **options)
    table = journal_table(analysis)
    rows = {row.label: row for row in table.rows}
    assert list(rows) == [
        *("log(weight), per 1", "smokes", "0", "1", "age, per 10", "dose"),
        *("ward", "East", "North", "West", "age × smokes, per 10"),
    ]
    age = rows["age, per 10"]
    assert age.adjusted.startswith(f"{np.exp(10 * analysis.fit.theta[age.entry]):.2f} (")
    alone = analyze(DATA, features=["age"]).fit.theta[1]
    assert age.crude.startswith(f"{np.exp(10 * alone):.2f} (")
    assert rows["dose"][5:7] == ("curve", "<0.001")
    assert len(table.footnotes) == 4


def test_numbers_are_written_as_in_journals():
    assert [p_text(p) for p in (0.0361, 0.00099, 1, math.nan)] == ["0.036", "<0.001", ">0.999", "–"]
    ratios = 2.234, 0.0891, 1.00226, 0.99997, 2577.9, 3e9, 0, math.inf
    written = ["2.23", "0.089", "1.002", "0.99997", "2,578", "3e+09", "0", "∞"]
    assert list(map(ratio_text, ratios)) == written
    assert interval_text(0.9996, 0.858, 1.164) == "1.00 (0.86–1.16)"
    assert interval_text(1.00226, 1.00012, 1.00442) == "1.002 (1.000–1.004)"


PHRASES = "maximum likelihood|Wald|Firth|profile|L1|standardised|excluded|median|spline|×|degree"


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({}, "maximum likelihood|Wald|excluded"),
        ({"firth": True, "missing": "fill"}, "Firth|profile|median"),
        ({"lam": 1, "penalty": "l1", "degree": 2}, "L1|standardised|excluded|degree"),
        (
            {"curves": ["age"], "interactions": [("age", "dose")], "intervals": "profile"},
            "maximum likelihood|profile|excluded|spline|×",
        ),
    ],
)
def test_the_methods_say_what_was_done_and_no_more(options, said):
    columns = clinic()
    columns["age"][0] = ""
    paragraph = " ".join(map(str, methods(analyze(as_csv(columns), **options))))
    assert {phrase for phrase in PHRASES.split("|") if phrase in paragraph} == set(said.split("|"))


def test_the_methods_name_every_predictor():
    columns = dict(enumerate(np.random.default_rng(0).normal(size=(30, 200))))
    table = Table.from_arrays({f"v{j}": v for j, v in columns.items()} | {"y": np.arange(200) % 2})
    paragraph = " ".join(map(str, methods(analyze(table, "y"))))
    assert all(f"“v{j}”" in paragraph for j in columns)


@given(st.lists(st.text(min_size=1), min_size=2, max_size=2, unique=True))
def test_any_name_stays_a_string_in_the_scripts(names):
    arrays = np.array([1.0, 2, 3, 4]), np.array([0, 1, 0, 1])
    table = Table.from_arrays(dict(zip(names, arrays, strict=True)))
    analysis = analyze(table, names[1], 1, names[:1])
    tree = ast.parse(scripts.python_script(analysis))
    assert names[0] in {node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    assert scripts.r_script(analysis).isascii()


def hostile():
    columns = awkward() | {"cases": [1, 2, 3, 5] * 50, "function": [7] * 200}
    columns["outcome"] = ['"); stop("ran', "=1+1", "男\\", "None", "007"] * 40
    return analyze(
        as_csv(columns),
        "y",
        features=set(columns) - {"y", "cases"},
        count="cases",
        intervals="profile",
        interactions=[("outcome", "年龄")],
    )


def with_every_term():
    columns = wider_clinic()
    columns["age"][::10] = [""] * 30
    terms = {"curves": ["age"], "logs": ["weight"], "interactions": [("ward", "age")]}
    return analyze(as_csv(columns), missing="fill", degree=2, references={"ward": "West"}, **terms)


def trials(**options):
    data = b"x,twice,g,dead,n\n1,2,a,0,9\n2,4,b,0,8\n3,6,a,3,9\n4,8,b,7,9\n5,10,c,6,6\n"
    return analyze(data, "dead", features=["x", "twice", "g"], trials="n", **options)


FITS = {
    "hostile": hostile,
    "terms": with_every_term,
    "firth": lambda: trials(firth=True),
    "l2": lambda: trials(lam=0.5, standardise=False),
    "l1": lambda: analyze(DATA, lam=8, penalty="l1"),
}


@pytest.mark.parametrize("language", ["py", "R"])
@pytest.mark.parametrize("name", FITS)
def test_a_script_prints_our_numbers_with_nothing_of_ours(name, language, tmp_path):
    if language == "py":
        pytest.importorskip("statsmodels")
    elif not shutil.which("Rscript"):
        pytest.skip("R is not installed")
    analysis = FITS[name]()
    write = scripts.python_script if language == "py" else scripts.r_script
    (tmp_path / f"analysis.{language}").write_bytes(write(analysis).encode())
    (tmp_path / scripts.ROWS_FILE).write_bytes(scripts.rows_as_used(analysis))
    program = [sys.executable, "-I", "-Xutf8"] if language == "py" else ["Rscript"]
    output = subprocess.check_output(
        [*program, f"analysis.{language}"], cwd=tmp_path, encoding="utf-8"
    )
    columns = ["estimate", "std_error"] if analysis.has_inference else ["estimate"]
    expected = analysis.coefficients[columns].dropna()
    width = 2 if analysis.choices.lam else 3 if analysis.choices.firth else 6 + (language == "R")
    printed = [line.split()[-width:][: len(columns)] for line in output.splitlines()[2:]]
    # R orders a product's columns in its own way.
    found = np.sort(np.array(printed, dtype=float), axis=0)
    np.testing.assert_allclose(found, np.sort(expected, axis=0), rtol=1e-5, atol=1e-8)
