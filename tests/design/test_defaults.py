import numpy as np
import pytest

import logreg
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.guesses.defaults import guess_positive, guess_target, review_columns
from logreg_app.errors import DataError
from logreg_app.reader.read import read_table
from logreg_app.reader.table import Table

ROWS = 240
rng = np.random.default_rng(5)
coin = np.arange(ROWS) % 2
amount = rng.normal(size=ROWS)


def table_of(**columns):
    rows = zip(*(np.resize(cells, ROWS) for cells in columns.values()), strict=True)
    lines = [columns, *rows]
    return read_table("".join("\t".join(map(str, line)) + "\n" for line in lines).encode())


@pytest.mark.parametrize(
    ("file", "target", "positive", "left_out"),
    [
        ("titanic_train.csv", "Survived", "1", {"PassengerId", "Name", "Ticket", "Cabin"}),
        ("Telco-Customer-Churn.csv", "Churn", "Yes", {"customerID"}),
        ("binary.csv", "admit", "1", set()),
        ("Default.csv", "default", "Yes", set()),
        ("watermelon3_gbk.csv", "好瓜", "是", set()),
        ("watermelon3_utf8bom.csv", "好瓜", "是", {"编号"}),
        ("wdbc.data", "x2", "M", {"x1"}),
        ("challenger_data.csv", "Damage Incident", "1", {"Date"}),
        ("Dados02.csv", "Tabagismo", "sim", {"Numero"}),
        ("ex2data1.txt", "x3", "1", set()),
    ],
)
def test_public_files(reference, file, target, positive, left_out):
    table = read_table(reference / file)
    assert guess_target(table) == target
    assert guess_positive(table.columns[target]) == (positive,)
    assert {n for n, review in review_columns(table, target).items() if not review.use} == left_out


def test_target():
    assert guess_target(table_of(a=coin, b=coin, c=amount)) == "b"
    assert guess_target(table_of(Is_Fraud=coin, b=coin)) == "Is_Fraud"
    assert guess_target(table_of(y=amount, b=coin, c=amount)) == "b"
    assert guess_target(table_of(x=amount, y=np.arange(10), label=coin, z=coin)) == "label"
    assert guess_target(table_of(x=amount, y=np.arange(10), won=coin)) == "won"
    assert guess_target(table_of(a=coin, flag=["a", "b", "", "", "", ""])) == "a"
    assert guess_target(table_of(a=amount, kind=["x", "y", "z"])) == "kind"
    with pytest.raises(DataError, match="predicts a class"):
        guess_target(table_of(a=amount, b=[1]))


@pytest.mark.parametrize(
    ("labels", "positive"),
    [
        ("0|1", "1"),
        ("-1|1", "1"),
        ("1|2", "2"),
        ("0|1|2|3", "1|2|3"),
        ("FALSE|TRUE", "TRUE"),
        ("是|否", "是"),
        ("Ja|Nein", "Ja"),
        ("no|yes|maybe", "yes"),
        ("Churned|Not churned", "Churned"),
        ("cancer|healthy", "cancer"),
        ("<=50K|>50K", ">50K"),
        ("a|b|c", "c"),
        ("< 2500 g|>= 2500 g|>= 2500 g", "< 2500 g"),
        ("Left|Stayed|Stayed", "Left"),
        ("1|2|2", "1"),
        ("-1|1|1", "1"),
        ("no|yes|yes", "yes"),
        ("0 = No|1 = Yes|1 = Yes", "1 = Yes"),
        ("1-Yes|1-Yes|2-No", "1-Yes"),
        ("[0] absent|[1] present|[1] present", "[1] present"),
    ],
)
def test_positive(labels, positive):
    assert guess_positive(table_of(y=labels.split("|"), x=coin).columns["y"]) == (
        *positive.split("|"),
    )


DATES = (
    "2024-01-{}|{}/01/2024|1/{}/24|{}.01.2024|{} Jan 2024|January {}, 2024|{}-Jan-24|2024年1月{}日"
    "|2024-01-{}T10:30:00Z|1/{}/2024 3:05 PM|202401{}|Mon, {} Jan 2024|10:{}|20{}-03|Jan-{}"
)


