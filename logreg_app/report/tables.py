"""The smaller tables: tests, effects and the comparison of two models."""

import math
from collections.abc import Sequence

import pandas as pd

from logreg_app.analysis.estimates.comparison import Comparison
from logreg_app.analysis.estimates.effects import Curve, Effect
from logreg_app.analysis.wording import NOTHING, p_text
from logreg_app.charts.results.effect import written
from logreg_app.charts.results.estimates import ranked
from logreg_app.report.markup import Markup, table
from logreg_app.text import tr

EVERY_NTH_POINT = 5


def tests_table(tests: pd.DataFrame) -> Markup:
    rows = (
        (name, f"{statistic:,.2f}", f"{df:.0f}", p_text(p))
        for name, statistic, df, p in ranked(tests).itertuples()
    )
    return table((tr("Feature"), "χ²", tr("Degrees of freedom"), "p"), rows)


def effect_table(effect: Effect) -> Markup:
    """Each level, or a few of the points along a number. A split gives each curve its rows."""
    rows = [
        [name, *([written(curve.at)] if effect.by else []), *cells]
        for curve in effect.curves
        for name, *cells in _effect_rows(curve, effect.is_levels)
    ]
    has_interval = any(curve.predicted["lower"].notna().any() for curve in effect.curves)
    headings = [effect.feature, *([effect.by] if effect.by else [])]
    headings.append(tr("Predicted (95% CI)") if has_interval else tr("Predicted"))
    return table([*headings, *([tr("Observed")] if effect.is_levels else [])], rows)


def _effect_rows(curve: Curve, is_levels: bool) -> list[list[str]]:
    seen = {
        value: f"{rate:.1%} ({events:,.0f}/{cases:,.0f})"
        for value, cases, events, rate in curve.observed.itertuples(index=False)
    }
    rows = []
    points = curve.predicted if is_levels else curve.predicted.iloc[::EVERY_NTH_POINT]
    for value, h, lower, upper, _ in points.itertuples(index=False):
        predicted = _number(h, ".1%") + ("" if math.isnan(lower) else f" ({lower:.1%}–{upper:.1%})")
        rows.append([written(value), predicted, *([seen.get(value, NOTHING)] if is_levels else [])])
    return rows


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
