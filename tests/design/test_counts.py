"""Counted tables: their rows, and how they are recognised."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import DataError, analyze
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import prepare
from logreg_app.reader.read import read_table
from tests.design.cases import question_of
from tests.tables import as_csv, clinic, newton

GROUPS = {"sex": "mmmmffff", "ward": "aabbaabb", "status": ["stayed", "left"] * 4}
COUNTS = [30, 12, 25, 9, 41, 7, 18, 20]
DOSES = {"dose": [0.5, 1, 2, 4, 8], "dead": [1, 4, 9, 13, 19]}


@given(st.lists(st.tuples(st.sampled_from(["", 1, 2, 7]), *[st.sampled_from(["", 0, 1, 5])] * 2)))
def test_events_give_the_cases_of_the_long_table(rows):
    rows = [(0, 1, 2), (3, 2, 1), *rows]
    x, yes, no = zip(*rows, strict=True)
    table = read_table(as_csv({"id": range(len(rows)), "x": x, "yes": yes, "no": no}))
    design = prepare(table, Choices("yes", features=("x",), non_events="no"))
    complete = [row for row in rows if "" not in row]
    long = [(x, y) for x, yes, no in complete for y in [1] * yes + [0] * no]
    found = np.repeat(np.column_stack([design.X, design.y]), design.weights.astype(int), axis=0)
    assert list(map(tuple, found.tolist())) == long
    assert (design.cases, design.weights.min() > 0) == (len(long), True)
    assert design.row_counts.used == sum(yes + no > 0 for _, yes, no in complete)
    assert design.row_counts.empty == sum(row[1:] == (0, 0) for row in rows)


@pytest.mark.parametrize("name", ["Freq", "n", "Count", "人数"])
@pytest.mark.parametrize("features", [None, ["sex", "ward"]])
def test_a_frequency_table_is_recognised_and_said_to_be(name, features):
    analysis = analyze(as_csv(GROUPS | {name: COUNTS}), "status", features=features)
    X = np.array([[sex == "m", ward == "b"] for sex, ward, _ in zip(*GROUPS.values(), strict=True)])
    theta = newton(np.repeat(X, COUNTS, axis=0), np.repeat([0, 1] * 4, COUNTS))[0]
    assert analysis.positive == ["left"]  # rarer among the cases, though not among the rows
    np.testing.assert_allclose(analysis.fit.theta, theta)
    assert "read as a frequency table" in str(analysis.design.notes[0])


@pytest.mark.parametrize(
    ("columns", "count"),
    [
        (GROUPS | {"patients": COUNTS}, "patients"),
        (GROUPS | {"n": COUNTS, "percent": np.round(np.array(COUNTS) / 1.62, 1)}, "n"),
        ({"sex": GROUPS["sex"], "status": GROUPS["status"], "Freq": COUNTS}, "Freq"),
    ],
)
def test_a_likely_count_is_asked_about(columns, count):
    data = as_csv(columns)
    yes, as_written = question_of(data, target="status").answers
    assert yes == {"count": count}
    assert count in analyze(data, "status", **as_written).features


@pytest.mark.parametrize("others", [("age", "dose", "ward"), ("ward",), ()])
@pytest.mark.parametrize("rows", [30, 300])
def test_a_platelet_count_is_a_feature(others, rows):
    columns = clinic(rows)
    platelets = np.random.default_rng(0).integers(150, 450, rows)
    data = as_csv({name: columns[name] for name in (*others, "ill")} | {"count": platelets})
    assert "count" in analyze(data).features


@pytest.mark.parametrize(
    ("name", "cells", "role"),
    [
        ("n", [20] * 5, "trials"),
        ("alive", [19, 16, 11, 7, 1], "non_events"),
        ("beetles", [20] * 5, "trials"),
    ],
)
def test_events_are_asked_about(name, cells, role):
    data = as_csv(DOSES | {name: cells})
    assert question_of(data, target="dead").answers[0] == {role: name}
    y = np.concatenate([np.arange(20) < dead for dead in DOSES["dead"]])
    theta = newton(np.repeat(DOSES["dose"], 20), y)[0]
    np.testing.assert_allclose(analyze(data, **{role: name}).fit.theta, theta)


def test_a_group_with_one_row_is_a_level_and_not_an_id():
    columns = {"site": list("abcdefg"), "dead": range(1, 8), "total": [20] * 7}
    assert analyze(as_csv(columns), "dead", trials="total").features == ["site"]


@pytest.mark.parametrize(
    ("cells", "options", "cause"),
    [
        ([1.5] * 8, {"count": "n"}, "whole numbers .* “1.5”"),
        ([-2] * 8, {"count": "n"}, "whole numbers .* “-2”"),
        (["many"] * 8, {"count": "n"}, "whole numbers .* “many”"),
        ([3, 0] * 4, {"count": "n"}, "with no cases"),
        ([0] * 8, {"count": "n"}, "with no cases"),
        (COUNTS, {"count": "n", "features": ["n"]}, "counts the cases"),
        (COUNTS, {"count": "n", "trials": "n"}, "only one of"),
        ([29] * 8, {"target": "events", "trials": "n"}, "In row 2, “events” holds more"),
        (COUNTS, {"target": "events", "trials": "n", "positive": 1}, "no positive class"),
    ],
)
def test_what_cannot_be_a_count_is_named(cells, options, cause):
    with pytest.raises(DataError, match=cause):
        analyze(as_csv(GROUPS | {"events": COUNTS, "n": cells}), **{"target": "status"} | options)


@pytest.mark.parametrize(
    ("data", "cases"),
    [
        (b"group,yes,no\na,10,30\nb,20,15\nc,7,41\n", 123),
        (b"group,success,failure\na,10,30\nb,20,15\nc,7,41\n", 123),
        (b"exposed,cases,controls\nyes,30,20\nno,10,45\n", 105),
        (b"arm,events,total\ndrug,30,200\nplacebo,10,195\n", 395),
        (b"arm,ill,count\na,1,20\na,0,30\nb,1,30\nb,0,20\n", 100),
        (b"dose,ill,n\n1,0,20\n2,0,15\n2,1,5\n3,0,8\n3,1,12\n4,1,20\n", 80),
    ],
)
def test_the_small_tables_of_a_textbook_need_at_most_one_answer(data, cases):
    question = question_of(data)
    assert analyze(data, **question.answers[0] if question else {}).cases == cases
