"""Workbooks, SPSS and Stata files, DataFrames and open files give what the same CSV gives."""

import datetime
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from logreg.interrupt import checking
from logreg_app import DataError, FileFormat, analyze, limits
from logreg_app.reader.binary import formats
from logreg_app.reader.read import as_table, read_table
from tests.reader.workbooks import ods, openpyxl_book, saved, xls, xlsx
from tests.tables import as_csv, clinic, clinic_terms, newton

COLUMNS = clinic(80)
ROWS = [list(COLUMNS), *map(list, zip(*COLUMNS.values(), strict=True))]
THETA = newton(*clinic_terms(COLUMNS))[0]


def assert_fits(source):
    np.testing.assert_allclose(analyze(source).coefficients["estimate"], THETA, rtol=1e-6)


def notes(table):
    return " ".join(map(str, table.notes))


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_the_table_is_found_on_its_sheet_between_title_and_total(write):
    rows = [["Patients, 2024"], [], *ROWS, ["Total", sum(COLUMNS["dose"])]]
    about = [[f"A line of notes, number {line}"] for line in range(500)]
    table = read_table(write(About=about, Data=[[None, *row] for row in rows], Old=ROWS[:9]))
    assert_fits(table)
    assert (table.file_format.sheet, table.sheets) == ("Data", ("About", "Data", "Old"))
    assert table.row_numbers.tolist() == list(range(4, 84))
    for said in "“Data” was read, and not “About”, “Old”", "first row: line 1.", "table: line 84.":
        assert said in notes(table)


def test_a_sheet_can_be_chosen_and_a_hidden_one_is_not_the_default():
    book = openpyxl_book(Old=ROWS, New=ROWS[:9], Blank=[])
    book["Old"].sheet_state, book.active = "hidden", 1
    file = saved(book)
    assert read_table(file).rows == 8
    assert read_table(file, FileFormat(sheet="Old")).rows == 80
    with pytest.raises(DataError, match="no sheet “old”. It has “Old”, “New”, “Blank”"):
        read_table(file, FileFormat(sheet="old"))
    with pytest.raises(DataError, match="“Blank” is empty"):
        read_table(file, FileFormat(sheet="Blank"))
    with pytest.raises(DataError, match="Sheet “New”: Line 50 is empty"):
        read_table(file, FileFormat(header_row=50))
    assert formats.sheet_names(file) == ("Old", "New", "Blank")


@pytest.mark.parametrize("decimal", [None, ","])
def test_a_true_number_is_never_taken_for_thousands(decimal):
    rows = [["true", "typed"], [5.709, "1,5"], [990, "2,25"], [1.251, "3,5"]]
    table = read_table(xlsx(Data=rows), FileFormat(decimal=decimal))
    assert table.columns["true"].numbers.tolist() == [5.709, 990, 1.251]
    assert table.columns["true"].doubtful is None
    assert table.columns["typed"].numbers.tolist() == [1.5, 2.25, 3.5]


def test_cells_of_every_kind():
    day = datetime.date(2024, 3, 1)
    rows = [["ward", "day", "done", "text", "n"], ["A", day, True, 'a,\n"b"', "#DIV/0!"]]
    book = openpyxl_book(Data=[*rows, [None, day, False, "007", 2], [None, day, True, "c", 3]])
    book["Data"].merge_cells("A2:A3")
    assert read_table(saved(book)).cells().to_numpy().tolist() == [
        ["A", "2024-03-01", "TRUE", 'a, "b"', "#DIV/0!"],
        ["A", "2024-03-01", "FALSE", "007", "2"],
        ["", "2024-03-01", "TRUE", "c", "3"],
    ]


@pytest.fixture(params=["sav", "zsav", "dta"])
def labelled(request, tmp_path):
    frame = pd.DataFrame({"age": [30, 999, 5.709], "mood": [1, 2, 3], "ill": [0, 1, np.nan]})
    labels = {"ill": {0: "well", 1: "ill"}, "mood": {1: "low", 3: "high"}, "age": {999: "refused"}}
    path = tmp_path / "file"
    if request.param != "dta":
        pyreadstat.write_sav(
            frame,
            path,
            variable_value_labels=labels,
            missing_ranges={"age": [999]},
            compress=request.param == "zsav",
        )
    else:
        frame["age"] = pd.Series([30.0, "a", 5.709], dtype=object)
        del labels["age"]
        pyreadstat.write_dta(
            frame, path, variable_value_labels=labels, missing_user_values={"age": ["a"]}
        )
    return path.read_bytes()


def test_value_labels_and_declared_missing_codes(labelled):
    table = read_table(labelled)
    assert table.cells().to_dict("list") == {
        "age": ["30", "", "5.709"],
        "mood": ["1", "2", "3"],
        "ill": ["well", "ill", ""],
    }
    assert table.columns["ill"].labels == ("well", "ill")
    assert table.row_numbers.tolist() == [1, 2, 3]
    assert "In “ill”, the file's labels" in notes(table)
    assert "In “mood”, the codes are kept" in notes(table)
    assert ("“999” in “age”" in notes(table)) == (table.kind == "SPSS")


