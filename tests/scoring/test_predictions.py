"""Scoring a second file, and downloading it."""

import csv
import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import DataError, FileFormat, analyze, load_model, save_model
from logreg_app.reader.names import find_column
from logreg_app.reader.read import read_table
from logreg_app.scoring.excel_csv import excel_csv
from tests.tables import as_csv, clinic, clinic_terms, newton

THETA = newton(*clinic_terms(clinic()))[0]


@pytest.fixture(scope="module")
def model():
    return analyze(as_csv(clinic())).model


def chance(age, dose, ward):
    return 1 / (1 + np.exp(-THETA @ [1, age, dose, ward == "North", ward == "West"]))


def cells(data, separator=","):
    assert data.startswith(b"\xef\xbb\xbf")
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=separator))


@pytest.mark.parametrize(
    "data",
    [
        b"age,dose,ward\n40,0.5,West\n",
        b" WARD ,extra,Dose,Age\n west ,7,.5,40.0\n",
        b"age;dose;ward\r\n40;0,5;WEST\r\n",
        "New patients\n\nage\tdose\tward\n40\t0.5\tWest".encode("utf-16"),
    ],
)
def test_columns_and_levels_match_however_they_are_typed(model, data):
    assert model.predict(data)["probability"].tolist() == pytest.approx([chance(40, 0.5, "West")])


def test_names_match_across_spacing_but_never_by_a_guess():
    assert find_column(["Monthly.Charges"], "monthly charges") == "Monthly.Charges"
    assert find_column(["Q11"], "Q1.1") is None
    assert find_column(["age", "Age"], "Age") == "Age"
    with pytest.raises(DataError, match="could be any of"):
        find_column(["age", "Age"], "AGE")


def test_one_column_cannot_stand_for_two():
    columns = clinic()
    columns["Age"] = columns.pop("dose")
    with pytest.raises(DataError, match="could be any of"):
        analyze(as_csv(columns)).predict(b"age,ward\n40,West\n")


def test_each_unscored_row_keeps_its_place_and_says_why(model):
    data = b"""id,age,dose,ward
001,40,1,East
002,,1,East
003,old,1,East
004,40,1,South
005,40,inf,
006,1e200,1,East
007,70,-1,North
"""
    frame = model.predict(data)
    assert frame["id"].tolist() == [f"00{row}" for row in range(1, 8)]
    expected = [chance(40, 1, "East"), *[np.nan] * 5, chance(70, -1, "North")]
    np.testing.assert_allclose(frame["probability"], expected)
    assert frame["predicted_class"].fillna("").tolist() == ["no", *[""] * 5, "yes"]
    assert frame["note"].tolist() == [
        "",
        "“age” is missing.",
        "“age” holds “old”, which is not a number.",
        "“ward” has the level “South”, which the model has not seen.",
        "“dose” holds “inf”, which is not a number. “ward” is missing.",
        "“age” is too large to compute with.",
        "",
    ]


@pytest.mark.parametrize("at", [0, 4, 8])
@pytest.mark.parametrize(
    "line",
    [
        "SD,40,1,",
        "Total,360,9,",
        "a,old,low,",
        "Ann,,,",
        "Ann",
        ",,,",
        "# 4,40,1,",
        "state,age,dose,ward",
    ],
)
def test_every_line_comes_back_in_its_place(model, line, at):
    lines = [f"S{row},{40 + row},1,East" for row in range(9)]
    lines.insert(at + (at > 0 and line != ",,,"), line)
    frame = model.predict("\n".join(["state,age,dose,ward", *lines, "", ""]).encode())
    assert frame["state"].tolist() == [text.split(",")[0] for text in lines]
    assert frame["probability"].isna().tolist() == [text == line for text in lines]


@pytest.mark.parametrize("cell", ["{}%", "{} %", "{} months"])
@pytest.mark.parametrize("rows", [1, 12])
def test_a_unit_that_the_model_does_not_know_gets_a_note_and_no_probability(model, cell, rows):
    ages = [*(cell.format(30 + row) for row in range(rows)), "40"]
    frame = model.predict(
        as_csv({"age": ages, "dose": "1" * len(ages), "ward": ["East"] * len(ages)})
    )
    np.testing.assert_allclose(frame["probability"], [np.nan] * rows + [chance(40, 1, "East")])
    assert frame["note"][0] == f"“age” holds “{ages[0]}”, but the model's numbers had no unit."


def test_the_preview_shortens_cells_and_notes(model):
    table = read_table(as_csv({"age": ["x" * 9_000, 40], "dose": "11", "ward": ["East"] * 2}))
    shown = model.score(table).preview(0.5, 9, 2)
    assert list(shown) == ["probability", "predicted_class", "note", "age", "dose"]
    assert max(len(shown["age"][0]), len(shown["note"][0])) == 200


