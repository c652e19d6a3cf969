"""The two classes' probabilities, cut by a threshold."""

import numpy as np

from logreg.checks import Array
from logreg_app.charts.theme import (
    CLASS_COLOURS,
    GOOD,
    Figure,
    axis,
    class_dots,
    figure,
    line,
    plain,
    see_through,
    silent,
)
from logreg_app.text import tr


def scores(
    h: Array, y: Array, threshold: float, class_names: tuple[str, str], areas: Array | None = None
) -> Figure:
    """A strip for each class. The threshold cuts them into the confusion matrix's four cells."""
    heights = y + np.random.default_rng(0).uniform(-0.36, 0.36, len(y))
    traces = []
    for label in (0, 1):
        own = y == label
        marks = class_dots(h[own], heights[own], label, None, None if areas is None else areas[own])
        traces.append(marks | {"hovertemplate": "h = %{x:.3f}<extra></extra>"})
    cut = line([threshold] * 2, [-0.5, 1.5], tr("Threshold"), color=GOOD, width=3)
    sides = [
        silent(line([threshold, end, end, threshold], [-0.5, -0.5, 1.5, 1.5], width=0))
        | {"fill": "toself", "fillcolor": see_through(colour, 0.1)}
        for end, colour in zip((-0.03, 1.03), CLASS_COLOURS, strict=True)
    ]
    ticks = {"tickvals": [0, 1], "ticktext": [plain(name, 12) + " " for name in class_names]}
    return figure(
        [*sides, *traces, silent(cut)],
        axis(tr("h, the probability given to y = 1"), (-0.03, 1.03), zeroline=False),
        axis(tr("True class"), (1.5, -0.5), showgrid=False, zeroline=False, **ticks),
        tr("Each class's rows placed by their probability, and the threshold that cuts them"),
        height=270,
    )
