"""Charts with one named row for each thing that they compare."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from logreg.checks import Array
from logreg_app.charts import theme
from logreg_app.charts.theme import Figure, Spec, axis, plain

ROW_HEIGHT = 26
LONGEST_NAME = 30


def figure(
    traces: list[Spec], x: Spec, names: Sequence[str], alt: str, each: int = 1, **layout: Any
) -> Figure:
    """Rows go by number, since Plotly would merge two names that are shortened alike.

    `each` is how many marks share a row.
    """
    labels = [plain(_shortened(name)) + " " for name in names]
    ticks = {"tickvals": list(range(len(names))), "ticktext": labels}
    y = axis("", (len(names) - 0.4, -0.6), zeroline=False, fixedrange=True, **ticks)
    height = min(max(90 + ROW_HEIGHT * len(names) * (each + 1) // 2, 180), 1400)
    return theme.figure(traces, x, y, alt, height, uirevision=str(hash(tuple(names))), **layout)


def _shortened(name: str) -> str:
    """Both ends are kept: the levels of one feature differ only at the end."""
    half = LONGEST_NAME // 2
    return name if len(name) <= LONGEST_NAME else f"{name[: half - 1]}…{name[-half:]}"


def bars(lengths: Array, colours: Sequence[str], labels: Sequence[str]) -> Spec:
    return {
        "type": "bar",
        "orientation": "h",
        "x": lengths,
        "y": np.arange(len(lengths)),
        "width": 0.65,
        "marker": {"color": list(colours)},
        "showlegend": False,
        "text": [plain(label) for label in labels],
        "textposition": "outside",
        "constraintext": "none",
        "cliponaxis": False,
        "hoverinfo": "skip",
    }


def whiskers(x: Array, lower: Array, upper: Array, colour: str) -> Spec:
    reach = {"array": np.nan_to_num(upper - x), "arrayminus": np.nan_to_num(x - lower)}
    return {"error_x": {"type": "data", "color": colour, "width": 0, "thickness": 2, **reach}}


def hover(texts: Sequence[str]) -> Spec:
    """Pass a user's text through `plain` first."""
    return {"hovertext": list(texts), "hovertemplate": "%{hovertext}<extra></extra>"}


def upright(x: float) -> Spec:
    style = {"color": theme.MUTED, "width": 1.5, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": style}
