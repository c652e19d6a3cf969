"""How good the predictions are. Each chart marks the threshold in force."""

import numpy as np

from logreg.checks import Array
from logreg.stats.metrics import Confusion, Gains, PrecisionRecall, Roc
from logreg_app.charts import theme
from logreg_app.charts.theme import Figure, Spec, axis, dots, line, plain
from logreg_app.text import tr

HEIGHT = 270


def confusion_chart(counts: Confusion, class_names: tuple[str, str]) -> Figure:
    cells = np.array(
        [
            [counts.true_negatives, counts.false_positives],
            [counts.false_negatives, counts.true_positives],
        ]
    )
    kinds = [
        [tr("true negatives"), tr("false positives")],
        [tr("false negatives"), tr("true positives")],
    ]
    shares = cells / np.maximum(cells.sum(axis=1, keepdims=True), 1)
    shades = [
        (0, theme.WRONG, 0.6),
        (0.499, theme.WRONG, 0.06),
        (0.501, theme.GOOD, 0.06),
        (1, theme.GOOD, 0.6),
    ]
    grid = {
        "type": "heatmap",
        "z": (shares + 0.01) * np.array([[1, -1], [-1, 1]]),  # right above 0, wrong below
        "zmin": -1,
        "zmax": 1,
        "colorscale": [[at, theme.see_through(colour, opacity)] for at, colour, opacity in shades],
        "showscale": False,
        "xgap": 4,
        "ygap": 4,
        "hoverinfo": "skip",
    }
    labels = {
        "type": "scatter",
        "mode": "text",
        "showlegend": False,
        "x": [0, 1, 0, 1],
        "y": [0, 0, 1, 1],
        "text": [f"<b>{cells[y, x]:,}</b><br>{kinds[y][x]}" for y, x in np.ndindex(2, 2)],
    }
    ticks = {
        "tickvals": [0, 1],
        "ticktext": [plain(name, 12) + " " for name in class_names],
        "showgrid": False,
        "zeroline": False,
        "fixedrange": True,
    }
    return theme.figure(
        [grid, theme.silent(labels)],
        axis(tr("Predicted class"), (-0.5, 1.5), **ticks),
        axis(tr("True class"), (1.5, -0.5), **ticks),
        tr("Cases counted by their true and their predicted class."),
        HEIGHT,
    )


def roc_chart(curve: Roc, counts: Confusion) -> Figure:
    traces = [
        _guide([0, 1], [0, 1], tr("Guessing")),
        line(curve.false_positive_rate, curve.true_positive_rate, color=theme.ACCENT),
        _at_threshold(counts.false_positive_rate, counts.recall),
    ]
    alt = tr("The ROC curve: recall against the false positive rate, over all thresholds.")
    return _unit_square(traces, tr("False positive rate"), tr("Recall"), alt)


def precision_recall_chart(curve: PrecisionRecall, counts: Confusion) -> Figure:
    share = counts.positives / counts.rows
    traces = [
        _guide([0, 1], [share, share], tr("Guessing")),
        line(curve.recall, curve.precision, color=theme.ACCENT),
        _at_threshold(counts.recall, counts.precision),
    ]
    alt = tr("Precision against recall, over all thresholds.")
    return _unit_square(traces, tr("Recall"), tr("Precision"), alt)


def gains_chart(curve: Gains, counts: Confusion) -> Figure:
    chosen = (counts.true_positives + counts.false_positives) / counts.rows
    traces = [
        _guide([0, 1], [0, 1], tr("Guessing")),
        line(curve.chosen, curve.found, color=theme.ACCENT),
        _at_threshold(chosen, counts.recall),
    ]
    alt = tr("The share of the positives found, against the share of all cases that is picked.")
    return _unit_square(traces, tr("Cases picked, likeliest first"), tr("Positives found"), alt)


def calibration_chart(predicted: Array, observed: Array, threshold: float | None = None) -> Figure:
    groups = line(predicted, observed, color=theme.ACCENT)
    traces = [_guide([0, 1], [0, 1], tr("Perfect"))]
    if threshold is not None:
        traces.append(line([threshold] * 2, [0, 1], tr("Threshold"), color=theme.GOOD, width=1.5))
    traces.append(groups | {"mode": "lines+markers", "marker": {"size": 8}})
    alt = tr("The share of positive cases against their mean predicted probability.")
    return _unit_square(traces, tr("Predicted probability"), tr("Share that is positive"), alt)


def _guide(x: list[float], y: list[float], name: str) -> Spec:
    return line(x, y, name, color=theme.MUTED, width=1.5, dash="dot")


def _at_threshold(x: float, y: float) -> Spec:
    style = {"color": theme.GOOD, "size": 13, "symbol": "diamond"}
    return dots(np.array([x]), np.array([y]), tr("Threshold"), **style)


def _unit_square(traces: list[Spec], x: str, y: str, alt: str) -> Figure:
    x_axis, y_axis = (axis(title, (-0.03, 1.03), tickformat=".0%") for title in (x, y))
    return theme.figure(traces, x_axis, y_axis, alt, HEIGHT)
