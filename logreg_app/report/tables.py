"""The smaller tables: tests, effects and the comparison of two models."""

import math
from collections.abc import Sequence
from itertools import compress

import pandas as pd

from logreg_app.analysis.estimates.comparison import Comparison
from logreg_app.analysis.estimates.effects import Curve, Effect
from logreg_app.analysis.wording import NOTHING, p_text
from logreg_app.charts.results.effect import written
from logreg_app.charts.results.estimates import ranked
from logreg_app.report.markup import Markup, table
from logreg_app.scoring.predictions import equals
from logreg_app.text import tr


def tests_table(tests: pd.DataFrame) -> Markup:
    rows = (
        (name, f"{statistic:,.2f}", f"{df:.0f}", p_text(p))
        for name, statistic, df, p in ranked(tests).itertuples()
    )
    return table((tr("Feature"), "χ²", tr("Degrees of freedom"), "p"), rows)


def effect_table(effect: Effect) -> Markup:
    """Each level beside its observed rate, or a few points along a number, a column a curve."""
    has_interval = any(curve.predicted["lower"].notna().any() for curve in effect.curves)
    predicted = tr("Predicted (95% CI)") if has_interval else tr("Predicted")
    values = list(map(written, effect.curves[0].predicted["value"]))
    labels = (written(curve.at) for curve in effect.curves)
    splits = [f"{effect.by}{equals(label)}{label}" if effect.by else "" for label in labels]
    if effect.is_levels:
        rows = (
            (" · ".join(filter(None, (level, split))), *cells)
            for curve, split in zip(effect.curves, splits, strict=True)
            for level, *cells in zip(values, _predicted(curve), _observed(curve), strict=True)
        )
        return table((effect.feature, predicted, tr("Observed")), rows)
    headings = (effect.feature, *(f"{split}\n{predicted}".strip() for split in splits))
    points = zip(values, *map(_predicted, effect.curves), strict=True)
    return table(headings, compress(points, effect.curves[0].predicted["round"]))


def _predicted(curve: Curve) -> list[str]:
    return [
        _number(h, ".1%") + ("" if math.isnan(lower) else f" ({lower:.1%}–{upper:.1%})")
        for h, lower, upper in curve.predicted[["probability", "lower", "upper"]].to_numpy()
    ]


def _observed(curve: Curve) -> list[str]:
    seen = {
        level: f"{rate:.1%} ({events:,.0f}/{cases:,.0f})"
        for level, cases, events, rate in curve.observed.itertuples(index=False)
    }
    return [seen.get(level, NOTHING) for level in curve.predicted["value"]]


def comparison_table(comparison: Comparison, titles: Sequence[str]) -> Markup:
    lines = {
        "parameters": (tr("Number of coefficients"), ".0f"),
        "log_likelihood": (tr("Log-likelihood"), ",.2f"),
        "aic": (tr("AIC (lower is better)"), ",.1f"),
        "held_out_auc": (tr("Held-out AUC (higher is better)"), ".3f"),
    }
    rows = (
        (title, *(_number(value, digits) for value in comparison.table[name]))
        for name, (title, digits) in lines.items()
    )
    return table((tr("On {cases:,} cases", cases=comparison.cases), *titles), rows)


def _number(value: float, digits: str) -> str:
    return NOTHING if math.isnan(value) else format(value, digits)
