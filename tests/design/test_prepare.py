"""From a table to X and y: rows, levels, terms and limits."""

import tracemalloc

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import DataError, analyze
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import prepare
from logreg_app.design.resolve import resolve
from logreg_app.reader.read import read_table
from logreg_app.reader.table import Table
from tests.tables import as_csv, clinic

GAPS = b"""a,b,unused,y
1,red,,yes
2,,,no
,blue,1,yes
4,green,1,
5,red,,no
9,blue,,no
,pink,,yes
7,red,,yes
"""


def design_of(data, *choices, **options):
    return prepare(read_table(data), Choices(*choices, **options))


def test_rows_are_dropped_for_chosen_columns_only_and_accounted_for():
    design = design_of(GAPS, "y", features=("a", "b"))
    row_counts = design.row_counts
    assert design.rows.tolist() == [0, 4, 5, 7]
    assert (row_counts.read, row_counts.used, row_counts.dropped) == (8, 4, 4)
    assert row_counts.missing == {"y": 1, "a": 2, "b": 1}
    assert (row_counts.positive_share_before, row_counts.positive_share) == (4 / 7, 0.5)
    assert "from 57.1% to 50.0%" in str(row_counts.messages()[-1])


def test_levels_come_from_the_rows_used():
    design = design_of(GAPS, "y", features=("a", "b"))
    assert design.recipe.terms == ("a", "b=red")
    assert design.X.tolist() == [[1, 1], [5, 1], [9, 0], [7, 1]]
    assert design.y.tolist() == [1, 0, 0, 1]


def test_classes_come_from_the_rows_used():
    design = design_of(b"x,y\n1,a\n2,b\n,c\n3,a\n4,d\n5,b\n", "y", ("a", "c"), ("x",))
    assert (design.positive, design.negative) == (("a",), ("b", "d"))


def test_filling_uses_the_median_and_a_level_of_its_own():
    design = design_of(GAPS, "y", features=("a", "b"), missing="fill")
    assert design.recipe.terms == ("a", "b=pink", "b=red", "b=(missing)")
    assert design.X[:, 0].tolist() == [1, 2, 5, 5, 9, 5, 7]
    assert design.X[:, 3].tolist() == [0, 1, 0, 0, 0, 0, 0]
    assert design.row_counts.filled == {"a": 2, "b": 1}
    assert design.row_counts.missing == {"y": 1}


def test_a_level_already_called_missing_stays_apart_from_the_gaps():
    data = b"b,y\n(Missing),1\n,0\nred,1\nred,0\n"
    terms = design_of(data, "y", features=("b",), missing="fill").recipe.terms
    assert terms == ("b=red", "b=(missing) (2)")


def test_another_reference_level_shifts_the_coefficients_and_nothing_else():
    data = as_csv(clinic())
    east, west = analyze(data), analyze(data, references={"Ward": "west"})
    before, after = east.coefficients["estimate"], west.coefficients["estimate"]
    assert list(after.index) == ["intercept", "age", "dose", "ward=East", "ward=North"]
    assert after["ward=North"] == pytest.approx(before["ward=North"] - before["ward=West"])
    assert west.log_likelihood == pytest.approx(east.log_likelihood)


def test_declared_categories_sort_by_value():
    data = b"n,y\n10,1\n2.0,0\n1,1\n2,1\n10,0\n1,0\n"
    assert design_of(data, "y", None, ("n",), ("n",)).recipe.terms == ("n=2", "n=10")


def test_powers_of_numbers_follow_the_inputs():
    columns = clinic(40)
    design = design_of(as_csv(columns), "ill", None, ("age", "ward", "dose"), degree=2)
    assert design.recipe.terms == (
        *("age", "ward=North", "ward=West", "dose"),
        *("age^2", "age*dose", "dose^2"),
    )
    assert design.recipe.input_is_dummy == (False, True, True, False)
    assert design.recipe.input_columns == ("age", "ward", "ward", "dose")
    age, dose = np.array(columns["age"]), np.array(columns["dose"])
    np.testing.assert_allclose(design.X[:, 4:].T, [age**2, age * dose, dose**2])


