"""J over two parameters: a contour map, the paths across it, and a surface."""

from collections.abc import Sequence

import numpy as np

from logreg.checks import Array
from logreg_app.charts.theme import (
    ACCENT,
    GOOD,
    Figure,
    Spec,
    axis,
    dots,
    figure,
    line,
    see_through,
    silent,
)
from logreg_app.lessons.descent.cost_surface import CostSurface
from logreg_app.text import tr
from logreg_app.text.notation import theta_name

LEVELS = 11


def contour(
    surface: CostSurface, marks: Sequence[Spec], height: int = 400, title: str | None = None
) -> Figure:
    """The lines are evenly spaced in log J, so the floor of the valley has detail too."""
    heights = np.log(surface.costs.clip(min=1e-4)).astype(np.float32)
    low, high = float(heights.min()), float(heights.max())
    gap = max(high - low, 1e-9) / LEVELS
    ground = {
        "type": "contour",
        "x": surface.across,
        "y": surface.up,
        "z": heights,
        "customdata": surface.costs.clip(max=1e38).astype(np.float32),
        "contours": {"start": low + gap / 2, "end": high, "size": gap},
        # Each level is painted over the lower ones, so one faint colour deepens with height.
        "colorscale": [[0, see_through(ACCENT, 0)], [0.05, see_through(ACCENT, 0.05)],
                       [1, see_through(ACCENT, 0.07)]],
        "line": {"color": see_through(ACCENT, 0.45), "width": 1},
        "showscale": False,
        "hovertemplate": "J = %{customdata:.4f}<extra></extra>",
    }  # fmt: skip
    name = tr("{}, standardised") if surface.standardised else "{}"
    x, y = (
        axis(name.format(theta_name(entry)), (ticks[0], ticks[-1]), showgrid=False, zeroline=False)
        for entry, ticks in zip(surface.axes, (surface.across, surface.up), strict=True)
    )
    alt = tr(
        "A contour map of the cost J over two parameters; the rings close in on its lowest point"
    )
    heading = {"title": {"text": title, "x": 1, "xref": "paper", "font": {"size": 15}}}
    return figure([ground, *marks], x, y, alt, height, **(heading if title else {}))


def point(surface: CostSurface, theta: Array, name: str | None, **style: object) -> Spec:
    first, second = surface.axes
    return dots(theta[[first]], theta[[second]], name, **{"size": 11, **style})


def star(surface: CostSurface, theta: Array, name: str) -> Spec:
    return point(surface, theta, name, color=GOOD, symbol="star", size=20)


def path(surface: CostSurface, thetas: Array, name: str | None = None, **style: object) -> Spec:
    first, second = surface.axes
    trail = line(thetas[:, first], thetas[:, second], name, **{"width": 1.5, **style})
    return silent(trail)


def in_3d(surface: CostSurface, theta: Array, cost: float, height: int = 400) -> Figure:
    first, second = surface.axes
    traces: list[Spec] = [
        {
            "type": "surface",
            "x": surface.across,
            "y": surface.up,
            "z": surface.costs,
            "colorscale": [[0, "#e4dcfc"], [0.25, ACCENT], [1, "#3a2591"]],
            "opacity": 0.9,
            "showscale": False,
            "hovertemplate": "J = %{z:.4f}<extra></extra>",
        },
        {
            "type": "scatter3d",
            "x": theta[[first]],
            "y": theta[[second]],
            "z": np.array([cost]),
            "mode": "markers",
            "marker": {"size": 6},
            "hovertemplate": "J = %{z:.4f}<extra></extra>",
        },
    ]
    titles = {"xaxis": theta_name(first), "yaxis": theta_name(second), "zaxis": "J"}
    axes = {name: {"title": {"text": title}} for name, title in titles.items()}
    layout = {
        "scene": {
            **axes,
            "aspectmode": "cube",
            "camera": {"eye": {"x": 1.6, "y": -1.6, "z": 1}},
        },
        "height": height,
        "margin": dict.fromkeys("lrtb", 0),
        "showlegend": False,
        "uirevision": "surface",
    }
    return Figure(traces, layout, tr("The cost J as a surface over two parameters: a single bowl"))
