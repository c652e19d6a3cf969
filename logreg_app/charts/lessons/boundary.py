"""The data under a hypothesis: a field of probability and its boundary, or an S-curve."""

from dataclasses import replace
from typing import Any

import numpy as np

from logreg import sigmoid
from logreg.checks import Array
from logreg.model import logit
from logreg_app.charts.theme import (
    ACCENT,
    GOOD,
    NEGATIVE,
    POSITIVE,
    Figure,
    Spec,
    axis,
    class_dots,
    dots,
    figure,
    line,
    plain,
    see_through,
    silent,
)
from logreg_app.design.prepare import Design
from logreg_app.lessons.projection import Projection
from logreg_app.scoring.predictions import equals
from logreg_app.text import tr

SHADES = [
    [0, see_through(NEGATIVE, 0.24)],
    [0.5, see_through(NEGATIVE, 0)],
    [0.5, see_through(POSITIVE, 0)],
    [1, see_through(POSITIVE, 0.24)],
]


def class_name(design: Design, label: int) -> str:
    labels = ", ".join(design.positive if label else design.negative)
    return plain(design.target, 24) + equals(labels) + plain(labels, 24)


def rows_by_class(
    projection: Projection, x: Array, y: Array, areas: Array | None = None
) -> list[Spec]:
    """The rows drawn, at the given places. Each knows its position, for clicks."""
    areas = projection.areas if areas is None else areas
    traces = []
    for label in (0, 1):
        own = projection.design.y[projection.shown] == label
        name = class_name(projection.design, label)
        trace = class_dots(x[own], y[own], label, name, None if areas is None else areas[own])
        traces.append(trace | {"uid": f"rows{label}", "customdata": projection.shown[own]})
    return traces


def ring(x: float, y: float) -> Spec:
    """Marks the point that the formulas follow."""
    look: dict[str, Any] = {"symbol": "circle-open", "size": 20, "line": {"width": 3}}
    return silent(dots(np.array([x]), np.array([y]), color=ACCENT, **look))


def hypothesis(
    projection: Projection,
    theta: Array,
    threshold: float = 0.5,
    *,
    draggable: bool = False,
    marked: tuple[float, float] | None = None,
    rival: Array | None = None,
    row_costs: Array | None = None,
    height: int = 430,
) -> Figure:
    """`rival` is the best θ, drawn for comparison. `row_costs` set the markers' areas."""
    level = float(logit(threshold))
    traces = [_shading(projection, theta) if projection.is_flat else _curve(projection, theta)]
    if rival is not None:
        traces.append(line(*projection.boundary(rival, level), tr("best θ"), color=GOOD, width=2))
    dash = "solid" if projection.is_flat else "dot"
    boundary = line(*projection.boundary(theta, level), f"h = {threshold:g}", dash=dash)
    traces.append(silent(boundary, uid="boundary", legendrank=2000))
    if row_costs is None:
        traces += _rows(projection)
    else:
        shares = (row_costs * projection.cases / projection.cases.mean())[projection.shown]
        traces += _rows(projection, 0.4 + 1.7 * shares.clip(max=8))
    if marked:
        traces.append(ring(*marked))
    if draggable:
        handles = dots(*projection.handles(theta, level), size=16, line={"width": 3})
        traces.append(silent(handles, uid="handles"))
    return _frame(projection, traces, height)


def moving(projection: Projection, thetas: Array, height: int) -> Figure:
    """One frame for each θ. Only a line moves: repainting the field would be too slow."""
    if projection.is_flat:
        frames = projection.boundaries(thetas)
    else:
        frames = [(projection.ticks[0][::4], sigmoid(projection.z(theta)[::4])) for theta in thetas]
    traces = [*_rows(projection), silent(line(*frames[-1]))]
    return replace(_frame(projection, traces, height), motion={len(traces) - 1: frames})


def _rows(projection: Projection, areas: Array | None = None) -> list[Spec]:
    heights = (
        projection.points[:, 1] if projection.is_flat else projection.design.y[projection.shown]
    )
    return rows_by_class(projection, projection.points[:, 0], heights, areas)


def _shading(projection: Projection, theta: Array) -> Spec:
    return {
        "type": "heatmap",
        "x": projection.ticks[0],
        "y": projection.ticks[1],
        "z": sigmoid(projection.z(theta)).astype(np.float32),
        "zmin": 0,
        "zmax": 1,
        "zsmooth": "fast",
        "colorscale": SHADES,
        "showscale": False,
        "hovertemplate": "h = %{z:.3f}<extra></extra>",
    }


def _curve(projection: Projection, theta: Array) -> Spec:
    return line(projection.ticks[0], sigmoid(projection.z(theta)), "h(x)", color=ACCENT, width=3)


def _frame(projection: Projection, traces: list[Spec], height: int) -> Figure:
    x = axis(plain(projection.names[0]), projection.spans[0], zeroline=False)
    if projection.is_flat:
        y = axis(plain(projection.names[1]), projection.spans[1], zeroline=False)
        alt = tr("The rows of both classes, and the decision boundary between them")
    else:
        y = axis("h = P(y = 1)", (-0.08, 1.08), zeroline=False)
        alt = tr("The rows of both classes, and the S-shaped curve of the probability")
    return figure(traces, x, y, alt, height)
