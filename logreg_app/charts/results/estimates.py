"""What a fitted model says: odds ratios, one feature's effect, and one case's contributions."""

from collections.abc import Sequence

import numpy as np

from logreg.checks import Array
from logreg_app.analysis.effects import Effect
from logreg_app.charts import theme
from logreg_app.charts.theme import Figure, Spec, axis, dots, line, plain
from logreg_app.design.features import CategoryFeature, Feature
from logreg_app.text import tr

ROW_HEIGHT = 26
WIDEST_RATIO = 1e30  # beyond this, an odds ratio is drawn at the edge


def forest(terms: Sequence[str], ratio: Array, lower: Array, upper: Array) -> Figure:
    """Each term's odds ratio with its interval, which is NaN for a penalised fit."""
    rows = np.arange(len(terms))
    x, left, right = (np.clip(v, 1 / WIDEST_RATIO, WIDEST_RATIO) for v in (ratio, lower, upper))
    hover = np.array(
        [
            f"{plain(term)}<br>{value:.4g}"
            + ("" if np.isnan(low) else f" ({low:.4g} – {high:.4g})")
            for term, value, low, high in zip(terms, ratio, lower, upper, strict=True)
        ]
    )
    unclear = ((lower <= 1) & (upper >= 1)) | (ratio == 1)
    groups = (
        (~unclear & (ratio > 1), tr("Raises the odds"), theme.POSITIVE, theme.CLASS_SYMBOLS[1]),
        (~unclear & (ratio < 1), tr("Lowers the odds"), theme.NEGATIVE, theme.CLASS_SYMBOLS[0]),
        (unclear, tr("No clear effect"), theme.MUTED, "square"),
    )
    traces = [
        dots(x[kept], rows[kept], name, color=colour, symbol=symbol, size=10)
        | {"error_x": _whiskers(x[kept], left[kept], right[kept], colour)}
        | _hover(hover[kept].tolist())
        for kept, name, colour, symbol in groups
        if kept.any()
    ]
    decades = np.ptp(np.log10(np.nan_to_num(np.r_[1, x, left, right], nan=1)))
    ticks: Spec = {"dtick": "D2" if decades < 2 else 1} if 0.9 < decades < 5 else {}
    return theme.figure(
        traces,
        axis(tr("Odds ratio (log scale)"), type="log", tickformat=".4~g", **ticks),
        _named_rows(terms),
        tr("The odds ratio of each term, with its 95% interval."),
        _height(len(terms)),
        shapes=[_upright(1)],
        uirevision=_revision(terms),
    )


def effect_chart(feature: Feature, effect: Effect, event: str) -> Figure:
    chance = f"P({plain(event, 40)})"
    alt = tr("The predicted probability against one feature, with its 95% interval.")
    x, h = effect.values, effect.probability
    if isinstance(feature, CategoryFeature):
        points = dots(h, x, color=theme.ACCENT, size=11)
        if effect.lower is not None and effect.upper is not None:
            points["error_x"] = _whiskers(h, effect.lower, effect.upper, theme.ACCENT)
        texts = [f"{plain(level)}: {p:.1%}" for level, p in zip(feature.levels, h, strict=True)]
        return theme.figure(
            [points | _hover(texts)],
            axis(chance, (-0.02, 1.02), tickformat=".0%"),
            _named_rows(feature.levels),
            alt,
            _height(len(x)),
            uirevision=_revision(feature.levels),
        )
    traces = [line(x, h, tr("Predicted"), color=theme.ACCENT)]
    if effect.lower is not None and effect.upper is not None:
        edge = np.r_[x, x[::-1]], np.r_[effect.lower, effect.upper[::-1]]
        shade = {"fill": "toself", "fillcolor": theme.see_through(theme.ACCENT, 0.18)}
        traces.insert(0, line(*edge, tr("95% band"), width=0) | shade | {"hoverinfo": "skip"})
        del traces[0]["hovertemplate"]
    y_axis = axis(chance, (-0.02, 1.02), tickformat=".0%")
    return theme.figure(traces, axis(plain(feature.name)), y_axis, alt)


def contributions(terms: Sequence[str], amounts: Array) -> Figure:
    """One bar for each θⱼ xⱼ. Together they make z."""
    bars = {
        "type": "bar",
        "orientation": "h",
        "x": amounts,
        "y": np.arange(len(terms)),
        "marker": {"color": [theme.CLASS_COLOURS[int(amount > 0)] for amount in amounts]},
        "showlegend": False,
        "text": [f"{amount:+.3g}".replace("-", "−") for amount in amounts],
        "textposition": "outside",
        "cliponaxis": False,
        **_hover([f"{plain(t)}: {a:+.6g}" for t, a in zip(terms, amounts, strict=True)]),
    }
    low, high = min(amounts.min(), 0), max(amounts.max(), 0)
    room = 0.3 * (high - low) or 1  # for the numbers beside the bars
    return theme.figure(
        [bars],
        axis(tr("Contribution to z"), (low - room, high + room)),
        _named_rows(terms),
        tr("What each term adds to z for this case."),
        _height(len(terms)) - 20,
        margin={"l": 10, "r": 10, "t": 10, "b": 44},
        bargap=0.35,
        uirevision=_revision(terms),
    )


def _named_rows(names: Sequence[str]) -> Spec:
    """Rows go by number, since Plotly would merge two names that are shortened alike."""
    labels = [plain(name, 26) + " " for name in names]
    ticks = {"tickvals": list(range(len(names))), "ticktext": labels}
    return axis("", (len(names) - 0.4, -0.6), zeroline=False, fixedrange=True, **ticks)


def _height(rows: int) -> int:
    return min(max(110 + ROW_HEIGHT * rows, 220), 1400)


def _revision(names: Sequence[str]) -> str:
    return str(hash(tuple(names)))


def _whiskers(x: Array, lower: Array, upper: Array, colour: str) -> Spec:
    reach = {"array": np.nan_to_num(upper - x), "arrayminus": np.nan_to_num(x - lower)}
    return {"type": "data", "color": colour, "width": 0, "thickness": 2, **reach}


def _hover(texts: list[str]) -> Spec:
    return {"hovertext": texts, "hovertemplate": "%{hovertext}<extra></extra>"}


def _upright(x: float) -> Spec:
    style = {"color": theme.MUTED, "width": 1.5, "dash": "dot"}
    return {"type": "line", "x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1, "line": style}
