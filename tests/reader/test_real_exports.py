"""Files as spreadsheets, statistics packages and survey tools leave them."""

import numpy as np
import pytest

from logreg_app import DataError, FileFormat, Question, analyze, load_model, save_model
from logreg_app.reader.read import read_table
from tests.tables import as_csv, clinic, clinic_terms, newton

COLUMNS = clinic(120)
CLEAN = as_csv(COLUMNS)
X, Y = clinic_terms(COLUMNS)


def assert_fits(data, rows=slice(None), **choices):
    analysis = analyze(data, **choices)
    assert analysis.rows_used == len(Y[rows])
    np.testing.assert_allclose(analysis.fit.theta, newton(X[rows], Y[rows])[0], rtol=1e-6)


@pytest.mark.parametrize(
    ("no", "yes", "unknown"),
    [
        ("CR", "PD", "NA"),
        ("no", "yes", "."),
        ("no", "yes", "Unknown"),
        ("no", "yes", "Prefer not to say"),
        ("no", "yes", "Refused"),
        ("no", "yes", "-"),
        ("no", "yes", "#WERT!"),
        (0, 1, -99),
        (0, 1, 9),
        (1, 2, 99),
    ],
)
def test_an_unknown_outcome_is_not_a_class(no, yes, unknown):
    outcome = [unknown] * 10 + [yes if label else no for label in Y[10:]]
    assert_fits(as_csv(COLUMNS | {"ill": outcome}), slice(10, None), positive=yes)


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ("-1 0 1", "1"),
        ("7 8 9", "9"),
        ("no yes unknown", "unknown"),
        ("- + ++", "+"),
        ("approved refused pending", "approved"),
        ("DE DK FR", "FR"),
        ("7 6 K", "K"),
    ],
)
def test_real_classes_stay(labels, positive):
    data = as_csv(COLUMNS | {"ill": labels.split() * 40})
    assert analyze(data, "ill", positive).rows_used == 120


@pytest.mark.parametrize(
    "footer",
    ["Mean,0.1,,0.5\nSD,1.0,,0.5\n", "Min,-2,,0\nMedian,0,,1\nMax,2,,1\n", "{},{:.3f},,{:g}\n"],
)
def test_summary_rows_are_not_cases(footer):
    data = as_csv(COLUMNS | {"ill": Y.astype(int)})
    assert_fits(data + footer.format(sum(COLUMNS["age"]), X[:, 1].sum(), Y.sum()).encode())


def test_a_first_row_that_counts_up_and_recurs_is_data():
    assert read_table(b"1,2\n0,3\n" * 9).rows == 18


def test_max_may_be_a_name():
    assert read_table(b"name,age,y\nAda,30,1\nBo,41,0\nMax,25,1\n").rows == 3


@pytest.mark.parametrize(
    "rows",
    [
        ["Sex?,Buy?", '"{""ImportId"":""QID1""}","{""ImportId"":""QID2""}"'],
        ["Response,Response"],
    ],
)
def test_the_extra_header_rows_of_a_survey(rows):
    table = read_table("\n".join(["Q1,Q2", *rows, *["F,No", "M,Yes", "F,Yes"] * 8]).encode())
    assert (table.names, table.rows) == (("Q1", "Q2"), 24)


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["5 709 kr", "990 kr"], [5709, 990]),
        (["5 709,50 zł", "990,00 zł"], [5709.5, 990]),
        ([" $-   ", " $2,756.00 "], [0, 2756]),
        ([".a", ".b", "3"], [np.nan, np.nan, 3]),
    ],
)
def test_money_and_coded_gaps(cells, numbers):
    column = read_table(as_csv({"v": cells * 6, "y": [1] * 6 * len(cells)}, ";")).columns["v"]
    assert column.is_number
    np.testing.assert_array_equal(column.numbers, numbers * 6)


def test_points_beside_bare_hundreds_may_be_thousands():
    data = b"income\ty\n5.709\t0\n990\t1\n1.250\t1\n"
    with pytest.raises(Question, match="decimal mark or a thousands separator"):
        analyze(data)
    numbers = read_table(data, FileFormat(decimal=",")).columns["income"].numbers
    assert numbers.tolist() == [5709, 990, 1250]


def test_scoring_minds_the_unit():
    weighed = analyze(as_csv({"w": [f"{age} kg" for age in COLUMNS["age"]], "y": Y}))
    model = load_model(save_model(weighed.model))
    scored = model.predict(b"w,id\n61 kg,a\n61,b\n61 lb,c\n")
    expected = 1 / (1 + np.exp(-newton(X[:, :1], Y)[0] @ [1, 61]))
    np.testing.assert_allclose(scored["probability"], [expected, expected, np.nan])
    pounds = model.predict(as_csv({"w": [f"{n} lb" for n in range(50, 60)], "id": range(10)}))
    assert pounds["note"].str.contains("not a number in “kg”").all()


def test_scoring_keeps_a_first_row_of_refusals_and_notes_extrapolation():
    scored = analyze(CLEAN).predict(b"age,dose,ward\nrefused,refused,\n40,0,West\n400,0,West\n")
    assert scored["probability"].notna().tolist() == [False, True, True]
    assert scored["note"].str.contains("outside the range").tolist() == [False, False, True]


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"file_format": FileFormat(separator="tab")}, "separator"),
        ({"file_format": FileFormat(encoding="klingon")}, "encoding"),
        ({"file_format": FileFormat(decimal="comma")}, "decimal"),
        ({"file_format": FileFormat(header_row=-1)}, "header_row"),
        ({"references": {"age": COLUMNS["age"][0]}}, "Declare it categorical"),
    ],
)
def test_a_mistaken_argument_is_named(choices, cause):
    with pytest.raises(DataError, match=cause):
        analyze(CLEAN, **choices)
