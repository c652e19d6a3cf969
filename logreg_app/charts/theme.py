"""One look for every chart.

A Figure is Plotly's own JSON, as plain dicts: building `plotly.graph_objects` would cost more
than the rest of a rerun, so the tests validate the figures instead. Whatever has no colour takes
the theme's ink in the browser. Numbers that may be NaN or infinite must be in numpy arrays.
"""

import html
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Spec = dict[str, Any]

# From Okabe and Ito's colour-blind-safe palette; each reads on light and on dark.
POSITIVE = "#e06c00"
NEGATIVE = "#2484d4"
CLASS_COLOURS = (NEGATIVE, POSITIVE)
CLASS_SYMBOLS = ("circle", "triangle-up")
ACCENT = "#7c5ce6"
GOOD = "#009e73"
WRONG = "#d1495b"
MUTED = "#8a8f98"
SERIES = (ACCENT, GOOD, "#cc79a7", "#c9a000", "#56b4e9", "#d55e00", MUTED)


@dataclass(frozen=True)
class Figure:
    """`motion` moves traces in a playback: for each frame, new (x, y) or how many points show."""

    data: list[Spec]
    layout: Spec
    alt: str
    motion: dict[int, list[Any]] = field(default_factory=dict)


def figure(
    traces: list[Spec], x: Spec, y: Spec, alt: str, height: int = 380, **layout: Any
) -> Figure:
    """A figure whose zoom lasts until its axes' titles or ranges change."""
    return Figure(
        traces,
        {
            "xaxis": x,
            "yaxis": y,
            "height": height,
            "margin": {"l": 52, "r": 10, "t": 30, "b": 44},
            "showlegend": True,
            "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom"},
            "hovermode": "closest",
            "uirevision": x["title"]["text"] + y["title"]["text"],
            **layout,
        },
        alt,
    )


def axis(title: str, span: tuple[float, float] | None = None, **options: Any) -> Spec:
    """Pass a user's text through `plain` first."""
    ends = [float(end) for end in span or ()]
    # If one end changed, Plotly would keep the other end of a zoom, even beyond the new one.
    fixed = {"range": ends, "uirevision": f"{title} {ends}"} if ends else {}
    return {"title": {"text": title, "standoff": 6}, **fixed, **options}


def line(x: Any, y: Any, name: str | None = None, **style: Any) -> Spec:
    """Only a named trace is in the legend. `style` is Plotly's `line`: color, width, dash."""
    return _scatter(x, y, name) | {"mode": "lines", "line": {"width": 2.5, **style}}


def dots(x: Any, y: Any, name: str | None = None, **style: Any) -> Spec:
    """`style` is Plotly's `marker`: color, size, symbol."""
    marker = {"size": 9, "line": {"width": 0.8}, **style}
    return _scatter(x, y, name) | {"mode": "markers", "marker": marker}


def class_dots(
    x: Any, y: Any, label: int, name: str | None, areas: Any = None, **style: Any
) -> Spec:
    """Each class keeps one colour and one shape everywhere. A usual mark has an area of 1."""
    size = (8 if len(x) <= 300 else 6) + 1.5 * label  # a triangle looks smaller than a circle
    if areas is not None:
        style = {"size": (size * np.sqrt(areas)).clip(4, 44), "opacity": 0.6} | style
    look = {"color": CLASS_COLOURS[label], "symbol": CLASS_SYMBOLS[label], "size": size}
    if len(x) > 150:  # or one class would bury the other
        look["opacity"] = 0.7
    return dots(x, y, name, **look | style)


def _scatter(x: Any, y: Any, name: str | None) -> Spec:
    return {
        "type": "scatter",
        "x": x,
        "y": y,
        "name": name or "",
        "showlegend": name is not None,
        "hovertemplate": "%{x:.4~g}, %{y:.4~g}<extra></extra>",
    }


def silent(trace: Spec, **more: Any) -> Spec:
    """The trace without a hover label."""
    return trace | {"hoverinfo": "skip", "hovertemplate": "", **more}


def see_through(colour: str, opacity: float) -> str:
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{opacity})"


def plain(text: str, longest: int = 60) -> str:
    """A user's text as Plotly will show it as typed: no tags, entities or %{templates}."""
    shortened = text if len(text) <= longest else text[: longest - 1] + "…"
    return html.escape(shortened, quote=False).replace("%", "&#37;")