@pytest.mark.parametrize("spelling", DATES.split("|"))
def test_dates_are_left_out(spelling):
    table = table_of(when=[spelling.format(day) for day in range(10, 20)], y=coin)
    assert "dates" in str(review_columns(table, "y")["when"].reason)


@pytest.mark.parametrize(
    ("name", "cells", "reason", "usable"),
    [
        ("n", np.arange(ROWS), "numbers the rows", True),
        ("customer_id", rng.permutation(ROWS) * 7, "an id", True),
        ("start date", 45_000 + rng.integers(0, 300, ROWS), "dates", True),
        ("who", [f"person {n}" for n in range(ROWS)], "names, ids or free text", False),
        ("town", [f"town {n}" for n in range(60)], "60 levels", True),
        ("same", ["a", "A "], "single value", False),
        ("blank", [""], "empty", False),
        ("rare", ["", "", "", 1, "", "", "", 2], "mostly empty (75%", True),
        ("Postal Code", [10115, 80331, 20095], "postcode", True),
        ("flight_no", rng.integers(700, 8000, ROWS), "code", True),
        ("account", 40_000_000 + rng.permutation(ROWS) * 977, "code", True),
        ("office", [f"{n:05}" for n in rng.integers(1000, 30_000, ROWS)], "code", True),
        ("comment_num", rng.integers(0, 900, ROWS), None, True),
        ("price", rng.integers(400_000, 9_000_000, ROWS), None, True),
        ("paid", rng.permutation(ROWS) * 7, None, True),
        ("income", rng.permutation(ROWS) * 71 + 20_000, None, True),
        ("store_id", [1, 2, 3], None, True),
        ("month", ["May", "June", "March"], None, True),
        ("band", ["10-19", "20-29", "30-39"], None, True),
    ],
)
def test_review(name, cells, reason, usable):
    review = review_columns(table_of(**{name: cells}, y=coin), "y")[name]
    assert (review.use, review.usable) == (reason is None, usable)
    assert review.reason is None if reason is None else reason in str(review.reason)


def test_a_short_count_may_be_a_feature():
    table = read_table(b"x,y\n1,0\n2,0\n3,1\n4,0\n5,1\n6,1\n")
    assert review_columns(table, "y")["x"].use


def test_the_default_features_stay_within_the_limit():
    table = Table.from_arrays({f"g{n}": amount[:9] for n in range(1005)} | {"y": coin[:9]})
    assert sum(review.use for review in review_columns(table, "y").values()) == 1000


@pytest.mark.parametrize(("name", "rows"), [("penguins", 344), ("election", 944), ("cancer", 569)])
def test_examples_suit_the_default_descent(name, rows):
    example = EXAMPLES[name]
    table = example.table()
    target = table.columns[example.target]
    X = np.column_stack([table.columns[feature].numbers for feature in example.features])
    complete = ~(np.isnan(X).any(axis=1) | target.missing)
    X, y = X[complete], target.codes[complete] == target.labels.index(*example.positive)
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    best = logreg.fit(X, y)
    assert (table.rows, best.status) == (rows, "converged")
    assert logreg.gradient_descent(X, y, alpha=2, steps=300).costs[-1] - best.cost < 1e-4


@pytest.mark.parametrize(
    ("name", "cells", "used"),
    [
        ("case_key", rng.permutation(300)[:ROWS] + 500, False),
        ("Subject", np.arange(ROWS) // 4 + 17, False),
        ("ID", [f"X{number // 6}" for number in range(ROWS)], False),
        ("Subject", ["maths", "history", "art"], True),
        ("income", rng.permutation(90_000)[:ROWS], True),
        ("weight", rng.integers(500, 800, ROWS), True),
    ],
)
def test_an_id_is_known_by_its_name_or_by_never_repeating(name, cells, used):
    assert review_columns(table_of(y=coin, **{name: cells}), "y")[name].use == used
