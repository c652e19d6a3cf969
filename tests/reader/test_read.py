"""One table, saved in many ways, must always give the numbers and labels that went in."""

import csv
import io
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg.interrupt import checking
from logreg_app import analyze
from logreg_app.reader.read import read_table
from logreg_app.reader.table import CLEAN_FORMAT, FileFormat, Table
from tests.reference import CASES

rng = np.random.default_rng(3)
ROWS = 60
TRUTH = {
    "change": rng.normal(0, 20, ROWS).round(2).tolist(),
    "city": rng.choice(["Köln", "New York", "São Paulo"], ROWS).tolist(),
    "salary": rng.integers(900, 90_000, ROWS).tolist(),
    "bought": rng.choice(["no", "yes"], ROWS).tolist(),
}


def save(separator=",", header=True, quoting=csv.QUOTE_MINIMAL, **spell):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator="\n", quoting=quoting)
    writer.writerows([TRUTH] if header else [])
    writer.writerows(zip(*(map(spell.get(n, str), TRUTH[n]) for n in TRUTH), strict=True))
    return text.getvalue()


def each_line(change, text=None):
    lines = (text or save()).splitlines()
    return "".join(change(place, line) + "\n" for place, line in enumerate(lines))


def inserted(line, at=20):
    return each_line(lambda place, old: f"{line}\n{old}" if place == at else old)


def comma(value):
    return str(value).replace(".", ",")


WAYS = {
    "clean": save(),
    "no header": save(header=False),
    "no header, semicolons and decimal commas": save(";", header=False, change=comma),
    "no header, trailing separator": each_line(lambda _, line: line + ",", save(header=False)),
    "semicolons": save(";"),
    "tabs": save("\t"),
    "bars": save("|"),
    "runs of spaces": each_line(lambda _, line: f"  {line} ", save(" ").replace(" ", "   ")),
    "spaces and decimal commas": save(" ", change=comma),
    "all quoted": save(quoting=csv.QUOTE_ALL),
    "single quotes": save(" ", quoting=csv.QUOTE_NONNUMERIC).replace('"', "'"),
    "subtotal": inserted(f"Subtotal,,{sum(TRUTH['salary'][:19])},"),
    "space before quotes": save(quoting=csv.QUOTE_ALL).replace(",", ", "),
    "stray spaces": save().replace(",", " , "),
    "windows line ends": save().replace("\n", "\r\n"),
    "old mac line ends": save().replace("\n", "\r"),
    "no last line end": save().rstrip(),
    "utf-8 with BOM": save().encode("utf-8-sig"),
    "utf-16": save("\t").encode("utf-16"),
    "windows-1252": save().encode("cp1252"),
    "decimal commas": save(";", change=comma),
    "quoted decimal commas": save(change=comma),
    "thousands commas": save(salary="{:,}".format),
    "thousands commas and tabs": save("\t", salary="{:,}".format),
    "thousands points": save(";", change=comma, salary=lambda v: f"{v:,}".replace(",", ".")),
    "thousands spaces": save(";", change=comma, salary=lambda v: f"{v:,}".replace(",", "\u202f")),
    "thousands apostrophes": save(";", salary=lambda v: f"{v:,}".replace(",", "'")),
    "dollars": save(salary="${:,.2f}".format),
    "euros": save(";", change=comma, salary="{},00 €".format),
    "percent": save(change="{}%".format),
    "units": save(change="{} kg".format),
    "exponents": save(change="{:E}".format),
    "minus sign": save(change=lambda v: str(v).replace("-", "−")),
    "brackets": save(change=lambda v: f"({-v})" if v < 0 else v),
    "sep line": "sep=;\n" + save(";"),
    "title": "Sales, by city\n\nExported on 3 May\n" + save(),
    "padded title": "Sales report,,,\nRows,60,,\n,,,\n" + save(),
    "title as wide as the table": "Sales, costs, cities, people\n\n" + save(),
    "title and no header": "Sales report\n" + save(header=False),
    "comments above": "# made by hand, twice\n# 2024\n" + save(),
    "header as a comment": "# " + save(),
    "comment inside": inserted("# checked"),
    "comment as wide as the table": inserted("# a, b, c, d"),
    "group names above the header": "money,,money,\n" + save(),
    "units under the header": inserted("%,,EUR,", at=1),
    "dashes under the header": inserted("-,-,-,-", at=1),
    "empty rows": inserted("\n,,,\n   "),
    "double spacing": save().replace("\n", "\r\r\n"),
    "repeated header": inserted("change,city,salary,bought"),
    "empty columns": each_line(lambda _, line: "," + line.replace(",", ",,", 1) + ",,"),
    "trailing separator in rows": each_line(lambda place, line: line + "," * (place > 0)),
    "trailing separator in header": each_line(lambda place, line: line + "," * (place == 0)),
    "trailing separator in some": each_line(lambda place, line: line + "," * (place % 3 == 1)),
    "trailing separator in most": each_line(lambda place, line: line + "," * (place % 5 > 0)),
    "totals": save() + "Total,,2500000,\n",
    "notes": save() + "\nSource: our own survey, 2024\nAll rights reserved\n",
    "padded note": save() + ",,,\nProvisional,,,\n",
    "pandas index": each_line(lambda place, line: f"{100 - place if place else ''},{line}"),
    "R write.csv": each_line(lambda place, line: f'"{place or ""}",{line}'),
    "R write.table": each_line(lambda n, line: f'"r{n}" {line}' if n else line, save(" ")),
}


