"""The bundled data sets against R. fixtures/answers.R makes the stored answers."""

import csv
from functools import cache
from pathlib import Path

import numpy as np
import pytest

from logreg_app import analyze

EXAMPLES = Path(__file__).parents[2] / "logreg_app" / "examples"
with open(Path(__file__).parent / "fixtures" / "answers.csv") as file:
    ANSWERS = {(case, what): list(map(float, values)) for case, what, *values in csv.reader(file)}

VOTERS = {"target": "vote", "positive": "Dole"}
ARGUMENTS = {
    "penguins": {
        "target": "sex",
        "positive": "male",
        "features": ["species", "bill_depth_mm", "body_mass_g"],
    },
    "cancer": {
        "target": "diagnosis",
        "positive": "malignant",
        "features": ["mean_radius", "mean_texture"],
    },
    "election": VOTERS | {"features": ["age", "own_left_right", "income_band"]},
    "election_terms": VOTERS
    | {
        "features": ["age", "own_left_right", "income_band", "tv_news_days"],
        "curves": ["age"],
        "logs": ["income_band"],
        "interactions": [("own_left_right", "income_band"), ("age", "tv_news_days")],
    },
}
BEYOND = b"age,own_left_right,income_band,tv_news_days\n5,4,10,3\n110,4,10,3\n"
OURS = {
    "estimate": lambda a: a.coefficients["estimate"],
    "std_error": lambda a: a.coefficients["std_error"],
    "log_likelihood": lambda a: [a.log_likelihood],
    "first_probabilities": lambda a: a.training.probabilities[:5],
    "first_cooks_distances": lambda a: a.influence["cooks_distance"].iloc[:5],
    "chi_squared": lambda a: a.tests["chi_squared"],
    "profile_lower": lambda a: a.coefficients["ci_lower"],
    "profile_upper": lambda a: a.coefficients["ci_upper"],
    "vif": lambda a: a.vif,
    "crude": lambda a: a.crude["estimate"],
    "average_probability": lambda a: a.effect("species").table["probability"],
    "beyond_the_ages": lambda a: a.predict(BEYOND)["probability"],
}


@cache
def fitted(case):
    file = EXAMPLES / f"{case.partition('_')[0]}.csv"
    return analyze(file, **ARGUMENTS[case], intervals="profile")


@pytest.mark.parametrize(("case", "what"), ANSWERS)
def test_our_numbers_are_rs(case, what):
    np.testing.assert_allclose(OURS[what](fitted(case)), ANSWERS[case, what], rtol=1e-5, atol=1e-12)
