"""Under separation: the smallest cause is named, and what the data determines is kept."""

from dataclasses import replace

import numpy as np
import pytest

from logreg_app import DataError, analyze, load_model, save_model
from logreg_app.analysis import findings
from logreg_app.analysis.result import fit_design
from logreg_app.design.prepare import prepare
from tests.tables import as_csv, clinic, wider_clinic, with_a_pure_level


def test_the_first_cure_for_a_giveaway_is_to_leave_it_out():
    columns = clinic()
    columns["fever"] = [37 + (ill == "yes") + j / 400 for j, ill in enumerate(columns["ill"])]
    analysis = analyze(as_csv(columns), "ill", logs=["fever"], interactions=[("age", "fever")])
    assert "300 of 300 cases without error: “fever”." in str(findings.trouble(analysis))
    choices = replace(analysis.choices, **findings.cures(analysis)[0].changes)
    cured = fit_design(prepare(analysis.design.table, choices), choices)
    assert (cured.status, cured.features) == ("converged", ["age", "dose", "ward"])
    hidden = analyze(as_csv(columns), "ill", firth=True).checks[0]
    assert (hidden.name, hidden.undermines) == ("giveaway", True)


def test_features_that_separate_only_together_are_named_without_the_others():
    columns = wider_clinic()
    columns["ill"] = (np.array(columns["age"]) + 20 * np.array(columns["dose"]) > 50).astype(int)
    analysis = analyze(as_csv(columns))
    assert analysis.separation.features == ("age", "dose")
    assert findings.cures(analysis)[0].changes["firth"]


@pytest.mark.parametrize("reference", ["East", "Zeta"])
@pytest.mark.parametrize("shift", [0, 1e9])
def test_one_rare_level_blocks_only_its_own_rows(reference, shift):
    columns = with_a_pure_level(clinic())
    columns["age"] = [age + shift for age in columns["age"]]
    options = {"features": ["age", "dose", "ward"]}
    analysis = analyze(as_csv(columns), references={"ward": reference}, **options)
    others = analyze(as_csv({name: values[4:] for name, values in columns.items()}), **options)
    assert analysis.separation.levels == ("ward=Zeta",)
    assert "in 4 of 300 cases" in str(findings.trouble(analysis))
    first_cure = findings.cures(analysis)[0].changes
    assert first_cure.get("references") == ((("ward", "North"),) if reference == "Zeta" else None)

    columns["dose"][9] = 1e9  # far out, but as well determined as any
    scored = load_model(save_model(analysis.model)).predict(as_csv(columns))
    expected = others.predict(as_csv(columns))["probability"]
    assert scored["probability"][:4].isna().all()
    np.testing.assert_allclose(scored["probability"], expected, rtol=1e-5)
    assert list(scored["note"].str.contains("does not determine")) == list(expected.isna())

    held_out = analysis.cross_validate()
    assert held_out.summary() == pytest.approx(others.cross_validate().summary(), rel=1e-5)
    assert "4 of 300 cases" in str(held_out.notes[0])
    effect = analysis.effect("ward").table.astype(float)
    assert np.isnan(effect["probability"]["Zeta"])
    np.testing.assert_allclose(
        effect.drop("Zeta"), others.effect("ward").table.astype(float), rtol=1e-5
    )
    rare = analysis.model.explain(analysis.model.typical_case | {"ward": "Zeta"})
    assert np.isnan(rare.probability)
    assert rare.notes


def test_too_few_determined_cases_are_named_as_the_reason_not_to_validate():
    analysis = analyze(as_csv({"x": [1, 2, 3, 4, 4, 5, 6, 7], "y": [0, 0, 0, 0, 1, 1, 1, 1]}))
    with pytest.raises(DataError, match="too few cases a probability"):
        analysis.cross_validate()