def as_bytes(file):
    return file if isinstance(file, bytes) else file.encode()


@pytest.fixture(scope="module")
def clean_estimates():
    return analyze(save().encode()).coefficients["estimate"].to_numpy()


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_saving_gives_the_same_table_and_fit(way, clean_estimates):
    table = read_table(as_bytes(WAYS[way]))
    names = [name for name in table.names if name != table.row_names]
    assert names == (["x1", "x2", "x3", "x4"] if "no header" in way else list(TRUTH))
    for name, expected in zip(names, TRUTH.values(), strict=True):
        column = table.columns[name]
        if isinstance(expected[0], str):
            assert [column.labels[code] for code in column.codes] == expected
        else:
            assert column.is_number
            assert column.numbers.tolist() == expected
    assert analyze(table).coefficients["estimate"].to_numpy() == pytest.approx(clean_estimates)


@pytest.mark.parametrize(
    ("way", "note"),
    [
        ("title", "above the first row: line 1, 3."),
        ("units under the header", "above the first row: line 2."),
        ("empty rows", "empty: line 21, 22."),
        ("comment inside", "comment: line 21."),
        ("repeated header", "repeat of the header: line 21."),
        ("subtotal", "total of other rows: line 21."),
        ("totals", "under the table: line 62."),
        ("notes", "under the table: line 63, 64."),
        ("empty columns", "no name were skipped: 1, 3."),
    ],
)
def test_what_is_skipped_is_named(way, note):
    assert any(note in str(message) for message in read_table(WAYS[way].encode()).notes)


def test_a_clean_file_needs_no_notes():
    table = read_table(save(";", change=comma).encode("cp1252"))
    assert table.notes == ()
    assert table.file_format == FileFormat("cp1252", ";", ",", 1)


@pytest.mark.parametrize("case", CASES.values(), ids=list(CASES))
def test_public_files_have_all_their_rows(case, reference):
    table = read_table(reference / case["file"])
    assert table.rows == case["rows_in_file"]
    missing = [table.columns[name].missing for name in (case["target"], *case["features"])]
    assert table.rows - np.any(missing, axis=0).sum() == case["rows_used"]


def test_gbk():
    text = "色泽,密度,好瓜\n青绿,0.697,是\n乌黑,0.774,是\n浅白,0.245,否\n青绿,0.243,否\n"
    assert read_table(text.encode("gbk")).columns["色泽"].labels == ("乌黑", "浅白", "青绿")


@pytest.mark.parametrize(
    ("encoding", "cells", "shown"),
    [
        ("gbk", ["阴性", "阳性"], ("阴性", "阳性")),
        ("gbk", ["20岁", "31岁"], ("岁",)),
        ("gb18030", ["男性😀", "女性"], ("男性😀", "女性")),
        ("cp1252", ["£20", "£31"], ("£",)),
        ("cp1251", ["да", "нет"], ("да", "нет")),
        ("cp932", ["はい", "いいえ"], ("はい", "いいえ")),
        ("utf-8", ["é", "ü"], ()),
    ],
)
def test_a_few_words_among_many_digits_tell_the_encoding(encoding, cells, shown):
    text = "x,word\n" + "12345.5,a\n" * 30_000 + "".join(f"1,{cell}\n" for cell in cells)
    table = read_table(text.encode(encoding))
    assert table.cells(30_000)["word"].tolist() == cells
    assert table.decoded == shown


@pytest.mark.parametrize("ends", [[",1,2", "", ""], [",1,2", ",1", ""], [",1,2"] * 3 + [""]])
def test_empty_last_cells_may_be_left_off(ends):
    rows = [f"{row},{row % 2}{end}" for row, end in enumerate(ends * 9, 20)]
    table = read_table("\n".join(["age,y,a,b", *rows]).encode())
    assert table.cells().to_numpy().tolist() == [(row + ",,").split(",")[:4] for row in rows]
    assert "left off at the end" in str(table.notes[0])


