"""What λ does: to the cost on training and held-out rows, and to each coefficient."""

from collections.abc import Mapping, Sequence

import numpy as np

from logreg.checks import Array
from logreg_app.analysis.cross_validation import HeldOutPath
from logreg_app.charts.theme import (
    ACCENT,
    GOOD,
    MUTED,
    SERIES,
    Figure,
    Spec,
    axis,
    dots,
    figure,
    line,
    plain,
    silent,
)
from logreg_app.text import tr

ZERO_AT = 2e-4  # a log axis has no zero, so λ = 0 stands just left of the smallest λ
PATHS_DRAWN = 60
PATHS_NAMED = 4


def validation(path: HeldOutPath, lam: float, guessing: float, height: int) -> Figure:
    x, best = path.lams.clip(min=ZERO_AT), path.best
    top = 1.1 * float(
        np.clip(path.held_out.max(), guessing, 1.5 * max(guessing, path.held_out[best]))
    )
    traces = [
        _marker(lam, 0, top),
        line(x[[0, -1]], [guessing] * 2, tr("guessing"), color=MUTED, width=1, dash="dash"),
        line(x, path.training, tr("training"), color=MUTED),
        line(x, path.held_out, tr("held out"), color=ACCENT),
        dots(x[[best]], path.held_out[[best]], tr("best λ"), color=GOOD, symbol="star", size=16),
    ]
    alt = tr("The cost on training rows and on held-out rows, for each λ")
    return figure(traces, _lambda_axis(), axis(tr("mean cost of a row"), (0, top)), alt, height)


def coefficients(
    lams: Sequence[float], paths: Mapping[str, Array], terms: Sequence[str], lam: float
) -> list[Figure]:
    """A figure for each penalty, whose path has a row for each λ and a column for each term."""
    x, sizes = np.array(lams), np.abs(list(paths.values()))
    # The weakest penalties can dwarf the rest, so the window and the ranking ignore them.
    sizes = sizes[:, x >= 0.1]
    largest = np.argsort(-sizes.mean(axis=(0, 1)), kind="stable")[:PATHS_DRAWN]
    reach = 1.25 * float(sizes.max()) or 1.0
    alt = tr("Each weight against λ; all shrink towards zero as λ grows")
    figures = []
    for penalty, weights in paths.items():
        traces = [_marker(lam, -reach, reach)]
        for rank, term in enumerate(largest):
            trace = line(x, weights[:, term], color=MUTED, width=1)
            if rank < PATHS_NAMED:
                trace = line(x, weights[:, term], plain(terms[term], 16), color=SERIES[rank])
            hover = f"{plain(terms[term])}: %{{y:.4~g}}<extra></extra>"
            traces.append(trace | {"hovertemplate": hover})
        y = axis(tr("θ under {penalty}", penalty=penalty.upper()), (-reach, reach))
        figures.append(figure(traces, _lambda_axis(), y, alt))
    return figures


def _marker(lam: float, low: float, high: float) -> Spec:
    now = line([max(lam, ZERO_AT)] * 2, np.array([low, high]), width=1.5, dash="dot")
    return silent(now)


def _lambda_axis() -> Spec:
    ticks = [0.01, 0.1, 1, 10, 100, 1000]
    labels = ["0", *map(str, ticks)]
    return axis("λ", (-3.9, 3.2), type="log", tickvals=[ZERO_AT, *ticks], ticktext=labels)
