"""The two curves that the model is made of: the sigmoid, and the cost of one row."""

import numpy as np

from logreg import sigmoid
from logreg.checks import Array
from logreg.loss import row_cost
from logreg.model import logit
from logreg_app.charts.lessons.boundary import ring, rows_by_class
from logreg_app.charts.theme import ACCENT, CLASS_COLOURS, MUTED, Figure, axis, dots, figure, line
from logreg_app.lessons.projection import Projection
from logreg_app.text import tr

Z = np.linspace(-10, 10, 101)
HIGHEST_COST = 5.0


def sigmoid_curve(z: float, threshold: float) -> Figure:
    """g(z), with one point's way from z up to h."""
    at, h = float(np.clip(z, -10, 10)), float(sigmoid(z))
    traces = [
        line([-10, 10], [threshold] * 2, tr("threshold"), color=MUTED, width=1.5, dash="dash"),
        line(Z, sigmoid(Z), "g(z)"),
        line([at, at, 0], [0, h, h], color=ACCENT, width=2, dash="dot"),
        ring(at, h),
    ]
    through_origin = {"zerolinewidth": 2, "zerolinecolor": MUTED}
    return figure(
        traces,
        axis("z", (-10.6, 10.6), **through_origin),
        axis("h = g(z)", (-0.06, 1.06), dtick=0.25, **through_origin),
        tr("The sigmoid, which rises from 0 to 1, with the chosen point marked on it"),
        height=330,
    )


def cost_curves(projection: Projection, z: Array, h: float) -> Figure:
    """Cost against h for each class, with the rows on their curves and a movable h."""
    along = np.linspace(-5.4, 5.4, 109)
    traces = [line([h, h], [0, HIGHEST_COST], color=ACCENT, width=1.5, dash="dot")]
    for label, name in ((1, "y = 1: −log h"), (0, "y = 0: −log(1 − h)")):
        costs = row_cost(along, np.array(label))
        traces.append(line(sigmoid(along), costs, name, color=CLASS_COLOURS[label], width=1.5))
    z = z[projection.shown]
    costs = row_cost(z, projection.design.y[projection.shown])
    traces += rows_by_class(projection, sigmoid(z), costs.clip(max=HIGHEST_COST))
    both = row_cost(logit([h, h]), np.array([0.0, 1.0]))
    traces.append(
        dots([h, h], both, color=ACCENT, size=18, symbol="circle-open", line={"width": 3})
    )
    return figure(
        traces,
        axis(tr("h, the probability given to y = 1"), (-0.02, 1.02)),
        axis(tr("cost of the row"), (-0.15, HIGHEST_COST + 0.15)),
        tr("The cost of a row against h: it falls for y = 1 and rises for y = 0"),
        height=380,
    )
