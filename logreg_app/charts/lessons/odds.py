"""One chance in two pictures: a hundred students, and three rulers."""

import numpy as np

from logreg.model import logit
from logreg_app.charts.theme import ACCENT, MUTED, Figure, axis, class_dots, figure, line, silent
from logreg_app.text import tr

HEIGHT = 270
HIDDEN = {"visible": False, "fixedrange": True}


def hundred(chance: float) -> Figure:
    row, column = np.divmod(np.arange(100), 10)
    passes = np.arange(100) < round(100 * chance)
    names = tr("{count} fail", count=(~passes).sum()), tr("{count} pass", count=passes.sum())
    traces = [
        silent(class_dots(column[passes == y], row[passes == y], y, names[y], size=13 + y))
        for y in (1, 0)
    ]
    return figure(
        traces,
        axis("", (-0.7, 9.7), **HIDDEN),
        axis("", (9.7, -0.7), **HIDDEN),
        tr("A hundred students, marked as passing or failing"),
        HEIGHT,
        margin={"l": 0, "r": 10, "t": 30, "b": 0},
    )


def rulers(chance: float) -> Figure:
    """Equal chances lie one above another."""
    chances = {p: f"{p:g}" for p in (0.01, 0.1, 0.5, 0.9, 0.99)}
    odds = {0.01: "0.01", 0.1: "0.1", 1: "1", 10: "10", 100: "100"}
    scales = [
        (tr("Probability"), logit(list(chances)), list(chances.values())),
        (tr("Odds"), np.log(list(odds)), list(odds.values())),
        (tr("Log-odds"), np.arange(-4, 5, 2), ["−4", "−2", "0", "2", "4"]),
    ]
    traces, names = [], []
    for level, (name, places, labels) in enumerate(scales):
        ticks = line(places, [level] * len(places)) | {"mode": "markers+text", "text": labels}
        look = {"symbol": "line-ns-open", "size": 10, "color": MUTED, "line": {"width": 2}}
        traces.append(silent(line([-5, 5], [level] * 2, color=MUTED, width=2)))
        traces.append(silent(ticks, marker=look, textposition="bottom center"))
        place = {"x": -5, "y": level, "xanchor": "left", "yshift": 18, "showarrow": False}
        names.append({"text": f"<b>{name}</b>", **place})
    marker = line(logit([chance] * 3), [0, 1, 2], color=ACCENT, width=1.5, dash="dot")
    traces.append(silent(marker, mode="lines+markers", marker={"size": 13}))
    return figure(
        traces,
        axis("", (-5.3, 5.3), **HIDDEN),
        axis("", (2.45, -0.5), **HIDDEN),
        tr("One chance marked on three rulers: probability, odds and log-odds"),
        HEIGHT,
        annotations=names,
        margin={"l": 0, "r": 0, "t": 0, "b": 0},
    )
