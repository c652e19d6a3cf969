"""A counted table gives what the table with one row a case gives."""

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from logreg_app import analyze
from logreg_app.analysis.cross_validation import held_out_path
from logreg_app.analysis.estimates.steps import suggested_steps
from logreg_app.analysis.handover.journal import journal_table
from tests.tables import as_csv, wider_clinic

FEATURES = ["age", "weight", "ward", "smokes"]


def both(seed, with_trials, **options):
    random = np.random.default_rng(seed)
    columns = {name: np.array(wider_clinic(70, seed)[name], object) for name in FEATURES}
    columns["age"][::9] = ""
    counts = random.integers(0, 5, (70, 2))  # of events, and of non-events
    if not with_trials:
        counts[np.arange(70), random.integers(0, 2, 70)] = 0
    row = np.repeat(np.arange(70), counts.sum(axis=1))
    y = np.repeat(np.tile([1, 0], 70), counts.ravel())
    long = as_csv({name: values[row] for name, values in columns.items()} | {"y": y})
    outcome = counts[:, 0] if with_trials else np.sign(counts[:, 0])
    short = as_csv(columns | {"y": outcome, "n": counts.sum(axis=1)})
    counting = {"trials" if with_trials else "count": "n"}
    return (
        analyze(short, "y", features=FEATURES, **counting, **options),
        analyze(long, "y", features=FEATURES, **options),
    )


def numbers(analysis):
    held_out, model = analysis.cross_validate(3, seed=1), analysis.model
    effect = analysis.effect("weight", by="age")
    yield from (analysis.cases, analysis.likelihood.bic, analysis.coefficients, analysis.crude)
    yield from (analysis.tests, analysis.vif, analysis.influence.max(), effect.table.astype(float))
    yield from (curve.observed for curve in effect.curves)
    yield from (list(suggested_steps(analysis.design).values()), held_out.fold_aucs)
    yield model.explain(model.typical_case)[:4]
    for quality in analysis.training, held_out:
        yield from (list(quality.summary(0.4321).values()), quality.gains.found[-5:])
    path = held_out_path(analysis.design.table, analysis.design.choices, [0.5, 20], 3)
    yield from (path.training, path.held_out)


@pytest.mark.parametrize(
    "options",
    [
        {"missing": "fill", "curves": ["age"], "logs": ["weight"]},
        {"interactions": [("age", "smokes")], "intervals": "profile"},
        {"firth": True},
        {"lam": 2, "penalty": "l1"},
        {"lam": 2, "degree": 2, "missing": "fill"},
    ],
    ids=str,
)
@settings(max_examples=4, phases=[Phase.generate])
@given(st.integers(0, 1000), st.booleans())
def test_every_number_equals_that_of_the_long_table(options, seed, with_trials):
    counted, long = both(seed, with_trials, **options)
    assert counted.design.recipe == long.design.recipe
    for ours, expected in zip(numbers(counted), numbers(long), strict=True):
        np.testing.assert_allclose(ours, expected, rtol=1e-5, atol=1e-7)
    assert journal_table(counted).rows == journal_table(long).rows
    assert [check.verdict for check in counted.checks] == [check.verdict for check in long.checks]


def test_billions_of_cases_are_never_listed():
    data = b"g,y,n\na,1,1000000000\na,0,3000000000\nb,1,2000000000\nb,0,2000000000\n"
    analysis = analyze(data, "y", count="n")
    assert analysis.coefficients["odds_ratio"]["g=b"] == pytest.approx(3)
    assert analysis.cross_validate().cases == analysis.cases == 8e9
    assert list(analysis.effect("g").table["probability"]) == pytest.approx([0.25, 0.5])
