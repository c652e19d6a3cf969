"""Public files with R's answers for counts, terms, tests and intervals."""

import pytest

from logreg.stats.metrics import hosmer_lemeshow
from logreg_app import analyze
from logreg_app.analysis import findings
from tests.reference import MODELLING


def hosmer(analysis):
    return hosmer_lemeshow(analysis.training.y, analysis.training.probabilities)._asdict()


def most_influential(analysis):
    table = analysis.influence.assign(position=range(analysis.cases)).drop(columns="shift")
    return table.nlargest(5, "cooks_distance").to_dict("records")


OURS = {
    "cases": lambda a: a.cases,
    "log_likelihood": lambda a: a.log_likelihood,
    "coefficients": lambda a: a.coefficients["estimate"].to_dict(),
    "standard_errors": lambda a: a.coefficients["std_error"].to_dict(),
    "profile_intervals": lambda a: a.coefficients[["ci_lower", "ci_upper"]].T.to_dict("list"),
    "profile_p_values": lambda a: a.coefficients["p_value"].to_dict(),
    "tests": lambda a: a.tests.to_dict("index"),
    "crude": lambda a: a.crude["estimate"].to_dict(),
    "vif": lambda a: a.vif.to_dict(),
    "first_probabilities": lambda a: a.training.probabilities[:5].tolist(),
    "average_probability": lambda a: {"rank": a.effect("rank").table["probability"].to_dict()},
    "most_influential": most_influential,
    "hosmer_lemeshow": hosmer,
}


def assert_agrees(ours, expected):
    if isinstance(expected, dict | list):
        for key in expected if isinstance(expected, dict) else range(len(expected)):
            assert_agrees(ours[key], expected[key])
    else:
        assert ours == pytest.approx(expected, rel=1e-5, abs=0)


@pytest.mark.parametrize("name", MODELLING)
def test_every_number_is_rs(reference, name):
    case = MODELLING[name]
    profile = "profile_intervals" in case and not case["arguments"].get("firth")
    arguments = case["arguments"] | ({"intervals": "profile"} if profile else {})
    analysis = analyze(reference / case["file"], **arguments)
    assert list(analysis.terms) == list(case.get("coefficients", analysis.terms))
    for key in case.keys() - {"name", "file", "arguments"}:
        assert_agrees(OURS[key](analysis), case[key])


def test_birth_weight_gives_low_birth_weight_away(reference):
    analysis = analyze(reference / "lowbwt_jasp.csv", "low")
    assert analysis.separation.giveaways == ("bwt",)
    assert str(findings.cures(analysis)[0].label) == "Leave out “bwt”"


def test_adding_age_to_titanic_is_judged_on_the_rows_that_have_one(reference):
    def fitted(*features):
        return analyze(reference / "titanic_train.csv", "Survived", features=features)

    comparison = fitted("Pclass", "Sex").compare(fitted("Pclass", "Sex", "Age"))
    assert comparison.cases == 714
    assert -comparison.table["aic"].diff()["second"] == pytest.approx(24, abs=1)


def test_telcos_monthly_charges_are_not_taken_at_face_value(reference):
    analysis = analyze(reference / "Telco-Customer-Churn.csv", "Churn")
    assert analysis.vif["MonthlyCharges"] > 500
    overlap = analysis.checks[0]
    assert overlap.undermines
    assert "MonthlyCharges" not in overlap.cure.changes["features"]
    assert "unlike any in the data" in str(analysis.effect("MonthlyCharges").notes[0])
    assert not analysis.effect("Contract").notes
