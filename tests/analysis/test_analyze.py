"""What an analysis reports, and what it withholds."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from logreg_app import DataError, analyze
from logreg_app.analysis import findings
from logreg_app.analysis.effects import effect
from tests.tables import as_csv, clinic, clinic_terms, newton

SIX = [0, 0, 1, 0, 1, 1]
SEPARATED = as_csv({"x": range(1, 7), "y": [0, 0, 0, 1, 1, 1]})


def with_a_pure_level():
    columns = clinic()
    columns["ward"][:4], columns["ill"][:4] = ["Zeta"] * 4, ["yes"] * 4
    return columns


def test_the_table_is_the_textbooks():
    columns = clinic()
    theta, covariance = newton(*clinic_terms(columns))
    error = np.sqrt(np.diag(covariance))
    reach = 1.959963984540054 * error
    expected = {
        "estimate": theta,
        "std_error": error,
        "z": theta / error,
        "p_value": [math.erfc(abs(z) / 2**0.5) for z in theta / error],
        "ci_lower": theta - reach,
        "ci_upper": theta + reach,
        "odds_ratio": np.exp(theta),
        "odds_ratio_lower": np.exp(theta - reach),
        "odds_ratio_upper": np.exp(theta + reach),
    }
    table = analyze(as_csv(columns)).coefficients
    assert list(table) == list(expected)
    np.testing.assert_allclose(table.T, list(expected.values()), rtol=1e-6)


@pytest.mark.parametrize(("scale", "shift"), [(1, 0), (1e-6, 0), (1e6, 0), (1, 1e9)])
def test_units_change_nothing_but_the_units(scale, shift):
    plain = analyze(as_csv({"x": range(1, 7), "y": SIX}), features=["x"])
    x = [value * scale + shift for value in range(1, 7)]
    analysis = analyze(as_csv({"x": x, "y": SIX}), features=["x"])
    slope = analysis.coefficients.loc["x"]
    assert slope["estimate"] * scale == pytest.approx(1.214028, rel=1e-6)
    assert slope["p_value"] == pytest.approx(plain.coefficients.loc["x", "p_value"], rel=1e-6)
    curves = [effect(fit, fit.design.recipe.features[0])[1:] for fit in (analysis, plain)]
    np.testing.assert_allclose(*curves, atol=1e-5)


@pytest.mark.parametrize("positive", [None, True, "true", [True]])
def test_a_true_false_target_gives_the_same_sign(positive):
    analysis = analyze(as_csv({"x": range(1, 7), "y": map(bool, SIX)}), positive=positive)
    assert analysis.coefficients.loc["x", "estimate"] == pytest.approx(1.214028, rel=1e-6)


def test_separation_withholds_every_number_and_says_why():
    analysis = analyze(SEPARATED)
    assert analysis.status == "separated"
    assert analysis.coefficients.isna().all(axis=None)
    assert "completely separated" in str(findings.trouble(analysis))
    with pytest.raises(DataError, match="Firth"):
        analysis.predict(SEPARATED)


def test_quasi_separation_withholds_only_the_unbounded_term():
    columns = with_a_pure_level()
    analysis = analyze(as_csv(columns))
    assert analysis.unbounded_terms == ["ward=Zeta"]
    assert "“ward=Zeta”" in str(findings.trouble(analysis))
    assert analysis.coefficients.loc["ward=Zeta"].isna().all()
    # In the limit, the other terms are fitted to the other rows.
    theta, covariance = newton(*clinic_terms({name: v[4:] for name, v in columns.items()}))
    others = analysis.coefficients.drop("ward=Zeta")
    np.testing.assert_allclose(others["estimate"], theta, rtol=1e-6)
    np.testing.assert_allclose(others["std_error"], np.sqrt(np.diag(covariance)), rtol=1e-6)


@pytest.mark.parametrize("data", [SEPARATED, as_csv(with_a_pure_level())], ids=["full", "quasi"])
@pytest.mark.parametrize("cure", [{"firth": True}, {"lam": 1}, {"lam": 1, "penalty": "l1"}])
def test_each_cure_gives_finite_estimates(data, cure):
    analysis = analyze(data, **cure)
    assert findings.trouble(analysis) is None
    assert np.isfinite(analysis.coefficients["estimate"]).all()
    assert analysis.predict(data)["probability"].between(0, 1, inclusive="neither").all()


def test_a_penalised_fit_has_no_p_values_and_no_band():
    analysis = analyze(as_csv(clinic()), lam=2)
    assert list(analysis.coefficients.dropna(axis=1, how="all")) == ["estimate", "odds_ratio"]
    assert effect(analysis, analysis.design.recipe.features[0]).lower is None


def test_redundant_and_constant_terms_are_named_and_the_earlier_one_kept():
    columns = clinic()
    plain = analyze(as_csv(columns))
    columns |= {"months": [12 * age for age in columns["age"]], "one": [1] * 300, "site": "A" * 300}
    analysis = analyze(as_csv(columns), "ill", features=[c for c in columns if c != "ill"])
    assert analysis.redundant_terms == ["months", "one"]
    np.testing.assert_allclose(analysis.coefficients.dropna(), plain.coefficients, rtol=1e-6)
    constant, repeated = map(str, findings.left_out(analysis))
    assert constant.endswith("“one”, “site”.")
    assert repeated.endswith("“months”.")


def test_an_effect_holds_the_others_at_typical_values():
    columns = clinic(301)
    theta, covariance = newton(*clinic_terms(columns))
    analysis = analyze(as_csv(columns))
    curve = effect(analysis, analysis.design.recipe.features[2])
    age, dose = np.median(columns["age"]), np.median(columns["dose"])
    A = np.array([[1, age, dose, 0, 0], [1, age, dose, 1, 0], [1, age, dose, 0, 1]])
    reach = 1.959964 * np.sqrt(np.diag(A @ covariance @ A.T))
    for found, z in zip(curve[1:], A @ theta + [0 * reach, -reach, reach], strict=True):
        np.testing.assert_allclose(found, 1 / (1 + np.exp(-z)), rtol=1e-6)


def test_an_odds_ratio_and_the_equation_in_words():
    rows = [("a", 1)] * 2 + [("a", 0)] * 4 + [("b", 1)] * 3 + [("b", 0)] * 2
    analysis = analyze(as_csv(dict(zip("gy", zip(*rows, strict=True), strict=True))))
    assert str(findings.example_reading(analysis, 1)).endswith(
        "“g” is “b” has 3 times the odds of one where it is “a”."
    )
    assert findings.equation(analysis).split() == [
        "z",
        "=",
        "-0.693147",
        "+",
        "1.09861",
        "×",
        "[g=b]",
    ]


def test_analyze_needs_no_streamlit():
    code = "import sys, logreg_app; logreg_app.analyze(%r); sys.exit('streamlit' in sys.modules)"
    subprocess.run(
        [sys.executable, "-c", code % SEPARATED], cwd=Path(__file__).parents[2], check=True
    )