def test_a_level_called_total_is_no_subtotal():
    assert read_table(b"cut,age,y\n" + b"partial,50,0\nnone,40,1\ntotal,60,1\n" * 5).rows == 15


def test_a_last_row_in_full_width_digits():
    table = read_table("age,y\n20,0\n61,1\n32,1\n38,0\n78,1\n27,0\n３８,1\n".encode())
    assert table.columns["age"].numbers[-1] == 38


def test_a_long_cell_is_read_whole_and_shown_short():
    cell = "word " * 60_000
    table = read_table(f'x,{"n" * 300}\n1,"{cell}"\n2,b\n3,c\n'.encode())
    assert table.cells().iloc[0, 1] == cell
    shown = table.preview(2, 5).to_dict("list")
    assert shown == {"x": ["1", "2"], "n" * 199 + "…": [cell[:199] + "…", "b"]}
    assert len(cell) < table.nbytes < 2 * len(cell)
    assert csv.field_size_limit() == 131_072  # Python's own, which is the caller's to change


def test_a_read_can_be_stopped_at_each_column():
    calls = []
    with checking(lambda: calls.append(1)):
        read_table(b"1.5," * 99 + b"1\n")
    assert len(calls) > 100


FLOATS = "".join(f"{i}.5,{i * 7 % 11}.25,{i % 2}\n" for i in range(12))
WORDS = "red,small,yes\nblue,big,no\nred,big,no\nblue,small,yes\n" * 4


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        ("0,1,2\n" + FLOATS, "0 1 2", 12),
        ("2019,2020,passed\n" + FLOATS, "2019 2020 passed", 12),
        ("y,1,2,3,4,5,6\n" + "0,3,1,2,5,4,9\n1,7,2,3,4,5,6\n" * 3, "y 1 2 3 4 5 6", 6),
        ("1,2,3\n4,9,1\n2,2,3\n7,1,2\n", "x1 x2 x3", 4),
        ("oops,3.25,1\n" + FLOATS, "x1 x2 x3", 13),
        ("NA,?,NA\n" + FLOATS, "x1 x2 x3", 13),
        ("4.5,,\n" + FLOATS, "x1 x2 x3", 13),
        (WORDS, "x1 x2 x3", 16),
        ("colour,size,ripe\n" + WORDS, "colour size ripe", 16),
        ("name,town\nAda,Oslo\nBo,Rome\nCy,Rome\n", "name town", 3),
        ("Ada,31,yes\nBo,45,no\nCy,28,no\n", "x1 x2 x3", 3),
        ("#,age,y\n1,30,0\n2,40,1\n", "# age y", 2),
        ("colour,y\n#ff0000,0\n#00ff00,1\n#0000ff,1\n", "colour y", 3),
        ("a,a,,x3,a_2\n1,2,3,4,5\n", "a a_3 x3_2 x3 a_2", 1),
        ("age,sex\n31,male\n", "age sex", 1),
        ("age\n31\n\n45\n\n", "age", 3),
        ("age\n31,5\n45,25\n", "age", 2),
        ("town\nNew York\nOslo\nSan José\n", "town", 3),
        ("31.5\n45\n", "x1", 2),
        ("25,1\n30,0\n", "x1 x2", 2),
        ("name,age\nAda,31\nBo,45\nCy,\n", "name age", 3),
        ("grade,age\naverage,31\ngood,45\naverage,28\n", "grade age", 3),
    ],
)
def test_header_or_none(text, names, rows):
    table = read_table(text.encode())
    assert (table.names, table.rows) == (tuple(names.split()), rows)


KINDS = [
    lambda r: r.choice("01"),
    lambda r: str(r.randint(18, 90)),
    lambda r: f"{r.gauss(0, 50):.2f}",
    lambda r: r.choice(["yes", "no"]),
    lambda r: r.choice(["New York", "San José", "Los Angeles"]),
    lambda r: f"Smith, Ann {r.randint(1, 999)}",
    lambda r: f"{r.randint(1, 28)} Jan 2024",
    lambda r: f"{r.randint(1, 99)} High Street",
    lambda r: r.choice(["a;b", "b;c"]),
    lambda r: r.choice(["", "", "7.5"]),
]


