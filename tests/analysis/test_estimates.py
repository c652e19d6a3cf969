"""Average probabilities, and comparing two models."""

import numpy as np
import pytest

from logreg_app import DataError, analyze
from logreg_app.analysis.estimates import effects
from tests.tables import as_csv, clinic, clinic_terms, newton, wider_clinic

DATA = as_csv(wider_clinic())


def test_the_average_and_its_interval_by_finite_differences():
    X, y = clinic_terms(clinic())
    theta, covariance = newton(X, y)

    def log_odds_of_mean(theta):
        mean = np.mean(1 / (1 + np.exp(-theta[0] - 20 * theta[1] - X[:, 1:] @ theta[2:])))
        return np.log(mean / (1 - mean))

    steps = 1e-6 * np.eye(5)
    slope = np.array([log_odds_of_mean(theta + h) - log_odds_of_mean(theta - h) for h in steps])
    reach = 1.959964 * np.sqrt(slope @ covariance @ slope) / 2e-6
    z = log_odds_of_mean(theta) + np.array([0, -reach, reach])
    effect = analyze(as_csv(clinic())).effect("age")
    found = effect.table.loc[20.0, ["probability", "lower", "upper"]].astype(float)
    np.testing.assert_allclose(found, 1 / (1 + np.exp(-z)), rtol=1e-5)
    assert not effect.notes
    assert list(effect.table.index[effect.table["round"]]) == [20, 30, 40, 50, 60, 70]
    assert list(effect.curves[0].observed[["cases", "events"]].sum()) == [300, y.sum()]


@pytest.mark.parametrize(
    "terms",
    [
        {},
        {"degree": 2},
        {"logs": ["weight"], "curves": ["age"], "interactions": [("weight", "dose")]},
        {"interactions": [("weight", "ward"), ("ward", "age"), ("age", "dose")]},
    ],
)
@pytest.mark.parametrize(("name", "by"), [("weight", None), ("ward", "dose"), ("age", "ward")])
def test_an_average_is_that_of_predicting_the_changed_file(terms, name, by):
    columns = wider_clinic(120, 3) | {"n": [1, 4, 2] * 40}
    analysis = analyze(as_csv(columns), "ill", count="n", **terms)
    for at, predicted, _ in analysis.effect(name, by).curves:
        for value, probability in predicted[["value", "probability"]].to_numpy()[::-5]:
            changed = columns | {name: [value] * 120} | ({by: [at] * 120} if by else {})
            each = analysis.predict(as_csv(changed))["probability"]
            assert probability == pytest.approx(np.average(each, weights=columns["n"]))


def test_a_saturated_interaction_gives_back_the_observed_rates():
    analysis = analyze(DATA, features=["ward", "smokes"], interactions=[("ward", "smokes")])
    assert effects.partners(analysis.design, "smokes") == ["ward"]
    effect = analysis.effect("smokes", by="ward")
    assert [curve.at for curve in effect.curves] == ["East", "North", "West"]
    for _, predicted, observed in effect.curves:
        assert list(predicted["value"]) == list(observed["value"]) == ["0", "1"]
        np.testing.assert_allclose(predicted["probability"], observed["rate"], rtol=1e-6)


def test_cases_that_cannot_exist_are_pointed_out():
    columns = wider_clinic()
    columns["born"] = [2020 - age - j % 2 for j, age in enumerate(columns["age"])]
    columns["bed"] = ["none" if w == "East" else "ab"[j % 2] for j, w in enumerate(columns["ward"])]
    analysis = analyze(as_csv(columns), "ill")
    noted = [name for name in analysis.features if analysis.effect(name).notes]
    assert noted == ["age", "ward", "born", "bed"]


def test_a_sample_is_averaged_only_with_a_note(monkeypatch):
    analysis = analyze(as_csv(clinic(2000)))
    whole = analysis.effect("ward").table["probability"]
    monkeypatch.setattr(effects, "MOST_CELLS", 30_000)
    sampled = analysis.effect("ward")
    assert str(sampled.notes[0]) == "The average is over 667 of the 2,000 cases."
    np.testing.assert_allclose(sampled.table["probability"], whole, atol=0.02)


def test_models_are_compared_on_the_rows_that_both_can_use():
    columns = clinic()
    columns["dose"][:100] = [""] * 100
    small, large = ["age"], ["age", "dose"]
    comparison = analyze(as_csv(columns), features=small).compare(
        analyze(as_csv(columns), features=large)
    )
    shared = as_csv({name: values[100:] for name, values in columns.items()})
    alone = [analyze(shared, features=features) for features in (small, large)]
    assert comparison.cases == 200
    expected = [[model.likelihood.aic, model.cross_validate().auc] for model in alone]
    np.testing.assert_allclose(comparison.table[["aic", "held_out_auc"]], expected)
    np.testing.assert_allclose(comparison.test, alone[1].tests.loc["dose"])
    assert "AIC favours the second model" in " ".join(map(str, comparison.sentences))


@pytest.mark.parametrize(
    ("other", "df"),
    [
        ({"curves": ["weight"]}, 2),
        ({"degree": 2}, 1),
        ({"logs": ["weight"]}, None),
        ({"features": ["age", "dose"]}, None),
        ({"features": ["weight", "dose"], "firth": True}, None),
    ],
)
def test_only_nested_likelihoods_are_tested(other, df):
    line = {"features": ["weight"]}
    test = analyze(DATA, **line | other).compare(analyze(DATA, **line)).test
    assert (test and test.df) == df


@pytest.mark.parametrize("other", [{"positive": "no"}, {"target": "smokes"}])
def test_models_of_different_outcomes_are_not_compared(other):
    with pytest.raises(DataError, match="same outcome"):
        analyze(DATA).compare(analyze(DATA, **other))
