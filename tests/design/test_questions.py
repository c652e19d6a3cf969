"""Each kind of doubt is asked about, its answers give what they say, and sure cases are not."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app import DataError, Question, analyze, load_model, save_model
from logreg_app.design.prepare import prepare
from tests.design.cases import outcomes, question_of
from tests.tables import as_csv

ROWS = 120
RANDOM = np.random.default_rng(3)
OTHER, COIN = RANDOM.normal(size=ROWS).round(3), RANDOM.integers(0, 2, ROWS)
AGES = list(range(20, 80, 2))


def file_with(cells, name="v", separator=","):
    column = [cells[row % len(cells)] for row in range(ROWS)]
    return as_csv({"other": OTHER, "v": OTHER[::-1], "y": COIN} | {name: column}, separator)


def is_same(analysis, clean):
    return (
        analysis is not None
        and analysis.cases == clean.cases
        and analysis.log_likelihood == pytest.approx(clean.log_likelihood)
    )


# Each is a column as it is written, the same as it is meant, and a cell that must be quoted.
@pytest.mark.parametrize(
    ("written", "meant", "quoted"),
    [
        ([-99, *AGES], ["", *AGES], "-99"),
        ([-1, *AGES], ["", *AGES], "-1"),
        ([997, 999, *AGES], ["", "", *AGES], "997"),
        ([-9, 999, *AGES], ["", "", *AGES], "-9"),
        ([9, 1, 2, 3, 4, 5], ["", 1, 2, 3, 4, 5], "9"),
        ([8, 9, 1, 2, 3, 4, 5], ["", "", 1, 2, 3, 4, 5], "8"),
        (["999.0", 1.5, 2.5, 7.25], ["", 1.5, 2.5, 7.25], "999"),
        ([99.9, 21.5, 25.2, 31.0, 28.4], ["", 21.5, 25.2, 31.0, 28.4], "99.9"),
        (["-", *AGES], [0, *AGES], "-"),
        (["-", "-", "-", 5, 7], [0, 0, 0, 5, 7], "-"),
        (["80+", *AGES], [80, *AGES], "80+"),
        (["<20"] * 20 + AGES, [10] * 20 + AGES, "<20"),
        (["None", "<5", *AGES], [0, 5, *AGES], "None"),
        (["61 kg", *AGES], [61, *AGES], "61 kg"),
        ([c for n in AGES for c in (f"{n} kg", n)], np.repeat(AGES, 2), "20 kg"),
        (
            [f"{n} {u}" for n in AGES for u in ("kg", "lb")],
            [c for n in AGES for c in (n, "")],
            "lb",
        ),
        (["€5", "$7", "$8.50", "$3"], ["", 7, 8.5, 3], "€5"),
        (["12.5%", 0.3, 0.45, "80%"], [0.125, 0.3, 0.45, 0.8], "12.5%"),
        (["1,5", 2.5, 3.25, 4.5, 1.25], [1.5, 2.5, 3.25, 4.5, 1.25], "1,5"),
        ([1, 2, 3, "1,3"] * 15 + ["1,2,3"], list("abcd" * 15 + "e"), "1,3"),
        ([1, 2, "2-", 3, "3-"], list("abcde"), "2-"),
        (["x", "", ""], [1, 0, 0], "x"),
        ([1, "", ""], [1, 0, 0], "1"),
        (["US", "NA", "DE"], list("abc"), "NA"),
        (["EMEA", "NA", "APAC"], list("abc"), "NA"),
        (["AaBb", "AABB", "aabb"], list("abc"), "AaBb"),
        (["CO", "Co", "Ni"], list("abc"), "Co"),
        (["yse"] + ["yes", "no"] * 20, [1] + [1, 0] * 20, "yse"),
    ],
)
def test_a_doubtful_feature_is_asked_about_and_a_saved_model_reads_it_alike(written, meant, quoted):
    data, clean = file_with(written), analyze(file_with(meant))
    question = question_of(data)
    assert question.column == "v"
    assert quoted in str(question)
    assert str(question.titles[-1]).startswith("As written")
    assert question_of(data, features=["other"]) is None
    right = next(end for end in outcomes(data) if is_same(end, clean))
    scored = load_model(save_model(right.model)).predict(data)["probability"]
    np.testing.assert_allclose(scored, clean.predict(file_with(meant))["probability"], atol=1e-7)


@pytest.mark.parametrize(
    "cells",
    [
        [99, *AGES],
        range(-9, 25),
        [-9, -4, -1, 0, 3, 8, 15],
        [-1, 0, 1],
        [-1, 1],
        range(10),
        [0, 1, 2, 3, 4, 6, 9],
        [199, 299, 499, 599, 799, 999],
        ["NA", "?", "", "unknown", *AGES],
        ["Yes", "yes", "NO", "no"],
        ["M", "m", "F", "f"],
        ["Paris", "paris", "PARIS", "Rome"],
        ["male", "female", "NA"],
        ["yes", "no", "not sure"],
        [0, 1, 2, "3+"],
        ["3G", "4G", "5G"],
        ["$5", "$7.50", "$1,200", "($3)", 4],
        ["45%", "50%", 60, "0%"],
        ["1", "1,5", "2", "2,5", "5"],
        ["12.50-", "7.25", "3.10"],
    ],
)
def test_a_plain_feature_is_not(cells):
    assert "v" in analyze(file_with(list(cells))).features


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        (["yes", "no", "no", "yse", "Pending"], [1, 0, 0, 1, ""]),
        ([0, 1, 1, 0, 2], [0, 1, 1, 0, ""]),
        ([0, 1] * 8 + ["open"], [0, 1] * 8 + [""]),
        (["x", "", ""], [1, 0, 0]),
        ([1, "-", "-"], [1, 0, 0]),
    ],
)
def test_a_doubtful_target(written, meant):
    data, clean = file_with(written, "y"), analyze(file_with(meant, "y"))
    assert question_of(data).column == "y"
    assert any(is_same(end, clean) for end in outcomes(data))


@pytest.mark.parametrize("name", ["v", "y"])
@pytest.mark.parametrize("cells", [["TRUE", 0, 0, 1, "FALSE"], ["Y", "No", "N", "Yes", "no"]])
def test_two_spellings_of_a_flag_are_one(cells, name):
    analysis, clean = analyze(file_with(cells, name)), analyze(file_with([1, 0, 0, 1, 0], name))
    np.testing.assert_allclose(analysis.fit.theta, clean.fit.theta)
    assert f"In “{name}”: " in " ".join(map(str, analysis.design.notes))


def test_columns_with_one_doubt_share_a_question_and_answers_add_up():
    ages = np.resize([999, *AGES], ROWS)
    kids = np.resize(["None", 1, 2, 3], ROWS)
    data = as_csv({"a": ages, "b": ages[::-1], "kids": kids, "y": COIN})
    first = question_of(data, values={"A": {20: 21}}).answers[0]
    second = question_of(data, **first)
    assert "goes for “b” too" in str(second)
    assert second.answers[0] == {
        "values": {"a": {"20": "21", "999": None}, "kids": {"None": "0"}, "b": {"999": None}}
    }
    assert question_of(data, **second.answers[0]) is None


def test_a_dataframe_is_asked_the_same():
    frame = pd.DataFrame({"age": np.resize([999.0, np.nan, *AGES], ROWS), "y": COIN})
    assert analyze(frame, **question_of(frame).answers[0]).cases == (frame["age"] < 999).sum()


def test_values_are_not_applied_twice():
    design = analyze(file_with(["a", "b", "b"]), values={"v": {"a": "b", "b": "a"}}).design
    assert design.X[:3, 1].tolist() == [1, 0, 0]
    np.testing.assert_array_equal(prepare(design.table, design.choices).X, design.X)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"values": {"nope": {"1": None}}}, "no column “nope”"),
        ({"values": {"v": 999}}, "“values” cannot be"),
        ({"readings": {"v": "roman"}}, "no reading “roman”"),
        ({"interactions": ["v", "other"]}, "“interactions” cannot be"),
        ({"interactions": [("v", "V")]}, "with itself"),
        ({"features": ["v"], "logs": ["other"]}, "not among the features"),
        ({"per": {"v": 0}}, "above 0"),
        ({"intervals": "exact"}, "“wald”, “profile”"),
    ],
)
def test_a_mistaken_argument_is_named(options, cause):
    with pytest.raises(DataError, match=cause):
        analyze(file_with(AGES), **options)


ODD = "|NA|Na|None|-|999|-9|<3|60+|2-|1,2|1.200|950|45%|0.45|$5|5 kg|yes|No|TRUE|1|0"
CELLS = st.lists(st.sampled_from([*ODD.split("|"), "AA", "aa", "３８", "inf", "x"]), max_size=4)


@settings(max_examples=300)
@given(
    CELLS,
    CELLS,
    st.sampled_from([[], AGES, [1, 2], ["a"]]),
    st.sampled_from([[], [0, 1], ["yes", "no"]]),
    st.sampled_from(",;"),
    st.randoms(),
)
def test_any_answers_come_to_an_end_with_every_row_accounted_for(v, y, vs, ys, separator, random):
    columns = {"v": v + vs * 3 or [""], "y": y + ys * 3 or [""]}
    columns = {name: np.resize(np.array(cells, object), ROWS) for name, cells in columns.items()}
    data, chosen = as_csv({"other": OTHER} | columns, separator), {}
    with suppress(DataError):
        for _ in range(12):
            try:
                row_counts = analyze(data, **chosen).design.row_counts
            except Question as question:
                chosen |= random.choice(question.answers)
            else:
                assert row_counts.read == ROWS
                assert row_counts.dropped <= sum(row_counts.missing.values())
                return
        pytest.fail(f"still asking after {chosen}")


DAYS = 45_292 + np.arange(ROWS) % 100 * 37 % 366


def test_days_as_a_spreadsheet_counts_them_are_asked_about_together():
    data = as_csv({"seen": DAYS, "other": OTHER, "left": DAYS[::-1] + 30, "y": COIN})
    question = question_of(data)
    assert "“seen” runs from 45292" in str(question)
    assert "dates from “2024-01-01”" in str(question)
    assert [analysis.features for analysis in outcomes(data)] == [
        ["other"],
        ["seen", "other", "left"],
    ]
    assert question_of(data, features=["seen"]) is None


@pytest.mark.parametrize(
    "cells", [DAYS // 10 * 10, DAYS + 0.25, [25_001, *DAYS], DAYS[:5], [f"${day}" for day in DAYS]]
)
def test_sums_of_money_are_not_taken_for_days(cells):
    assert "v" in analyze(file_with(cells)).features