@given(st.integers(0, 10**6), st.sampled_from(",;\t |"), st.booleans())
def test_random_tables_keep_their_cells_numbers_and_labels(seed, separator, header):
    r = random.Random(seed)
    kinds = [
        r.choice(KINDS[:3]),
        *r.choices(KINDS[: -2 if separator == " " else None], k=seed % 5 + 1),
    ]
    r.shuffle(kinds)
    rows = [[kind(r) for kind in kinds] for _ in range(r.randint(12, 40))]
    names = [[f"the {'abcdef'[place]}"[r.choice([0, 4]) :] for place in range(len(kinds))]]
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(names * header + rows)
    table = read_table(text.getvalue().encode())
    assert table.cells().to_numpy().tolist() == rows
    for column, kind, cells in zip(
        table.columns.values(), kinds, zip(*rows, strict=True), strict=True
    ):
        if kind in (*KINDS[:3], KINDS[-1]):
            assert column.is_number or not any(cells)
            np.testing.assert_array_equal(column.numbers, [float(cell or "nan") for cell in cells])
        else:
            assert not column.is_number
            assert tuple(column.labels[code] for code in column.codes) == cells


def test_rows_know_their_lines():
    table = read_table(b'Title\n\nnote,y\n"two\nlines",1\n\nplain,0\n"a\n\nb",1\nlast,0\n')
    assert table.row_numbers.tolist() == [4, 7, 8, 11]
    assert table.columns["note"].labels == ("a b", "last", "plain", "two lines")
    assert read_table(b"1.5,0\n2.5,1\n\n3.5,0\n").row_numbers.tolist() == [1, 2, 4]


def test_each_part_of_the_format_can_be_chosen():
    assert read_table(b"1,2\n3,4\n", FileFormat(header_row=1)).names == ("1", "2")
    assert read_table(b"a,b\n3,4\n", FileFormat(header_row=0)).rows == 2
    assert read_table(b"a,b\nc,d\n3,4\n", FileFormat(header_row=2)).names == ("c", "d")
    assert read_table(b"a,b;c\n1,2;3\n", FileFormat(separator=";")).names == ("a,b", "c")
    assert read_table("年齡,y\n1,0\n".encode("big5"), FileFormat("big5")).names == ("年齡", "y")
    for decimal, value in (".", 1234), (",", 1.234):
        table = read_table(b"a;y\n1,234;0\n", FileFormat(decimal=decimal))
        assert table.columns["a"].numbers[0] == value


def test_large_files_are_judged_by_every_row():
    values = np.arange(60_000) * 7 + 100_000
    cells = [f"{value:,}".replace(",", ".") for value in values]
    cells[50_000], cells[59_000] = "oops", "1,5"
    table = read_table(("a;y\n" + "".join(f"{cell};1\n" for cell in cells)).encode())
    column = table.columns["a"]
    assert column.numbers[[0, 59_000, -1]].tolist() == [100_000, 1.5, values[-1]]
    assert (table.row_numbers[column.strays.rows].tolist(), column.strays.texts) == (
        [50_002],
        ["oops"],
    )


def test_very_many_columns():
    values = rng.normal(size=(5, 3200)).round(4)
    text = io.StringIO()
    np.savetxt(text, values, "%.4f")
    table = read_table(text.getvalue().encode())
    assert np.array_equal(np.column_stack([c.numbers for c in table.columns.values()]), values)


def test_digest_follows_every_byte_and_the_format():
    file = save().encode()
    digests = {
        read_table(file).digest,
        read_table(file).digest,
        read_table(file[:-3] + b"x" + file[-2:]).digest,
        read_table(file, FileFormat(header_row=0)).digest,
    }
    assert len(digests) == 3


def test_cells_stay_as_typed():
    table = read_table(b"code,y\n007,Yes\n1.50, yes\nNA,no\n")
    assert table.cells().to_dict("list") == {
        "code": ["007", "1.50", "NA"],
        "y": ["Yes", " yes", "no"],
    }
    assert table.cells(1, 2).to_numpy().tolist() == [["1.50", " yes"]]


def test_from_arrays():
    table = Table.from_arrays({"x": np.array([1.5, np.inf, 2]), "y": np.array([True, False, True])})
    assert np.array_equal(table.columns["x"].numbers, [1.5, np.nan, 2], equal_nan=True)
    assert table.columns["y"].labels == ("0", "1")
    assert table.cells()["x"][0] == "1.5"


words = st.text("ab é好,;\"'\n#=<", min_size=1).map(lambda text: f"w{text}w")
numbers = st.floats(allow_infinity=False) | st.integers(-5, 5).map(float)


@given(st.lists(st.tuples(numbers, words), min_size=1, max_size=20), words)
def test_to_csv_reads_back(rows, name):
    x, text = zip((1.5, "first"), *rows, strict=True)
    table = Table.from_arrays({"2020": np.array(x), " ".join(name.split()): np.array(text)})
    again = read_table(table.to_csv(table.names), CLEAN_FORMAT)
    assert again.names == table.names
    for before, after in zip(table.columns.values(), again.columns.values(), strict=True):
        assert np.array_equal(before.numbers, after.numbers, equal_nan=True)
        assert (before.labels, before.codes.tolist()) == (after.labels, after.codes.tolist())
