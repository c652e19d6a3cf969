"""All that was guessed, merged, converted or dropped is said, and nothing else."""

import numpy as np
import pytest

from logreg_app import analyze
from tests.tables import as_csv, clinic

COLUMNS = clinic(100)
AGE, DOSE, WARD, ILL = COLUMNS.values()


def notes(columns, **options):
    return " ".join(map(str, analyze(as_csv(columns), **options).design.notes))


def test_a_clean_file_has_only_its_account():
    assert notes(COLUMNS, target="ill") == "Rows: 100 read, 100 used, 0 dropped."


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ({}, "The target “ill” is a guess"),
        ({"ill": ["Paid"] * 70 + ["Late"] * 30}, "“Late” is taken, as no other class is rarer"),
        ({"ward": ["east", *WARD[1:]]}, "“east” read as “East”"),
        ({"age": [f"{age} %" for age in AGE]}, f"“{AGE[0]} %” is read as {AGE[0]}"),
        ({"age": ["unknown", *AGE[1:]]}, "row 2 has “unknown”"),
        (
            {"zip": np.resize([10001, 94110, 60601], 100)},
            "Left out: “zip”. It looks like an id, a post",
        ),
        ({"dose": [""] * 30 + DOSE[30:]}, "30% of the rows are dropped as incomplete"),
        (
            {"dose": ["" if w == "West" else d for d, w in zip(DOSE, WARD, strict=True)]},
            "No row is left where “ward” is “West”. Such rows have gaps in “dose”.",
        ),
        ({name: cells[:60] + cells[:40] for name, cells in COLUMNS.items()}, "40 of the 100 rows"),
    ],
)
def test_it_is_said(changes, said):
    assert said in notes(COLUMNS | changes)


def test_rows_that_repeat_by_chance_are_not_called_copies():
    assert "copies" not in notes({"ward": WARD, "ill": ILL})
