"""The picture behind each check's sentence."""

from collections.abc import Callable

import numpy as np
import pandas as pd

from logreg_app.analysis.checks.check import Check
from logreg_app.charts import theme
from logreg_app.charts.results import quality, rows
from logreg_app.charts.results.effect import observed
from logreg_app.charts.theme import Figure, axis, line, plain
from logreg_app.text import tr

MOST_BARS = 8
LARGEST_VIF = 1e6  # drawn; an exact overlap is infinite


def picture(check: Check) -> Figure | None:
    if check.picture is None or check.picture.empty:
        return None
    return PICTURES[check.name](check, check.picture)


def _overlap(check: Check, table: pd.DataFrame) -> Figure:
    vif, limit = table["vif"].dropna().nlargest(MOST_BARS), check.limit or 0
    lengths = np.minimum(vif.to_numpy(float), LARGEST_VIF)
    labels = [f"{value:,.1f}" if value < LARGEST_VIF else f"> {LARGEST_VIF:,.0f}" for value in vif]
    return rows.figure(
        [rows.bars(lengths, _colours(vif > limit), labels)],
        axis(tr("Variance inflation (VIF)"), (0, 1.25 * lengths.max(initial=limit))),
        list(vif.index),
        tr("The features that overlap most with the others. The dotted line is the limit."),
        shapes=[rows.upright(limit, tr("limit"))],
    )


def _bend(check: Check, table: pd.DataFrame) -> Figure:
    x, fitted, curved = (table[name].to_numpy(float) for name in ("value", "fitted", "curved"))
    traces = [
        observed(x, table.rename(columns={"observed": "rate"}), theme.MUTED, tr("Observed")),
        line(x, fitted, tr("This model"), color=theme.ACCENT),
        line(x, curved, tr("With a curve"), color=theme.GOOD, dash="dash"),
    ]
    return theme.figure(
        traces,
        axis(plain(check.feature or "")),
        axis(tr("Share that is positive"), tickformat=".0%"),
        tr("The observed rates along one feature, against the model with and without a curve."),
        quality.HEIGHT,
    )


def _influence(_: Check, table: pd.DataFrame) -> Figure:
    top = table.head(MOST_BARS)
    distances = top["cooks_distance"].to_numpy(float)
    return rows.figure(
        [rows.bars(distances, _colours(top["flagged"]), [f"{d:.2g}" for d in distances])],
        axis(tr("Cook's distance"), (0, 1.25 * distances.max())),
        [tr("row {number}", number=number) for number in top.index],
        tr("The rows that move the estimates most."),
    )


def _calibration(_: Check, table: pd.DataFrame) -> Figure:
    return quality.calibration_chart(table["predicted"].to_numpy(), table["observed"].to_numpy())


def _events(check: Check, table: pd.DataFrame) -> Figure:
    cases, needed = table["cases"], check.limit or 0
    return rows.figure(
        [rows.bars(cases.to_numpy(float), _colours(cases < needed), [f"{n:,.0f}" for n in cases])],
        axis(tr("Cases"), (0, 1.25 * max(cases.max(), needed))),
        list(map(str, table.index)),
        tr("The cases in each class. The dotted line is how many the terms need."),
        shapes=[rows.upright(needed, tr("{count:,.0f} needed", count=needed))],
    )


def _colours(is_flagged: "pd.Series[bool]") -> list[str]:
    return [theme.WRONG if flagged else theme.MUTED for flagged in is_flagged]


PICTURES: dict[str, Callable[[Check, pd.DataFrame], Figure]] = {
    "overlap": _overlap,
    "bend": _bend,
    "influence": _influence,
    "calibration": _calibration,
    "events": _events,
}
