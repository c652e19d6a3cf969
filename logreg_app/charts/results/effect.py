"""One feature's effect: the average predicted probability, over the rates that were observed."""

from itertools import cycle

import numpy as np
import pandas as pd

from logreg.checks import Array
from logreg_app.analysis.estimates.effects import Curve, Effect
from logreg_app.analysis.wording import shortened
from logreg_app.charts import theme
from logreg_app.charts.results import rows
from logreg_app.charts.theme import Figure, Spec, axis, dots, line, plain
from logreg_app.scoring.predictions import equals
from logreg_app.text import tr


def effect_chart(effect: Effect, event: str, height: int = 380) -> Figure:
    top = _ceiling(effect)
    chance = axis(f"P({plain(event, 40)})", (-0.02 * top, top), tickformat=".3~%")
    alt = tr("The average predicted probability against one feature, with the observed rates.")
    names = [
        plain(effect.by + equals(at) + at, 40) if effect.by else tr("Predicted")
        for at in (written(curve.at) for curve in effect.curves)
    ]
    series = list(zip(effect.curves, names, cycle(theme.SERIES)))
    key = dots([None], [None], tr("Observed"), color=theme.MUTED, symbol="circle-open", line={})
    if not effect.is_levels:
        traces = [trace for each in series for trace in _along_numbers(*each)]
        if any(curve.predicted["unusual"].any() for curve in effect.curves):
            traces.append(
                line([None], [None], tr("Unlike the data"), color=theme.MUTED, dash="dot")
            )
        return theme.figure([*traces, key], axis(plain(effect.feature)), chance, alt, height)
    levels = list(effect.curves[0].predicted["value"])
    offsets = (np.arange(len(series)) - (len(series) - 1) / 2) * 0.7 / len(series)
    traces = [
        trace
        for each, offset in zip(series, offsets, strict=True)
        for trace in _along_levels(*each, {v: row + offset for row, v in enumerate(levels)})
    ]
    return rows.figure([*traces, key], chance, list(map(written, levels)), alt, len(series) + 1)


def written(value: float | str | None) -> str:
    return f"{value:,.6g}" if isinstance(value, float) else shortened(str(value))


def _ceiling(effect: Effect) -> float:
    """The axis ends at 100%, unless that would flatten the chart of a rare outcome."""
    shown = [
        (c.predicted["probability"], c.predicted["upper"], c.observed["rate"])
        for c in effect.curves
    ]
    highest = float(np.nanmax(np.concatenate([part for parts in shown for part in parts])))
    return 1.02 if highest > 0.4 else 1.25 * highest


def _along_numbers(curve: Curve, name: str, colour: str) -> list[Spec]:
    x, h, lower, upper = _columns(curve.predicted, "value", "probability", "lower", "upper")
    unusual = curve.predicted["unusual"].to_numpy(bool)
    joined = np.convolve(unusual, [1, 1, 1], "full")[1:-1] > 0  # so that the two lines meet
    shade = {"fill": "toself", "fillcolor": theme.see_through(colour, 0.15)}
    label = {"hovertemplate": "%{x:.4~g}: %{y:.1%}<extra></extra>"}
    return [
        theme.silent(line(np.r_[x, x[::-1]], np.r_[lower, upper[::-1]], width=0), **shade),
        line(x, np.where(unusual, np.nan, h), name, color=colour) | label,
        line(x, np.where(joined, h, np.nan), color=colour, dash="dot") | label,
        observed(curve.observed["value"].to_numpy(float), curve.observed, colour),
    ]


def _along_levels(curve: Curve, name: str, colour: str, row: dict[object, float]) -> list[Spec]:
    h, lower, upper = _columns(curve.predicted, "probability", "lower", "upper")
    y = np.array([row[value] for value in curve.predicted["value"]])
    seen = np.array([row[value] for value in curve.observed["value"]])
    rings = observed(seen, curve.observed, colour)
    return [
        rings | {"x": rings["y"], "y": rings["x"]},
        dots(h, y, name, color=colour, size=10, symbol="diamond")
        | rows.whiskers(h, lower, upper, colour)
        | rows.hover([f"{value:.1%}" for value in h]),
    ]


def observed(x: Array, groups: pd.DataFrame, colour: str, name: str | None = None) -> Spec:
    """Rings whose size shows how many cases each rate rests on."""
    rate, cases = _columns(groups, "rate", "cases")
    size = 6 + 9 * np.sqrt(cases / cases.max(initial=1))
    texts = [
        tr("{rate:.1%} of {cases:,.0f} cases", rate=share, cases=count)
        for share, count in zip(rate, cases, strict=True)
    ]
    look = {"color": colour, "symbol": "circle-open", "size": size, "line": {"width": 1.5}}
    return dots(x, rate, name, **look) | rows.hover(texts)


def _columns(frame: pd.DataFrame, *names: str) -> list[Array]:
    return [frame[name].to_numpy(float) for name in names]
