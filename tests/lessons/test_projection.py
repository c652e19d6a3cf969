import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

import logreg
from logreg_app.charts.panels import cost, decisions
from logreg_app.datasets.synthetic import make
from logreg_app.lessons.projection import sample_rows, zero_lines
from logreg_app.reader.table import Table
from logreg_app.settings.schema import Settings
from tests.lessons.context import Stage

EXAMS = Stage(Settings(data="exams", theta_from="best"))
marks = st.floats(30, 90)


def test_the_zero_line_of_a_bowl_is_a_circle():
    ticks = np.linspace(-2, 2, 64)
    bowl = np.add.outer(ticks**2, ticks**2)
    nowhere, (x, y), _ = zero_lines(ticks, ticks, np.array([bowl + 1, bowl - 1, bowl - 2]))
    assert not len(nowhere[0])
    assert np.hypot(x, y)[~np.isnan(x)] == pytest.approx(1, abs=2e-3)
    assert np.nansum(np.hypot(np.diff(x), np.diff(y))) == pytest.approx(2 * np.pi, rel=2e-3)


@pytest.mark.parametrize("data", ["exams", "study", "election"])
def test_the_boundary_is_where_h_meets_the_threshold(data):
    stage = Stage(Settings(data=data, theta_from="best"))
    points = stage.projection.terms_at(*stage.projection.boundary(stage.theta, np.log(0.7 / 0.3)))
    assert logreg.hypothesis(stage.theta, points) == pytest.approx([0.7, 0.7])


@given(x=st.tuples(marks, marks), y=st.tuples(marks, marks))
def test_a_turned_boundary_passes_through_its_handles_with_the_positive_side_on_the_left(x, y):
    assume(np.hypot(x[1] - x[0], y[1] - y[0]) > 1)
    theta = EXAMS.projection.turned(EXAMS.theta, 0.0, x, y)
    left = [x[0] - (y[1] - y[0]), y[0] + (x[1] - x[0])]
    h = logreg.hypothesis(theta, [[x[0], y[0]], [x[1], y[1]], left])
    assert h[:2] == pytest.approx([0.5, 0.5])
    assert h[2] > 0.5


@pytest.mark.parametrize("sign", [1, -1])
def test_taking_hold_of_the_handles_changes_nothing(sign):
    theta = sign * EXAMS.theta
    assert EXAMS.projection.turned(
        theta, 0.4, *EXAMS.projection.handles(theta, 0.4)
    ) == pytest.approx(theta)


def test_a_curved_boundary_is_shifted_through_the_pointer():
    stage = Stage(Settings(data="rings", degree=2, theta_from="best"))
    theta = stage.projection.shifted(stage.theta, 0.0, 0.3, 1.1)
    assert logreg.hypothesis(theta, logreg.polynomial_features([[0.3, 1.1]], 2)) == pytest.approx(
        0.5
    )


def test_a_sample_keeps_a_rare_class():
    y = np.zeros(100_000)
    y[77] = 1
    rows = sample_rows(y, 1000)
    assert 77 in rows
    assert len(rows) == len(set(rows)) == 1001


def test_a_large_table_is_scored_whole_and_descends_on_a_like_sample():
    X, y = make("exams", 30_000)
    table = Table.from_arrays({"a": X[:, 0], "b": X[:, 1], "y": y})
    stage = Stage(Settings(data="upload", theta_from="best", lam=300.0), table)
    standardised = (X - X.mean(axis=0)) / X.std(axis=0)
    assert stage.scored.cost == pytest.approx(logreg.fit(standardised, y, 300).cost)
    assert len(stage.training.objective.y) == 10_000
    assert stage.training.minimum.cost == pytest.approx(stage.scored.cost, rel=0.05)


def test_a_counted_table_is_drawn_and_summed_as_its_cases_would_be():
    random = np.random.default_rng(3)
    X, counts = random.normal(size=(40, 3)).round(2), random.integers(1, 30, 40)
    y = (X @ [1, 0.3, -1] + random.logistic(size=40) > 0).astype(float)
    columns = {"a": X[:, 0], "b": X[:, 1], "c": X[:, 2], "y": y}
    settings = Settings(data="upload", target="y", features=("a", "b", "c"), lam=5.0)
    counted = Stage(settings.changed(count="n"), Table.from_arrays(columns | {"n": 1.0 * counts}))
    repeated = {name: np.repeat(values, counts) for name, values in columns.items()}
    cases = Stage(settings, Table.from_arrays(repeated))

    assert counted.projection.drawn == cases.projection.drawn
    assert counted.projection.held == pytest.approx(cases.projection.held)
    assert counted.theta == pytest.approx(cases.theta)
    assert counted.projection.areas / counts == pytest.approx(
        counted.projection.areas[0] / counts[0]
    )

    def printed(stage):
        total = cost.all_rows(stage.training, stage.projection, stage.theta, stage.scored)
        return total.words, decisions.roc(
            settings, stage.projection, stage.training.analysis.training
        ).words

    assert printed(counted) == printed(cases)
    costs = counts * counted.scored.row_costs
    costliest = cost.costliest(counted.projection, counted.scored).splitlines()[2]
    assert rf"-{counts[costs.argmax()]} \times" in costliest
    assert f"{costs.max() / cases.scored.row_costs.sum():.1%}" in costliest


def test_each_drawn_input_finds_its_weight_after_a_curve():
    stage = Stage(Settings(data="election", curves=("age",), drawn=(1, 2), theta_from="best"))
    terms = stage.design.recipe.terms
    assert tuple(terms[entry - 1] for entry in stage.projection.entries) == stage.projection.names
    assert not stage.projection.is_straight


def test_the_axis_of_a_logged_feature_stays_above_zero():
    plain = Stage(Settings(data="election", features=("age", "income_band")))
    logged = plain.then(logs=("income_band",)).projection
    axis = logged.names.index("income_band")
    assert (
        plain.projection.spans[axis][0] < 0 < logged.spans[axis][0] < logged.points[:, axis].min()
    )
