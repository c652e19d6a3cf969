"""Hypothesis: a line, an S-curve, and a boundary among the rows."""

import numpy as np

from logreg.checks import Array
from logreg.model import log_odds, sigmoid
from logreg_app.charts.lessons import boundary, curves, students
from logreg_app.charts.panels import Panel
from logreg_app.charts.theme import Figure
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.students import LINE, Curve
from logreg_app.settings.schema import Settings
from logreg_app.text import Message, sums, tr
from logreg_app.text.lessons import passage


def line(settings: Settings) -> Panel:
    x = np.array([settings.hours])
    chance = float(log_odds(LINE, x))
    values = {"sum": sums.weighted_sum(LINE, x), "percent": f"{100 * chance:.4g}%"}
    words = passage("hypothesis", "possible" if 0 <= chance <= 1 else "impossible", **values)
    return Panel([students.straight_line(settings.hours)], words)


def s_curve(settings: Settings) -> Panel:
    curve, hours = Curve.of(settings), settings.hours
    z, h = sums.z_and_h(np.array(curve), np.array([hours]), float(curve.z(hours)))
    words = passage(
        "hypothesis",
        "student",
        hours=f"{hours:g}",
        z=z,
        h=h,
        decision=sums.decision(float(curve.h(hours)), 0.5),
        result=tr("pass") if curve.h(hours) >= 0.5 else tr("fail"),
        right=curve.rightly_predicted,
    )
    return Panel([students.s_curve(curve, hours)], words)


def field(
    settings: Settings, projection: Projection, theta: Array, inputs: Array, rival: Array | None
) -> Figure:
    """The rows under θ, with a ring at `inputs`."""
    marked = list(inputs[list(projection.drawn)])
    if not projection.is_flat:
        marked.append(sigmoid(log_odds(theta, projection.design.recipe.expand(inputs[None])))[0])
    return boundary.hypothesis(
        projection,
        theta,
        settings.threshold,
        draggable=True,
        marked=(marked[0], marked[1]),
        rival=rival,
        height=380,
    )


def one_point(settings: Settings, projection: Projection, theta: Array, inputs: Array) -> Panel:
    design = projection.design
    terms = design.recipe.expand(inputs[None])[0]
    z = float(log_odds(theta, terms))
    h = float(sigmoid(z))
    labels = design.positive if h >= settings.threshold else design.negative
    z_sum, h_sum = sums.z_and_h(theta, terms, z)
    words = passage(
        "hypothesis",
        "steps",
        z=z_sum,
        h=h_sum,
        chances=_chances(h),
        decision=sums.decision(h, settings.threshold),
        result=Message("{target} is {labels}", target=design.target, labels=labels).markdown(),
    )
    return Panel([curves.sigmoid_curve(z, settings.threshold)], words)


def _chances(h: float) -> str:
    share = round(100 * h)
    positive, negative = ({0: "≈ 0", 100: "≈ 100"}.get(n, n) for n in (share, 100 - share))
    return tr("{positive}% positive, {negative}% negative", positive=positive, negative=negative)
