"""Squared error beside log loss, on the small example where they part ways."""

from functools import cache, lru_cache
from itertools import islice

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg.convergence import TOLERANCE
from logreg.descent import batch
from logreg.loss import Objective
from logreg_app.charts.lessons import cost_map
from logreg_app.charts.panels import Panel
from logreg_app.charts.theme import SERIES, Figure
from logreg_app.lessons.descent.cost_surface import CostSurface, survey
from logreg_app.lessons.descent.squared_error import TWO_MINIMA_X, TWO_MINIMA_Y, SquaredError
from logreg_app.settings.schema import Settings
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.live import Live

COSTS = {
    "squared": SquaredError(TWO_MINIMA_X, TWO_MINIMA_Y),
    "log": Objective(TWO_MINIMA_X, TWO_MINIMA_Y),
}
# The row at x = 20 makes log loss so curved that it needs the smaller steps.
ALPHAS = {"squared": 0.5, "log": 0.1}
STEPS = 2000
GOOD_START = 1.0  # a θ₁ from which both costs reach their lowest point
LEVEL = 1e-4  # a slope that is too gentle to lead anywhere
SPANS = ((-0.6, 1.4), (-0.6, 1.6))


@cache
def _surface(name: str) -> CostSurface:
    def costs(thetas: Array) -> Array:
        return np.array([COSTS[name].cost(theta) for theta in thetas])

    return survey(costs, np.zeros(2), (0, 1), SPANS)


@lru_cache(maxsize=128)
def descent(name: str, slope: float) -> Array:
    start = np.array([0.0, slope])
    steps = islice(batch(COSTS[name], start, ALPHAS[name]), STEPS)
    thetas = np.array([start, *(theta for theta, _ in steps)])
    return np.vstack([thetas[:60], thetas[60::20], thetas[-1:]])


def draw() -> None:
    st.markdown(passage("landscape", "squared"))
    controls.slider("rival_start", tr("θ₁ at the second start"), step=0.1, format="%.1f", width=420)
    panel = Live("rivals", _rivals, ["rival_start"])
    panel.chart()
    panel.markdown()
    st.markdown(passage("landscape", "stuck"))


def _rivals(settings: Settings) -> Panel:
    starts = (0.0, settings.rival_start)
    titles = {"squared": tr("Squared error"), "log": tr("Log loss")}
    rows = [
        f"| {title} | (0,&nbsp;{slope:g}) | ({end[0]:.3f}, {end[1]:.3f}) "
        f"| {COSTS[name].cost(end):.6f} | {_ending(name, end)} |"
        for name, title in titles.items()
        for slope in starts
        for end in [descent(name, slope)[-1]]
    ]
    maps = [_map(name, title, starts) for name, title in titles.items()]
    return Panel(maps, "\n".join([passage("landscape", "endings"), *rows]))


def _ending(name: str, end: Array) -> str:
    J = COSTS[name]
    if np.abs(J.gradient(end)).max() > LEVEL:
        return tr("still going down")
    if J.cost(end) - J.cost(descent(name, GOOD_START)[-1]) > TOLERANCE:
        return tr("**stuck** in the higher dip")
    return tr("at the lowest point")


def _map(name: str, title: str, starts: tuple[float, float]) -> Figure:
    surface, marks = _surface(name), []
    for slope, colour, size in zip(starts, SERIES[1:], (18, 11), strict=False):
        thetas = descent(name, slope)
        marks += [
            cost_map.path(surface, thetas, f"(0, {slope:g})", color=colour, width=2.5),
            cost_map.point(surface, thetas[0], None, color=colour, symbol="square", size=9),
            cost_map.point(surface, thetas[-1], None, color=colour, size=size),
        ]
    return cost_map.contour(surface, marks, 360, title)
