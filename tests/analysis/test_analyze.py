"""What an analysis reports, and what it withholds."""

import math
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from logreg_app import DataError, analyze
from logreg_app.analysis import findings
from logreg_app.analysis.estimates.steps import suggested_steps
from tests.tables import as_csv, clinic, clinic_terms, newton, with_a_pure_level

SIX = [0, 0, 1, 0, 1, 1]
SEPARATED = as_csv({"x": range(1, 7), "y": [0, 0, 0, 1, 1, 1]})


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
    curves = [fit.effect("x").table[["probability", "lower", "upper"]] for fit in (analysis, plain)]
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
    columns = with_a_pure_level(clinic())
    analysis = analyze(as_csv(columns))
    assert analysis.unbounded_terms == ["ward=Zeta"]
    assert "“ward=Zeta”" in str(findings.trouble(analysis))
    assert analysis.coefficients.loc["ward=Zeta"].isna().all()
    # In the limit, the other terms are fitted to the other rows.
    theta, covariance = newton(*clinic_terms({name: v[4:] for name, v in columns.items()}))
    others = analysis.coefficients.drop("ward=Zeta")
    np.testing.assert_allclose(others["estimate"], theta, rtol=1e-6)
    np.testing.assert_allclose(others["std_error"], np.sqrt(np.diag(covariance)), rtol=1e-6)


@pytest.mark.parametrize(
    "data", [SEPARATED, as_csv(with_a_pure_level(clinic()))], ids=["full", "quasi"]
)
@pytest.mark.parametrize("cure", [{"firth": True}, {"lam": 1}, {"lam": 1, "penalty": "l1"}])
def test_each_cure_gives_finite_estimates(data, cure):
    analysis = analyze(data, **cure)
    assert findings.trouble(analysis) is None
    assert np.isfinite(analysis.coefficients["estimate"]).all()
    assert analysis.predict(data)["probability"].between(0, 1, inclusive="neither").all()


def test_a_penalised_fit_has_no_p_values_and_no_band():
    analysis = analyze(as_csv(clinic()), lam=2)
    assert list(analysis.coefficients.dropna(axis=1, how="all")) == ["estimate", "odds_ratio"]
    assert analysis.effect("age").table["lower"].isna().all()
    assert analysis.tests["p_value"].isna().all()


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


def test_a_step_scales_the_odds_ratios_and_nothing_else():
    data, pair = as_csv(clinic()), [("age", "ward")]
    plain = analyze(data, interactions=pair).coefficients
    stepped = analyze(data, interactions=pair, per={"Age": 10}).coefficients
    steps = np.where(plain.index.str.contains("age"), 10, 1)
    np.testing.assert_array_equal(stepped.iloc[:, :6], plain.iloc[:, :6])
    np.testing.assert_allclose(stepped.iloc[:, 6:], plain.iloc[:, 6:] ** steps[:, None])
    assert "adding 10 to “age”" in str(findings.example_reading(analyze(data, per={"age": 10}), 1))
    with pytest.raises(DataError, match="“ward” is a category"):
        analyze(data, per={"ward": 2})


def test_suggested_steps_are_round_and_suit_the_spread():
    columns = clinic()
    dose = np.array(columns["dose"])
    columns |= {"income": (13_000 * dose[::-1]).round(), "share": np.roll(dose, 1) / 25}
    columns |= {"smokes": [0, 1] * 150, "children": [0] * 280 + [1, 2] * 10}
    steps = suggested_steps(analyze(as_csv(columns), "ill", None, set(columns) - {"ill"}).design)
    assert steps == {"age": 10, "dose": 1, "income": 10_000, "share": 0.05, "children": 1}


def test_the_summary_is_short_and_is_the_repr():
    columns = clinic()
    columns["age"][0] = ""
    analysis = analyze(as_csv(columns))
    assert (analysis.target, analysis.positive, analysis.cases) == ("ill", ["yes"], 299)
    assert analysis.features == ["age", "dose", "ward"]
    assert "Rows: 300 read, 299 used, 1 dropped." in analysis.notes
    assert repr(analysis) == analysis.summary()
    assert len(repr(analysis)) < 1500
    assert f"{analysis.fit.theta[2]:.5g}" in repr(analysis)
    assert "completely separated" in repr(analyze(SEPARATED))


def test_an_odds_ratio_and_the_equation_in_words():
    rows = [("a", 1)] * 2 + [("a", 0)] * 4 + [("b", 1)] * 3 + [("b", 0)] * 2
    analysis = analyze(as_csv(dict(zip("gy", zip(*rows, strict=True), strict=True))))
    assert str(findings.example_reading(analysis, 1)).endswith(
        "“g” is “b” has 3.00 times the odds of one where it is “a”."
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