def test_a_file_with_no_scorable_row_still_comes_back(model):
    predictions = model.score(read_table(b"age,dose,ward,ill\n,1,East,no\n,2,West,yes\n"))
    assert [(str(why), rows) for why, rows in predictions.reasons] == [("“age” is missing.", 2)]
    assert predictions.quality is None
    assert len(cells(predictions.to_csv())) == 3


def test_gaps_are_filled_from_training_but_words_are_not():
    columns = clinic()
    columns["ward"][:30] = [""] * 30
    analysis = analyze(as_csv(columns), missing="fill")
    median = np.median(columns["age"])
    frame = analysis.predict(as_csv({"age": ["", median, "old"], "dose": "111", "ward": [""] * 3}))
    assert frame["probability"][0] == frame["probability"][1] > 0
    assert frame["note"][0] == f"“age” was filled with {median:g}."
    assert np.isnan(frame["probability"][2])


@pytest.mark.parametrize("levels", [("DE", "FR", "NA"), ("0", "1", "3+")])
def test_a_level_that_looks_like_a_gap_on_its_own_is_still_that_level(levels):
    columns = clinic()
    renamed = dict(zip(("East", "North", "West"), levels, strict=True))
    columns["ward"] = [renamed[ward] for ward in columns["ward"]]
    as_written = {"ward": {levels[2]: levels[2]}}
    analysis = analyze(as_csv(columns), categorical=["ward"], values=as_written)
    for wards in [levels[2]], [levels[2], *[levels[0]] * 60]:
        new = as_csv({"age": [40] * len(wards), "dose": [1] * len(wards), "ward": wards})
        assert analysis.predict(new)["probability"][0] == pytest.approx(chance(40, 1, "West"))


@pytest.mark.parametrize("new", [b"ward\nWest\n", b"ward,name\nWest,Ann\n", b"WARD\nwest\neast\n"])
def test_a_short_file_of_words_alone_is_scored(new):
    columns = clinic()
    in_west = np.array(columns["ill"])[np.array(columns["ward"]) == "West"]
    frame = analyze(as_csv(columns), features=["ward"]).predict(new)
    assert len(frame) == new.count(b"\n") - 1
    assert frame["probability"][0] == pytest.approx((in_west == "yes").mean())


def test_missing_columns_are_named(model):
    with pytest.raises(DataError, match="lacks these columns of the model: “dose”, “ward”"):
        model.predict(b"age,height\n40,180\n")
    with pytest.raises(DataError, match="No header row"):
        model.predict(b"40,1,2\n50,2,3\n")


def test_without_headers_a_left_out_target_does_not_shift_the_columns():
    columns = clinic()
    order = {name: columns[name] for name in ("ill", "age", "dose", "ward")}
    analysis = analyze(as_csv(order).split(b"\n", 1)[1], "x1")
    expected = [chance(40, 1, "West"), chance(50, 2, "East")]
    for new in b"40,1,West\n50,2,East\n", b"no,40,1,West\nyes,50,2,East\n":
        np.testing.assert_allclose(analysis.predict(new)["probability"], expected)
    with pytest.raises(DataError, match="has 2 and the training file had 4"):
        analysis.predict(b"40,1\n50,2\n")


def test_other_units_are_pointed_out(model):
    assert not model.score(read_table(as_csv(clinic(seed=1)))).warnings
    months = model.score(read_table(b"age,dose,ward\n480,1,East\n600,0,West\n"))
    assert "Most values of “age” lie outside" in str(months.warnings[0])


def test_a_file_with_the_target_gets_metrics_on_its_known_classes(model):
    data = (
        b"age,dose,ward,Ill\n79,-2,West,YES\n20,2,East,no\n20,2,East,yes\n50,0,East,\n9,,East,no\n"
    )
    counts = model.score(read_table(data)).quality.confusion()
    assert (counts.rows, counts.true_positives, counts.false_negatives) == (3, 1, 1)


def test_scoring_a_scored_file_keeps_the_old_columns(model):
    once = model.score(read_table(b"age,dose,ward\n40,1,East\n")).to_csv()
    twice = model.predict(once, threshold=0.01)
    assert float(twice["probability (2)"][0]) == twice["probability"][0]
    assert (twice["predicted_class (2)"][0], twice["predicted_class"][0]) == ("no", "yes")


@pytest.mark.parametrize("options", [{"degree": 3, "lam": 1}, {"firth": True}, {"missing": "fill"}])
def test_the_training_file_and_a_typed_case_get_the_fitted_probabilities(options):
    columns = clinic()
    analysis = analyze(as_csv(columns), **options)
    fitted = analysis.training.probabilities
    np.testing.assert_allclose(analysis.predict(as_csv(columns))["probability"], fitted)
    case = {name: values[0] for name, values in columns.items()}
    np.testing.assert_allclose(analysis.model.terms_of(case), analysis.design.X[0])


