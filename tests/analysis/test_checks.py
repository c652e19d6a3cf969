"""The checks stay quiet on a correct model, and each finds its own fault."""

from dataclasses import replace

import numpy as np
import pytest

from logreg_app import analyze
from logreg_app.analysis.result import fit_design
from logreg_app.design.prepare import prepare
from logreg_app.reader.table import Table
from tests.tables import newton


def simulated(seed, rows=400, extra=lambda columns: 0, change=lambda columns: None):
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=(3, rows))
    g = random.choice(["p", "q", "r"], rows)
    columns = {"a": a, "b": 0.5 * a + b, "c": np.exp(c / 2), "g": g}
    z = -0.5 + a - 0.5 * columns["b"] + 0.7 * (g == "q") + extra(columns)
    columns["y"] = (random.random(rows) < 1 / (1 + np.exp(-z))).astype(int)
    change(columns)
    return analyze(Table.from_arrays(columns), "y", 1, [name for name in columns if name != "y"])


def found(analysis):
    return {check.name: check for check in analysis.checks if check.verdict != "clear"}


def cured(analysis, check):
    choices = replace(analysis.choices, **check.cure.changes)
    return fit_design(prepare(analysis.design.table, choices), choices)


@pytest.mark.parametrize("rows", [250, 1000])
def test_a_correct_model_is_all_clear_nine_times_in_ten(rows):
    assert sum(not found(simulated(seed, rows)) for seed in range(100)) >= 90


@pytest.mark.parametrize("seed", range(3))
class TestAPlantedFault:
    def test_overlap(self, seed):
        def add_twin(columns):
            columns["twin"] = columns["a"] + np.cos(np.arange(400)) / 10

        analysis = simulated(seed, change=add_twin)
        check = found(analysis)["overlap"]
        assert check.undermines
        assert set(check.picture.index[check.picture["vif"] > check.limit]) == {"a", "twin"}
        assert "overlap" not in found(cured(analysis, check))

    def test_bend(self, seed):
        analysis = simulated(seed, 800, lambda columns: 0.6 * columns["b"] ** 2)
        check = found(analysis)["bend"]
        assert (check.feature, check.undermines) == ("b", True)
        misses = check.picture[["fitted", "curved"]].sub(check.picture["observed"], axis=0).abs()
        assert misses["curved"].mean() < misses["fitted"].mean() / 2
        assert "bend" not in found(cured(analysis, check))

    def test_influence(self, seed):
        def mistype(columns):
            columns["a"][41], columns["y"][41] = 15, 0

        check = found(simulated(seed, change=mistype))["influence"]
        assert str(check.sentence).endswith("rows of the file: 42.")
        assert check.picture.index[0] == 42

    def test_calibration(self, seed):
        def guess_a_third(columns):
            columns["y"][::3] = 1

        analysis = simulated(seed, 2000, lambda columns: 6 * columns["a"], guess_a_third)
        assert found(analysis)["calibration"].undermines

    def test_events(self, seed):
        analysis = simulated(seed, 45)
        check = found(analysis)["events"]
        assert (check.limit, check.undermines) == (50, True)
        assert not found(cured(analysis, check))["events"].undermines


def test_what_cannot_be_checked_is_not_called_clear():
    analysis = simulated(0)
    penalised = fit_design(analysis.design, replace(analysis.choices, lam=1))
    assert [check.verdict for check in penalised.checks] == ["skipped"] * 4 + ["clear"]
    one_factor = analyze(b"g,y\n" + b"a,1\na,0\nb,1\nb,0\nb,0\n" * 10)
    assert set(found(one_factor)) == {"overlap", "bend", "calibration"}


def test_the_only_event_in_a_level_decides_the_result():
    def one_event(columns):
        columns["y"][columns["g"] == "p"] = 0
        columns["g"][6], columns["y"][6] = "p", 1

    check = found(simulated(0, change=one_event))["influence"]
    assert str(check.sentence).endswith(
        "would not exist without it. See these rows of the file: 7."
    )


def test_the_largest_shift_is_that_of_a_refit():
    analysis = simulated(1, 80)
    X, y = analysis.design.X, analysis.design.y
    theta, covariance = newton(X, y)
    without = np.array([newton(np.delete(X, i, 0), np.delete(y, i))[0] for i in range(80)])
    largest = (np.abs(without - theta) / np.sqrt(np.diag(covariance)))[:, 1:].max()
    assert f"about {largest:.2f} standard errors" in str(analysis.checks[2].sentence)


def test_three_values_off_a_line_are_offered_as_categories():
    data = b"dose,y,n\n1,1,20\n1,0,80\n2,1,80\n2,0,20\n3,1,20\n3,0,80\n"
    analysis = analyze(data, "y", count="n")
    check = found(analysis)["bend"]
    assert check.undermines
    assert list(check.picture["curved"]) == pytest.approx([0.2, 0.8, 0.2])
    assert cured(analysis, check).terms == ("intercept", "dose=2", "dose=3")
