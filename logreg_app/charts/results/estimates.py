"""What a fitted model says: odds ratios, which features matter, and one case's contributions."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from logreg.checks import Array
from logreg_app.analysis.handover.journal import Journal
from logreg_app.analysis.wording import p_phrase
from logreg_app.charts import theme
from logreg_app.charts.results import rows
from logreg_app.charts.theme import Figure, Spec, axis, dots, plain
from logreg_app.text import tr

MOST_DRAWN = 40
SIGNIFICANT = 0.05
WIDEST_RATIO = 1e30  # beyond this, an odds ratio is drawn at the edge


def tabled(journal: Journal, entries: Sequence[int]) -> list[int]:
    """Those of the entries of θ that have a row. The terms of a curve share one, and have none."""
    with_row = {row.entry for row in journal.rows}
    return [entry for entry in entries if entry in with_row]


def forest(journal: Journal, coefficients: pd.DataFrame, entries: Sequence[int]) -> Figure:
    """The odds ratios of the first of these entries, under the table's names and in its order."""
    names, texts, drawn, heading = [], [], [], ""
    for row in journal.rows:
        heading = heading if row.indented else row.label
        if row.entry and row.entry in entries[:MOST_DRAWN]:
            names.append(f"{heading}: {row.label}" if row.indented else row.label)
            texts.append(f"{plain(names[-1])}<br>{plain(row.adjusted)}")
            drawn.append(row.entry)
    ratios = coefficients.iloc[drawn][["odds_ratio", "odds_ratio_lower", "odds_ratio_upper"]]
    x, left, right = np.clip(ratios.to_numpy().T, 1 / WIDEST_RATIO, WIDEST_RATIO)
    unclear = ((left <= 1) & (right >= 1)) | (x == 1)
    groups = (
        (~unclear & (x > 1), tr("Raises the odds"), theme.POSITIVE, theme.CLASS_SYMBOLS[1]),
        (~unclear & (x < 1), tr("Lowers the odds"), theme.NEGATIVE, theme.CLASS_SYMBOLS[0]),
        (unclear, tr("No clear effect"), theme.MUTED, "square"),
    )
    traces = [
        dots(x[kept], np.flatnonzero(kept), name, color=colour, symbol=symbol, size=10)
        | rows.whiskers(x[kept], left[kept], right[kept], colour)
        | rows.hover([texts[at] for at in np.flatnonzero(kept)])
        for kept, name, colour, symbol in groups
        if kept.any()
    ]
    decades = np.ptp(np.log10(np.nan_to_num(np.r_[1, x, left, right], nan=1)))
    ticks: Spec = {"dtick": "D2" if decades < 2 else 1} if 0.9 < decades < 5 else {}
    return rows.figure(
        traces,
        axis(tr("Odds ratio (log scale)"), type="log", tickformat=".4~g", **ticks),
        names,
        tr("The odds ratio of each term, with its 95% interval."),
        shapes=[rows.upright(1)],
    )


def ranked(tests: pd.DataFrame) -> pd.DataFrame:
    """The tests that could be made, by how far χ² exceeds what chance gives: its df."""
    made = tests.dropna()
    return made.iloc[np.argsort((made["df"] - made["chi_squared"]).to_numpy(), kind="stable")]


def ranking(tests: pd.DataFrame) -> Figure:
    top = ranked(tests).head(MOST_DRAWN)
    excess = (top["chi_squared"] - top["df"]).to_numpy(float)
    colours = [theme.ACCENT if p < SIGNIFICANT else theme.MUTED for p in top["p_value"]]
    labels = [str(p_phrase(p)) for p in top["p_value"]]
    low, high = excess.min(initial=0), excess.max(initial=1)
    room = 0.4 * (high - low)
    # A bar below 0 has its label on the right too, where there is room.
    labelled = rows.bars(np.maximum(excess, 0), colours, labels)
    below = rows.bars(np.minimum(excess, 0), colours, [])
    return rows.figure(
        [labelled, below],
        axis(tr("χ² minus its degrees of freedom"), (1.1 * low, high + room)),
        list(top.index),
        tr("The features, ranked by how much worse the model fits without each."),
        barmode="overlay",
    )


def contributions(features: Sequence[str], amounts: Array) -> Figure:
    colours = [theme.CLASS_COLOURS[int(amount > 0)] for amount in amounts]
    labels = [f"{amount:+.3g}".replace("-", "−") for amount in amounts]
    low, high = min(amounts.min(), 0), max(amounts.max(), 0)
    room = 0.3 * (high - low) or 1  # for the numbers beside the bars
    return rows.figure(
        [rows.bars(amounts, colours, labels)],
        axis(tr("Change in log-odds from a typical case"), (low - room, high + room)),
        features,
        tr("How far each feature moves this case's log-odds from those of a typical case."),
        margin={"l": 10, "r": 10, "t": 10, "b": 44},
    )
