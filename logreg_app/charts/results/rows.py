"""Charts with one named row for each thing that they compare."""

import textwrap
from collections.abc import Sequence
from typing import Any
from zlib import crc32

import numpy as np

from logreg.checks import Array
from logreg_app.analysis.wording import shortened
from logreg_app.charts import theme
from logreg_app.charts.theme import Figure, Spec, axis, plain

ROW_HEIGHT = 26
LINE = 25  # characters


def figure(
    traces: list[Spec], x: Spec, names: Sequence[str], alt: str, each: int = 1, **layout: Any
) -> Figure:
    """Rows go by number, since Plotly would merge two names that are shortened alike.

    `each` is how many marks share a row.
    """
    lines = [_in_lines(shortened(name)) for name in names]
    labels = ["<br>".join(plain(line) + " " for line in name) for name in lines]
    ticks = {"tickvals": list(range(len(names))), "ticktext": labels}
    y = axis("", (len(names) - 0.4, -0.6), zeroline=False, fixedrange=True, **ticks)
    row_height = ROW_HEIGHT + 9 * (max(map(len, [*lines, [""]])) - 1) + 13 * (each - 1)
    height = min(max(90 + row_height * len(names), 180), 1500)
    revision = crc32("".join(labels).encode())
    return theme.figure(traces, x, y, alt, height, uirevision=revision, **layout)


def _in_lines(name: str) -> list[str]:
    """Two at most, to fit a phone. The end is kept: the levels of a feature differ only there."""
    if len(name) <= LINE:
        return [name]
    first, *_ = textwrap.wrap(name, LINE) or [""]
    if ": " in name[:LINE]:
        first = name[: name.index(": ") + 1]
    rest = name[len(first) :].strip()
    return [first, rest if len(rest) <= LINE else "…" + rest[1 - LINE :]]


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


def upright(x: float, text: str = "") -> Spec:
    style = {"color": theme.MUTED, "width": 1.5, "dash": "dot"}
    line = {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": style}
    place = {"textposition": "end", "textangle": 0, "xanchor": "left", "yanchor": "top"}
    return line | ({"label": {"text": f" {text}", "font": {"size": 12}, **place}} if text else {})
