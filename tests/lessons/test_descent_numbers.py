"""The maps, sums and checks of the descent lessons."""

import itertools
import re

import numpy as np
import pytest

from logreg_app.charts.lessons.descent import outline
from logreg_app.lessons.descent import cost_surface, gradient_check
from logreg_app.lessons.descent.worked_step import update_lines
from logreg_app.settings.schema import Settings
from tests.lessons.context import Stage


@pytest.mark.parametrize(
    "settings",
    [
        Settings(data="penguins"),
        Settings(data="penguins", axes=(0, 2), lam=10.0),
        Settings(data="penguins", theta=((0, -1000.0),)),
        Settings(data="study"),
        Settings(data="exams", standardise=False, axes=(2, 0)),
        Settings(data="xor", degree=3, lam=5.0, penalty="l1"),
        Settings(data="election", lam=20.0, penalty="l1", theta_from="zero", axes=(3, 1)),
    ],
)
def test_the_star_is_the_lowest_point_on_the_map(settings):
    stage = Stage(settings)
    star = cost_surface.lowest(stage.training, stage.theta, stage.axes)
    surface = stage.surface(stage.theta, np.array([stage.theta, star]), scaled=False)
    least, axes = stage.training.score(star, 0.5).cost, list(stage.axes)
    assert np.delete(star, axes).tolist() == np.delete(stage.theta, axes).tolist()
    assert surface.across[0] < star[axes[0]] < surface.across[-1]
    assert surface.up[0] < star[axes[1]] < surface.up[-1]
    assert least <= surface.costs.min() + 1e-12
    for shift in itertools.product([-1e-5, 0, 1e-5], repeat=2):
        near = star.copy()
        near[axes] += shift * np.ptp([surface.across, surface.up], axis=1)
        assert stage.training.score(near, 0.5).cost >= least - 1e-12


def test_a_long_curve_keeps_its_spikes():
    trace = Stage(Settings(alpha=50.0, steps=10_000)).descend()
    drawn = outline(trace)
    assert len(drawn) <= 600
    for first in range(0, 9900, 100):
        nearby = drawn[(drawn >= first - 51) & (drawn <= first + 151)]
        assert trace.costs[nearby].max() >= trace.costs[first : first + 100].max()
        assert trace.costs[nearby].min() <= trace.costs[first : first + 100].min()


@pytest.mark.parametrize(
    "settings",
    [
        Settings(),
        Settings(alpha=100.0),
        Settings(alpha=1.23456789, lam=10.0),
        Settings(data="penguins", standardise=False, alpha=1e-7),
        Settings(data="xor", degree=2, lam=5.0, penalty="l1", start=((1, 0.3),)),
    ],
)
def test_a_worked_step_comes_out_the_same_on_a_calculator(settings):
    stage = Stage(settings)
    thetas, J = stage.descend().thetas, stage.training.objective
    for theta, after in itertools.pairwise(thetas[:80]):
        text = update_lines(J, theta, settings.alpha, range(3))
        text = re.sub(r"\{\\times}10\^\{(-?\d+)}", r"e\1", text)
        for j, line in enumerate(text.splitlines()):
            numbers = re.findall(r"-?\d[\d.]*(?:e-?\d+)?", line.partition(":=")[2])
            before, alpha, slope, result, *stopped = map(float, numbers)
            assert float(f"{before - alpha * slope:.4g}") == result
            assert [result, *stopped][-1] == pytest.approx(after[j], rel=1e-3)


@pytest.mark.parametrize(
    ("settings", "finding"),
    [
        (Settings(), "agree"),
        (Settings(lam=5.0, penalty="l1"), "agree"),
        (Settings(lam=5.0, penalty="l1", theta_from="zero"), "corner"),
        (Settings(data="xor", degree=3, lam=5.0, penalty="l1", theta_from="best"), "corner"),
        (Settings(nudge=0), "nudge_too_large"),
        (Settings(data="penguins", standardise=False), "nudge_too_large"),
        (Settings(nudge=-13), "nudge_too_small"),
        (Settings(data="penguins", standardise=False, nudge=-13), "nudge_too_small"),
    ],
)
def test_the_gradient_check_names_its_cause(settings, finding):
    stage = Stage(settings)
    at = stage.training.scaling.to_scaled(stage.theta)
    result = gradient_check.check(stage.training.objective, at, 10.0**settings.nudge)
    assert set(result.findings) - {"agree"} == {finding} - {"agree"}
