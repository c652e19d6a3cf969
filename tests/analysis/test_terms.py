"""Logs, curves, interactions and powers, and one case's probability."""

from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from logreg_app import DataError, analyze
from logreg_app.analysis import findings
from logreg_app.design.terms.spline import natural_spline
from tests.tables import as_csv, newton, wider_clinic

COLUMNS = {name: np.array(values) for name, values in wider_clinic().items()}
DATA = as_csv(COLUMNS)
Y = (COLUMNS["ill"] == "yes").astype(float)
CHOSEN = {"features": ["weight", "ward"], "logs": ["weight"], "interactions": [("ward", "weight")]}


def chosen_terms(weight, ward):
    log, north, west = np.log(weight), ward == "North", ward == "West"
    return np.column_stack([log, north, west, north * log, west * log])


def test_a_log_and_an_interaction_in_the_fit_and_in_each_fold():
    analysis, X = analyze(DATA, **CHOSEN), chosen_terms(COLUMNS["weight"], COLUMNS["ward"])
    assert analysis.terms[1::2] == ("log(weight)", "ward=West", "ward=West*log(weight)")
    assert list(analysis.tests.index) == ["weight", "ward", "ward*weight"]
    assert findings.equation(analysis).endswith("× [ward=West]*log(weight)")
    assert findings.example_reading(analysis, 1) is None
    np.testing.assert_allclose(analysis.fit.theta, newton(X, Y)[0], rtol=1e-6)
    held_out = analysis.cross_validate()
    out = held_out.fold == 0
    theta, _ = newton(X[~out], Y[~out])
    np.testing.assert_allclose(held_out.log_odds[out], theta[0] + X[out] @ theta[1:], atol=1e-6)


def test_a_fold_places_its_own_knots():
    options = {"features": ["weight"], "curves": ["weight"]}
    held_out = analyze(DATA, **options).cross_validate()
    out = held_out.fold == 0
    others = analyze(as_csv({name: v[~out] for name, v in COLUMNS.items()}), **options)
    expected = others.predict(DATA)["probability"][out]
    np.testing.assert_allclose(held_out.probabilities[out], expected, rtol=1e-6)


@given(st.lists(st.integers(-50, 50), min_size=4, max_size=4, unique=True))
def test_a_spline_spans_the_books_truncated_powers(knots):
    knots, x = sorted(map(float, knots)), np.linspace(-60, 60, 481)

    def d(k):
        cubes = np.maximum(x - knots[k], 0) ** 3 - np.maximum(x - knots[3], 0) ** 3
        return cubes / (knots[3] - knots[k])

    book, ours = np.column_stack([x**0, x, d(0) - d(2), d(1) - d(2)]), natural_spline(x, knots)
    np.testing.assert_allclose(book @ np.linalg.lstsq(book, ours)[0], ours, atol=1e-7)
    # The check for bends lets a straight line stand for the middle column.
    assert np.linalg.matrix_rank(np.column_stack([x**0, x, ours[:, [0, 2]]]), 1e-6) == 4


def test_a_curve_copes_with_a_column_that_is_mostly_zero():
    dose = np.maximum(COLUMNS["dose"] - 0.6, 0)
    analysis = analyze(as_csv({"dose": dose, "ill": Y}), curves=["dose"])
    assert (analysis.status, analysis.redundant_terms) == ("converged", [])


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"logs": ["dose"]}, "“dose” goes down to -.*logarithm"),
        ({"logs": ["ward"]}, "“ward” is a category"),
        ({"curves": ["smokes"]}, "“smokes” has fewer than four"),
        ({"curves": ["age"], "logs": ["age"]}, "not both"),
    ],
)
def test_a_term_that_cannot_be_made_is_refused_by_name(options, cause):
    with pytest.raises(DataError, match=cause):
        analyze(DATA, **options)


def test_a_new_value_with_no_logarithm_gets_a_note():
    model = analyze(DATA, **CHOSEN).model
    scored = model.predict(b"weight,ward\n70,East\n0,East\n")
    assert list(scored["probability"].isna()) == [False, True]
    assert "“weight” is 0 or less" in scored["note"][1]
    with pytest.raises(DataError, match="no logarithm"):
        model.explain({"weight": -1, "ward": "East"})
    with pytest.raises(DataError, match="“heavy”, which is not a number"):
        model.explain({"weight": "heavy", "ward": "East"})


@pytest.mark.parametrize("degree", [2, 3, 4])
def test_a_binary_column_has_products_but_no_powers(degree):
    columns = COLUMNS | {"sex": np.arange(300) % 2 + 1}
    names = ["smokes", "dose", "sex", "age"]
    analysis = analyze(as_csv(columns), "ill", None, names, degree=degree, lam=1)
    expected = {
        "*".join(n if k == 1 else f"{n}^{k}" for n, k in zip(names, powers, strict=True) if k)
        for powers in product(range(2), range(degree + 1), repeat=2)
        if 0 < sum(powers) <= degree
    }
    assert sorted(analysis.terms[1:]) == sorted(expected)
    product_column = analysis.design.X[:, analysis.terms.index("smokes*age") - 1]
    np.testing.assert_array_equal(product_column, columns["smokes"] * columns["age"])


def test_an_interaction_that_the_polynomial_has_is_not_repeated():
    analysis = analyze(DATA, features=["age", "dose"], degree=2, interactions=[("dose", "age")])
    assert analysis.terms[3:] == ("age^2", "age*dose", "dose^2")
    assert analysis.tests["df"].to_dict() == {"age": 2, "dose": 2, "age*dose": 1}


def test_one_case_has_an_interval_and_is_measured_from_the_typical_case():
    model = analyze(DATA, **CHOSEN).model
    theta, covariance = newton(chosen_terms(COLUMNS["weight"], COLUMNS["ward"]), Y)
    x = np.r_[1, chosen_terms(np.array([90.0]), np.array(["West"]))[0]]
    z, reach = x @ theta, 1.959964 * np.sqrt(x @ covariance @ x)
    found = model.explain({"weight": 90, "ward": "west"})
    expected = 1 / (1 + np.exp(-np.array([z, z - reach, z + reach])))
    np.testing.assert_allclose([found.probability, found.lower, found.upper], expected, rtol=1e-6)
    assert found.typical_log_odds + sum(found.contributions.values()) == pytest.approx(z)
    assert not any(model.explain(model.typical_case).contributions.values())


def test_one_case_beyond_the_training_range_gets_a_note():
    model = analyze(DATA, **CHOSEN).model
    assert not model.explain(model.typical_case).notes
    (note,) = model.explain(model.typical_case | {"weight": 500}).notes
    assert str(note) == "“weight” is outside the range of the training rows."
