"""Every public file with an answer from R, through `analyze`."""

import numpy as np
import pytest

from logreg_app import analyze, load_model, save_model
from tests.reference import CASES


def cases(key):
    return pytest.mark.parametrize("name", [name for name, case in CASES.items() if key in case])


def run(folder, name, **options):
    case = CASES[name]
    arguments = {key: case[key] for key in ("target", "positive", "features", "categorical")}
    return case, analyze(folder / case["file"], **arguments, **options)


def assert_coefficients(analysis, expected):
    table = analysis.coefficients.drop(analysis.redundant_terms)
    assert list(table.index) == list(expected["coefficients"])
    for column, key in ("estimate", "coefficients"), ("std_error", "standard_errors"):
        assert table[column].to_dict() == pytest.approx(expected[key], rel=1e-6, abs=0)


@cases("status")
def test_rows_status_and_named_terms(reference, name):
    case, analysis = run(reference, name)
    assert analysis.design.row_counts.read == case["rows_in_file"]
    assert analysis.rows_used == case["rows_used"]
    assert analysis.status == case["status"]
    assert analysis.redundant_terms == case.get("redundant_terms", [])
    withheld = analysis.coefficients.isna().all(axis=1)
    if case["status"] == "separated":
        assert withheld.all()
    else:
        assert analysis.unbounded_terms == case.get("unbounded_terms", [])
        named = analysis.redundant_terms + analysis.unbounded_terms
        assert set(withheld.index[withheld]) == set(named)


@cases("coefficients")
def test_estimates_and_likelihood(reference, name):
    case, analysis = run(reference, name)
    assert_coefficients(analysis, case)
    likelihood = analysis.likelihood
    assert analysis.log_likelihood == pytest.approx(case["log_likelihood"], rel=1e-6)
    assert likelihood.null_log_likelihood == pytest.approx(case["null_log_likelihood"], rel=1e-6)
    assert likelihood.mcfadden == pytest.approx(case["pseudo_r2"]["mcfadden"], rel=1e-6)
    # Rounding broke a tie in the stored Challenger value: 87.5 of its 112 pairs are in order.
    auc = 87.5 / 112 if name == "challenger" else case["training_auc"]
    assert analysis.training.auc == pytest.approx(auc, rel=1e-6)
    assert analysis.training.confusion().accuracy == pytest.approx(case["training_accuracy"])


@cases("firth")
def test_firth(reference, name):
    case, analysis = run(reference, name, firth=True)
    assert analysis.status == "converged"
    assert_coefficients(analysis, case["firth"])


@cases("predictions")
def test_second_file(reference, name):
    case, analysis = run(reference, name)
    expected = np.array(case["predictions"]["probabilities"], dtype=float)
    for model in analysis, load_model(save_model(analysis.model)):
        scored = model.predict(reference / case["predictions"]["file"])
        np.testing.assert_allclose(scored["probability"], expected, rtol=1e-6)
        assert list(scored["note"].str.contains("is missing")) == list(np.isnan(expected))


def test_the_course_exercise_at_degree_six(reference):
    def fitted(lam):
        return analyze(reference / "ex2data2.txt", degree=6, lam=lam, standardise=False)

    assert fitted(0).fit.cost == pytest.approx(0.219290, abs=1e-6)
    for expected in CASES["ex2data2"]["exercise"]["fits"]:
        estimates = fitted(expected["lambda"]).coefficients["estimate"]
        np.testing.assert_allclose(estimates, expected["theta"], rtol=1e-6)
