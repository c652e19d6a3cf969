"""Several classes: the region that each wins, or its probability along a single feature."""

import numpy as np

from logreg.checks import Array
from logreg_app.charts.lessons.boundary import ring
from logreg_app.charts.theme import (
    CLASS_COLOURS,
    CLASS_SYMBOLS,
    GOOD,
    MUTED,
    Figure,
    Spec,
    axis,
    dots,
    figure,
    line,
    plain,
    see_through,
    silent,
)
from logreg_app.lessons.classes import Classifiers
from logreg_app.lessons.projection import Projection
from logreg_app.text import tr

MORE_COLOURS = (GOOD, "#cc79a7", "#c9a000", "#56b4e9", MUTED, "#a6562d", "#8f9e1f", "#d43d51")
MORE_SYMBOLS = ("square", "diamond", "cross", "x", "star", "triangle-down", "pentagon", "bowtie")
COLOURS, SYMBOLS = (*CLASS_COLOURS, *MORE_COLOURS), (*CLASS_SYMBOLS, *MORE_SYMBOLS)
HEIGHT = 330


def pictures(models: Classifiers, projection: Projection, spot: Array) -> list[Figure]:
    """One for one-vs-all, and one for softmax."""
    x = axis(plain(projection.names[0]), projection.spans[0], zeroline=False)
    if projection.is_flat:
        y = axis(plain(projection.names[1]), projection.spans[1], zeroline=False)
        grounds = [_regions(projection, thetas) for thetas in models.thetas]
        grounds[0] += [
            silent(line(*projection.boundary(theta), color=colour, width=1.5, dash="dash"))
            for theta, colour in zip(models.thetas[0], COLOURS, strict=False)
        ]
        mark = ring(*spot)
        alt = tr("The rows of each class, and the region in which each class is predicted")
    else:
        y = axis(tr("probability"), (-0.04 - 0.04 * len(models.labels), 1.05), zeroline=False)
        ticks = projection.ticks[0]
        grounds = [
            [
                line(ticks, curve, color=colour)
                for curve, colour in zip(each.T, COLOURS, strict=False)
            ]
            for each in models.at(projection.terms_at(ticks))
        ]
        mark = silent(line(spot[[0, 0]], [0, 1], width=1.5, dash="dot"))
        alt = tr("The rows of each class, and the probability of each class along the feature")
    rows = _rows(models, projection)
    return [figure([*ground, *rows, mark], x, y, alt, HEIGHT) for ground in grounds]


def _regions(projection: Projection, thetas: Array) -> list[Spec]:
    """A class's region is where its z is ahead of every other's."""
    z = np.array([projection.z(theta) for theta in thetas])
    return [
        {
            "type": "contour",
            "x": projection.ticks[0],
            "y": projection.ticks[1],
            "z": (z[k] - np.delete(z, k, axis=0).max(axis=0)).astype(np.float32),
            "contours": {"type": "constraint", "operation": "<", "value": 0},
            "fillcolor": see_through(colour, 0.16),
            "line": {"width": 0},
            "showlegend": False,
            "hoverinfo": "skip",
        }
        for k, colour in enumerate(COLOURS[: len(z)])
    ]


def _rows(models: Classifiers, projection: Projection) -> list[Spec]:
    traces = []
    for k, label in enumerate(models.labels):
        own = models.y[projection.shown] == k
        points = projection.points[own]
        size = 7.5 if projection.areas is None else (7.5 * projection.areas[own] ** 0.5).clip(min=4)
        # Under curves, each class has a line of its own below the axis.
        heights = points[:, 1] if projection.is_flat else np.full(len(points), -0.04 * (k + 1))
        look = {"color": COLOURS[k], "symbol": SYMBOLS[k], "size": size, "opacity": 0.85}
        traces.append(dots(points[:, 0], heights, plain(label, 16), **look))
    return traces
