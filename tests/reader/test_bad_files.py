"""A file that cannot be read gets a message that names the cause, and never a traceback."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from logreg_app import limits
from logreg_app.design.guesses.defaults import guess_positive, guess_target, review_columns
from logreg_app.errors import DataError
from logreg_app.reader.decimals import DECIMALS
from logreg_app.reader.dialect import SEPARATORS
from logreg_app.reader.grid import cells
from logreg_app.reader.read import read_table
from logreg_app.reader.table import FileFormat

GOOD = b"a,b,y\n1,2,0\n3,4,1\n5,6,0\n"


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "is empty"),
        (b"\n \n,,\n", "is empty"),
        (b"a,b,y", "header but no rows"),
        (b"a,b,y\n,,\n\n", "header but no rows"),
        (b"PK\x03\x04\x14\x00", "damaged or incomplete"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged or incomplete"),
        (gzip.compress(GOOD), "binary"),
        (bytes(range(256)) * 4, "binary"),
        (b"<!DOCTYPE html>\n<html>", "web page"),
        (b'[{"a": 1}]', "JSON"),
        (GOOD + b"7,8,9,1\n1,2,0\n", "line 5, which starts with “7,8,9,1”, has 4 cells"),
        (GOOD + b"7,8\n", "line 5.* has 2 cells where the others have 3"),
        (b"a,b,y\n7,8\n" + GOOD[6:], "line 2.* has 2 cells"),
        (GOOD + b"\n\n7,8\n" + GOOD[6:], "line 7.* has 2 cells"),
        (b"a,b,y\nx,1,p,q\n" + b"2,u,v\n3,u,w\n" * 9 + b"4,u,v,w\n", "line 2.* has 4 cells"),
        (b"7,8\n" + GOOD[6:], "line 1.* has 2 cells"),
        (b"a,y\n1,5,0\n1,5,1\n2,5,0\n", "header on line 1 has 2 cells where the rows have 3"),
        (b"a,b,c,y\n" + GOOD[6:], "header on line 1 has 4 cells"),
        (GOOD + b'7,8,"1\n1,2,0\n', "quotation mark on line 5 is never closed"),
        (GOOD + b'7,",0\n1,2,0\n8,",1\n' + GOOD[6:], "quotation marks on lines 5 and 7"),
        (GOOD + b'"7,8,0\n1,2,0\n8,9",1\n' + GOOD[6:], "quotation marks on lines 5 and 7"),
        (b"\n" * 400_000 + GOOD, "Most lines"),
        (b"a," * 20_000 + b"y\n", "20,001 columns"),
        (b"a," * 999 + b"y" + b"\n" * 100_000, "Most lines"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(file, cause):
    with pytest.raises(DataError, match=cause):
        read_table(file)


@pytest.mark.parametrize(
    ("file", "name", "cell"),
    [
        (b"a;y\n12;0\n1,234;1\n", "a", "1,234"),
        (b"a;y\n1.234;0\n12;1\n", "a", "1.234"),
        (b"a\tb\tc\n1.5\t2,5\t1,234\n", "c", "1,234"),
    ],
)
def test_a_doubtful_decimal_mark_is_left_to_be_asked_about(file, name, cell):
    assert read_table(file).columns[name].doubtful == cell


def test_a_wrong_choice_is_named():
    with pytest.raises(DataError, match="not in the encoding “utf-8”"):
        read_table("café,y\n1,0\n".encode("cp1252"), FileFormat("utf-8"))
    with pytest.raises(DataError, match="Line 9 is empty"):
        read_table(GOOD, FileFormat(header_row=9))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(DataError, match="cannot be opened"):
        read_table(tmp_path / "none.csv")


def test_a_file_of_mostly_ragged_rows_is_not_read_to_its_end(monkeypatch):
    monkeypatch.setattr(cells, "MAX_MISFITS", 3)
    with pytest.raises(DataError, match="line 5"):
        read_table(GOOD + b"1,2\n" * 3 + GOOD[6:])


def test_limits(monkeypatch):
    limits.check_size(1_000_000, 50)
    limits.check_size(10, 1_000)
    with pytest.raises(DataError, match="1,001 terms"):
        limits.check_size(10, 1_001)
    with pytest.raises(DataError, match="1,000,000 rows × 51 terms"):
        limits.check_size(1_000_000, 51)
    monkeypatch.setattr(limits, "MAX_UPLOAD_MB", 1)
    with pytest.raises(DataError, match="limit of 1 MB"):
        read_table(GOOD * 50_000)


pieces = st.sampled_from(
    [
        *',,,;\t |"\n\n\n\r#$%()-.01179é',
        "NA",
        "1,234",
        "1.5",
        "Total",
        "sep=;",
        "e5",
        "\u00a0",
        "５",
    ]
)
formats = st.builds(
    FileFormat,
    separator=st.none() | st.sampled_from(SEPARATORS),
    decimal=st.none() | st.sampled_from(DECIMALS),
    header_row=st.none() | st.integers(0, 3),
)


@settings(max_examples=300)
@given(st.lists(pieces, max_size=40), formats)
def test_any_text_gives_a_table_or_a_message(pieces, file_format):
    with suppress(DataError):
        table = read_table("".join(pieces).encode(), file_format)
        assert table.cells().shape == (table.rows, len(table.names))
        target = guess_target(table)
        assert set(guess_positive(table.columns[target])) < set(table.columns[target].labels)
        assert {target, *review_columns(table, target)} == set(table.names)


def with_short_rows(line):
    """Two rows in three leave `children` off. The given line is line 12."""
    rows = [
        f"{row % 2},{20 + row},{'FM'[row % 5 < 2]},{row % 3 // 2},{30_000 + 37 * row}"
        + f",{row % 4}" * (row % 3 == 0)
        for row in range(60)
    ]
    return "\n".join(["y,age,sex,smoker,income,children", *rows[:10], line, *rows[10:]]).encode()


@pytest.mark.parametrize("every_line", [False, True])
@pytest.mark.parametrize(
    ("line", "cell"),
    [("1,M,0,52000,2", "M"), ("1,45,0,52000,2", "0"), ("1,45,M,52000,2", "52000"), ("1,45,0", "0")],
)
def test_a_row_that_lost_a_middle_cell_is_named_among_other_short_rows(line, cell, every_line):
    with pytest.raises(DataError, match=f"Line 12 seems to have lost a cell.*“{cell}”"):
        read_table(with_short_rows(line), every_line=every_line)


@pytest.mark.parametrize(
    "line", ["1,45,M", "1,101,X,0,52000", "1,45,M,0,0", "1,unknown,M,,", "1,M,F,0,52000"]
)
def test_an_odd_cell_in_a_short_row_is_no_shift(line):
    assert read_table(with_short_rows(line)).rows == 61