def test_formulas_stay_text_and_numbers_stay_numbers():
    risky = ["=1+1", "+A1", "-2+3", "@SUM(1)", " =1", "\tx", "-1e5+cmd|' /C calc'!A0", "-inf"]
    harmless = ["-1.5", "+7", "-1,234.50", "-5%", "-1e-5", "-$3", "-", "a=b", "好瓜", 'a,"b"\nc']
    frame = pd.DataFrame({"=name": risky + harmless, "value": -0.25})
    header, *rows = cells(excel_csv(frame))
    assert header == ["'=name", "value"]
    assert [row[0] for row in rows] == [f"'{text}" for text in risky] + harmless
    assert {row[1] for row in rows} == {"-0.25"}


def test_a_file_with_decimal_commas_comes_back_with_them():
    frame = pd.DataFrame({"a": ["-1,5", "x"], "p": [0.25, np.nan]})
    written = excel_csv(frame, FileFormat(separator=";", decimal=","))
    assert cells(written, ";") == [["a", "p"], ["-1,5", "0,25"], ["x", ""]]


@given(st.lists(st.text("=+-@1.,;e a\"'\n\t好"), min_size=1, max_size=5))
def test_no_cell_is_changed_but_by_an_apostrophe(texts):
    _, *rows = cells(excel_csv(pd.DataFrame({"text": texts, "n": 1.0})))
    for text, (cell, _) in zip(texts, rows, strict=True):
        assert cell in (text, f"'{text}")
        assert not cell.lstrip().startswith(("=", "@"))


@pytest.mark.parametrize(("no", "yes"), [("N", "Y"), ("FALSE", "TRUE"), (0, 1)])
def test_a_flag_may_be_spelled_in_another_way_than_in_training(no, yes):
    columns = clinic()
    analysis = analyze(as_csv(columns | {"ward": ["No", "Yes", "Yes"] * 100}), target="ill")
    scored = analysis.predict(as_csv(columns | {"ward": [no, yes, yes] * 100}))
    assert scored["probability"].tolist() == pytest.approx(analysis.training.probabilities)


@pytest.mark.parametrize(
    ("label", "event"),
    [("small", "low = small"), (">= 2500 g", "low: >= 2500 g"), ("1 = Yes", "low: 1 = Yes")],
)
def test_the_event_has_no_equals_sign_before_a_label_with_a_sign_of_its_own(label, event):
    data = as_csv({"age": range(20, 60), "low": [label, "other"] * 20})
    assert analyze(data, "low", label, ["age"]).model.event == event


def paid(style):
    columns = clinic()
    pay = [style.format(100 * age) for age in columns["age"]]
    return analyze(as_csv({"pay": pay, "ill": columns["ill"]})).model


@pytest.mark.parametrize("rows", [1, 12])
@pytest.mark.parametrize(
    ("style", "same", "other", "why"),
    [
        ("${:,}", "{} $", "€{:,}", "not a number in “$”"),
        ("${:,}", "{}", "A${}", "not a number in “$”"),
        ("{} €", "€{}", "{} CHF", "not a number in “€”"),
        ("{} EUR", "EUR {}", "£{}", "not a number in “EUR”"),
        ("¥{}", "￥{}", "(${})", "not a number in “¥”"),
        ("{} kg", "{}", "${}", "not a number in “kg”"),
    ],
)
def test_another_currency_gets_a_note_and_no_probability(style, same, other, why, rows):
    cells = [other.format(4000 + row) for row in range(rows)] + [same.format(4000)]
    frame = load_model(save_model(paid(style))).predict(as_csv({"pay": cells, "id": cells}))
    expected = paid("{}").predict(b"pay,id\n4000,a\n")["probability"][0]
    np.testing.assert_allclose(frame["probability"], [np.nan] * rows + [expected])
    assert why in frame["note"][0]


def test_a_model_of_bare_numbers_takes_them_with_a_currency():
    """As when it was fitted on a workbook, and the new rows are that workbook's CSV export."""
    model = paid("{}")
    frame = model.predict('pay,id\n"£4,000",a\n'.encode())
    assert frame["probability"][0] == model.explain({"pay": 4000}).probability


def test_a_model_file_that_records_no_currency_takes_any():
    document = json.loads(save_model(model := paid("${:,}")))
    del document["features"][0]["currencies"]
    frame = load_model(json.dumps(document).encode()).predict("pay,id\n€4000,a\n".encode())
    assert frame["probability"][0] == model.explain({"pay": 4000}).probability
