import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app.reader.numerals import parse_numbers
from logreg_app.reader.read import read_table
from logreg_app.reader.table import FileFormat, label_key


def column(*cells):
    text = "row\ta\n" + "".join(f"{row}\t{cell}\n" for row, cell in enumerate(cells))
    return read_table(text.encode(), FileFormat(separator="\t", header_row=1)).columns["a"]


@pytest.mark.parametrize(
    "gap", ["", " ", "NA", "n/a", "?", "#N/A", "None", "-", ".", "NaN", "null"]
)
def test_gaps_in_a_number_column(gap):
    numbers = column(1, gap, 2.5)
    assert numbers.is_number
    assert numbers.missing.tolist() == [False, True, False]
    assert numbers.strays.texts == []


def test_strays_and_infinities_are_named_and_never_numbers():
    numbers = column(*range(20), "about 5", "inf", "-Infinity", "1e999")
    assert numbers.strays.rows.tolist() == [20, 21, 22, 23]
    assert numbers.strays.texts == ["about 5", "inf", "-Infinity", "1e999"]
    assert np.isnan(numbers.numbers[20:]).all()
    assert numbers.as_text().labels[-2:] == ("about 5", "inf")


@pytest.mark.parametrize(
    ("cells", "labels"),
    [
        (["None", "One", "NA", "?"], ("None", "One")),
        (["250.1", "250.10", "V1", "V2", "007", "7"], ("007", "7", "250.1", "250.10", "V1", "V2")),
        (["M", "F", "NA"], ("F", "M")),
        (["SI", "NO", "NA"], ("NO", "SI")),
        (["+", "-"], ("+", "-")),
        (["yes", "Yes", " Yes ", "Yes", "YES.", "no"], ("no", "Yes")),
        (["TRUE", "false", "True"], ("false", "TRUE")),
        (["b", "C", "a"], ("a", "b", "C")),
        (["10", "1.0", "1", "2.0", "-0", "0"], ("0", "1", "2", "10")),
        (["0", "1", "1.0", "2", "3+"] * 10, ("0", "1", "2", "3+")),
        (["4G", "5G", "3G"], ("3G", "4G", "5G")),
        (["café", "cafe\u0301", "New\u00a0York", "New  York"], ("café", "New York")),
    ],
)
def test_labels(cells, labels):
    found = column(*cells)
    assert found.labels == labels
    assert found.count_labels(100) == len(labels)
    assert np.array_equal(found.codes < 0, found.missing)


def test_label_key():
    assert label_key(" Male ") == label_key("ｍａｌｅ") != label_key("female")
    assert label_key("1.0") == label_key("1") != label_key("10")


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-$1,200.50", -1200.5),
        ("$-3", -3),
        ("($4.00)", -4),
        ("5.5-", -5.5),
        ("1,23,456", 123456),
        ("1.5e−3", 0.0015),
        ("12 EUR", 12),
        ("１２.５", 12.5),
        ("３８,1", 38.1),
        ("+.5", 0.5),
        ("1,5", 1.5),
        ("1,23,4", np.nan),
        ("1.2.3", np.nan),
        ("10-20", np.nan),
        ("2024-01-31", np.nan),
        ("<5", np.nan),
        ("10²", np.nan),
    ],
)
def test_spellings_of_numbers(text, value):
    assert parse_numbers(pa.array([text]), ".", strict=False)[0] == pytest.approx(
        value, nan_ok=True
    )


@given(
    st.floats(-1e12, 1e12), st.sampled_from([",.", ".,", " ,", "'."]), st.sampled_from(["", "€"])
)
def test_any_amount_in_any_locale(value, marks, currency):
    text = currency + f"{value:,.2f}".translate(str.maketrans(",.", marks))
    assert parse_numbers(pa.array([text]), marks[1], strict=True)[0] == float(f"{value:.2f}")