def test_a_statistics_file_that_is_cut_short_is_named(labelled):
    with pytest.raises(DataError, match="damaged"):
        read_table(labelled[: len(labelled) // 2])


def test_public_files_give_the_coefficients_of_r(reference):
    cases = json.loads((reference / "modelling.json").read_bytes())
    cases = [case for case in cases if not case["file"].endswith(".csv")]
    assert len(cases) == 3
    for case in cases:
        estimates = analyze(reference / case["file"], **case["arguments"]).coefficients["estimate"]
        assert estimates.to_dict() == pytest.approx(case["coefficients"])


def test_a_file_that_cannot_be_opened_gets_its_cause():
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr("table.csv", "a,b\n1,2\n")
    with zipfile.ZipFile(locked := io.BytesIO(), "w") as files:
        files.writestr("content.xml", bytes(range(256)))
        files.writestr("META-INF/manifest.xml", "<manifest:encryption-data/>")
    plain = xls(Data=ROWS)  # Its second record is made into the one that announces a password.
    for file, cause in (
        (locked.getvalue(), "password"),
        (plain.replace(b"\xe1\0\2\0\xb0\4", b"\x2f\0\2\0\1\0", 1), "password"),
        ((Path(__file__).parent / "fixtures/password.xlsx").read_bytes(), "password"),
        (b"\x1c\0\0\0\0\0\0\0ENCRYPTEDSAV\x15", "password"),
        (archive.getvalue(), "zip archive"),
    ):
        with pytest.raises(DataError, match=cause):
            read_table(file)


def test_a_small_workbook_cannot_ask_for_much_memory(monkeypatch):
    book = openpyxl_book(Data=ROWS)
    book["Data"]["XFD1048576"] = 1
    with pytest.raises(DataError, match="far-off cells"):
        read_table(saved(book))
    monkeypatch.setattr(limits, "MAX_UPLOAD_MB", 1)
    long_xml, one_shared_text = xlsx(Data=[[1] * 100] * 500), xls(Data=[["x" * 30_000]] * 50)
    for file in long_xml, one_shared_text:
        assert len(file) < 2**18
        with pytest.raises(DataError, match="Unpacked, .* limit of 1 MB"):
            read_table(file)


def test_a_converter_that_crashes_gives_a_message_and_one_that_hangs_can_be_stopped(
    monkeypatch, tmp_path
):
    def stop():
        raise TimeoutError

    monkeypatch.setattr(formats, "CONVERTER", script := tmp_path / "converter.py")
    script.write_text("import os; os._exit(9)")
    with pytest.raises(DataError, match="could not be unpacked"):
        read_table(b"<stata_dta>")
    script.write_text("import time; time.sleep(600)")
    with checking(stop), pytest.raises(TimeoutError):
        read_table(b"<stata_dta>")


def test_text_pasted_from_a_spreadsheet():
    assert_fits("\r\n".join("\t".join(map(str, row)) for row in ROWS).encode())


def test_open_files_can_be_read_twice(tmp_path):
    (path := tmp_path / "file.csv").write_bytes(as_csv(COLUMNS))
    for mode in "r", "rb":
        with path.open(mode) as file:
            assert_fits(file)
            assert_fits(file)
    with pytest.raises(DataError, match="open file cannot be read"):
        analyze(file)
    with pytest.raises(DataError, match="not “dict”"):
        analyze(COLUMNS)


@pytest.mark.parametrize(
    "types", [{}, {"age": "Int64", "ward": "category"}, {"age": object, "dose": str, "ill": object}]
)
def test_a_data_frame_is_fitted(types):
    assert_fits(pd.DataFrame(COLUMNS).astype(types))


def test_the_gaps_names_and_categories_of_a_data_frame():
    frame = pd.DataFrame({0: [1, None, 2], "a": ["x", None, "y"], "b": [3, 1, None]})
    table = as_table(
        frame.convert_dtypes().astype({"b": "category"}).set_axis([0, "a", "a"], axis=1)
    )
    assert table.names == ("0", "a", "a_2")
    assert [column.is_number for column in table.columns.values()] == [True, False, False]
    assert [column.missing.argmax() for column in table.columns.values()] == [1, 1, 2]
    assert as_table(frame).digest != as_table(frame.replace("y", "z")).digest
    with pytest.raises(DataError, match="empty"):
        analyze(frame[:0])


def test_a_categorical_keeps_the_order_of_its_levels():
    wards = pd.Categorical(COLUMNS["ward"], ["West", "North", "East"])
    terms = analyze(pd.DataFrame(COLUMNS | {"ward": wards})).coefficients.index
    assert terms[-2:].tolist() == ["ward=North", "ward=East"]


def test_predictions_for_a_data_frame_keep_its_index_and_its_values():
    frame = pd.DataFrame(COLUMNS, index=[f"p{row // 2}" for row in range(80)])
    scored = analyze(frame).predict(frame)
    pd.testing.assert_frame_equal(scored[list(frame)], frame)
    log_odds = THETA[0] + clinic_terms(COLUMNS)[0] @ THETA[1:]
    np.testing.assert_allclose(scored["probability"], 1 / (1 + np.exp(-log_odds)), rtol=1e-6)


@pytest.mark.parametrize(
    "style", ["mm-dd-yy", "DD.MM.YYYY hh:mm", "[$-409]mmm\\-yy;@", 'yyyy"年"m"月"d"日"', "dddd"]
)
def test_a_number_with_any_date_format_is_read_as_a_date(style):
    book = openpyxl_book(cases=[["seen", "y"], [45292, 0], [45352, 1]])
    for cell in book["cases"]["A"][1:]:
        cell.number_format = style
    assert read_table(saved(book)).cells()["seen"].tolist() == ["2024-01-01", "2024-03-01"]