def test_term_names_never_collide():
    columns = clinic(60)
    columns |= dict.fromkeys(("intercept", "ward=West", "age^2"), columns["dose"])
    features = ("intercept", "ward", "ward=West", "age", "age^2")
    terms = design_of(as_csv(columns), "ill", None, features, degree=2).recipe.terms
    assert len({"intercept", *terms}) == len(terms) + 1
    assert {"intercept (2)", "ward=West (2)", "age^2 (2)"} < set(terms)


def test_resolving_is_lenient_about_spelling_and_final():
    table = read_table(as_csv(clinic(40)))
    resolved = resolve(table, Choices(" ILL", ("Yes",), ("Age", "age")))
    assert resolved == Choices("ill", ("yes",), ("age",))
    assert resolve(table, resolved) == resolved


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"target": "dose"}, "quantity with many different values"),
        ({"target": "site"}, "only one class"),
        ({"target": "empty"}, "no values"),
        ({"target": "name"}, "too many to be classes"),
        ({"target": "nope"}, "no column “nope”"),
        ({"positive": ["maybe"]}, "no value “maybe”"),
        ({"positive": ["yes", "no"]}, "leave at least one out"),
        ({"positive": []}, "at least one class"),
        ({"features": []}, "Choose a feature"),
        ({"features": ["ill"]}, "cannot also be a feature"),
        ({"features": ["name"]}, "like a name or an id"),
        ({"features": ["site"]}, "one value in all the rows"),
        ({"features": ["empty"]}, "No row is complete"),
        ({"features": ["empty"], "missing": "fill"}, "“empty” has no values"),
        ({"features": ["when ill"]}, "Only one class of “ill” is left"),
        ({"features": ["huge"], "degree": 6}, "too large to compute with"),
        ({"features": ["n" * 1001]}, "characters long"),
        ({"references": {"ward": "South"}}, "no value “South”"),
        ({"missing": "guess"}, "“drop”, “fill”"),
        ({"degree": 0}, "whole number"),
        ({"lam": float("nan")}, "finite number"),
        ({"lam": 1, "penalty": "l3"}, "“l1”, “l2”"),
        ({"lam": 1, "firth": True}, "λ = 0"),
    ],
)
def test_what_cannot_be_modelled_is_explained(options, cause):
    columns = clinic(120)
    columns |= {
        "site": ["A"] * 120,
        "empty": [""] * 120,
        "name": [f"person {row}" for row in range(120)],
        "when ill": [row if ill == "yes" else "" for row, ill in enumerate(columns["ill"])],
        "huge": [f"{age}e60" for age in columns["age"]],
        "n" * 1001: columns["dose"],
    }
    with pytest.raises(DataError, match=cause):
        analyze(as_csv(columns), **{"target": "ill"} | options)


@pytest.mark.parametrize(
    ("columns", "options", "cause"),
    [
        (10, {"degree": 8}, "43,757 terms"),
        (4, {"degree": 9}, "100,000 rows × 714 terms"),
        (1, {"categorical": ("x0",)}, "too many to be categories"),
    ],
)
def test_limits_are_refused_before_allocating(columns, options, cause):
    random = np.random.default_rng(0)
    arrays = {f"x{j}": random.random(100_000) for j in range(columns)}
    table = Table.from_arrays(arrays | {"y": random.integers(0, 2, 100_000)})
    tracemalloc.start()
    try:
        with pytest.raises(DataError, match=cause):
            prepare(table, Choices("y", ("1",), tuple(arrays), **options))
        assert tracemalloc.get_traced_memory()[1] < 10e6
    finally:
        tracemalloc.stop()


ROW = st.tuples(
    st.sampled_from(["", "1", "2.5", "-3"]),
    st.sampled_from(["", "red", "blue"]),
    st.sampled_from(["", "0", "1"]),
)


@given(st.lists(ROW, max_size=20), st.sampled_from(["drop", "fill"]))
def test_every_row_is_used_or_accounted_for(rows, missing):
    rows = [("0", "red", "0"), ("4", "blue", "1"), *rows]
    a, b, y = zip(*rows, strict=True)
    data = as_csv({"id": range(len(rows)), "a": a, "b": b, "y": y})
    design = design_of(data, "y", ("1",), ("a", "b"), missing=missing)
    kept = [i for i, row in enumerate(rows) if (all(row) if missing == "drop" else row[2])]
    assert design.rows.tolist() == kept
    assert design.y.tolist() == [float(y[i]) for i in kept]
    assert design.row_counts.dropped == len(rows) - len(kept)
    assert np.isfinite(design.X).all()
