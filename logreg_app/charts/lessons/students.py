"""Charts of the twenty students, and of the models of them."""

import numpy as np

from logreg.checks import Array
from logreg_app.charts.lessons.boundary import ring
from logreg_app.charts.theme import (
    ACCENT,
    CLASS_COLOURS,
    GOOD,
    MUTED,
    WRONG,
    Figure,
    Spec,
    axis,
    class_dots,
    dots,
    figure,
    line,
    see_through,
    silent,
)
from logreg_app.datasets.students import HOURS, PASSED
from logreg_app.lessons.students import LINE, Curve
from logreg_app.text import tr

ALONG = np.linspace(0, 12, 97)
HEIGHT = 300


def straight_line(hours: float) -> Figure:
    intercept, slope = LINE
    traces = [
        *_students(),
        line(ALONG, intercept + slope * ALONG, tr("straight line"), color=ACCENT, width=3),
        ring(hours, intercept + slope * hours),
    ]
    band = {"type": "rect", "xref": "paper", "x0": 0, "x1": 1, "layer": "below"}
    band |= {"fillcolor": see_through(WRONG, 0.12), "line": {"width": 0}}
    label = {"text": tr("not a probability"), "showarrow": False, "xref": "paper", "x": 0.5}
    return figure(
        traces,
        _hours_axis(),
        axis(tr("Probability of passing"), (-0.3, 1.45), dtick=0.25, zeroline=False),
        tr("A straight line through the students, which falls below 0 and rises above 1"),
        HEIGHT,
        shapes=[band | {"y0": 1, "y1": 2}, band | {"y0": -1, "y1": 0}],
        annotations=[label | {"y": 1.3}, label | {"y": -0.18}],
    )


def s_curve(curve: Curve, hours: float) -> Figure:
    halfway = [curve.boundary] * 2
    boundary = line(halfway, [0, 1], tr("boundary"), dash="dot", width=2)
    return _with_curve(curve, [silent(boundary), ring(hours, float(curve.h(hours)))])


def truth_stems(curve: Curve, count: int) -> Figure:
    """A bar for each of the first students, as long as the probability of their real result."""
    stems = []
    for label in (0, 1):
        x = HOURS[:count][PASSED[:count] == label]
        gap = np.full(len(x), np.nan)
        ends = np.column_stack([np.full(len(x), 1 - label), curve.h(x), gap]).ravel()
        colour = see_through(CLASS_COLOURS[label], 0.55)
        stems.append(silent(line(np.repeat(x, 3), ends, color=colour, width=6)))
    return _with_curve(curve, stems)


def running(values: Array, count: int, title: str, alt: str) -> Figure:
    """A product or a sum after each student, filled in up to `count`."""
    students = np.arange(1, len(values) + 1)
    colours = [ACCENT if n <= count else see_through(MUTED, 0.3) for n in students]
    bars: Spec = {"type": "bar", "x": students, "y": values, "marker": {"color": colours}}
    bars |= {"showlegend": False, "hovertemplate": "%{y:.3~g}<extra></extra>"}
    return figure([bars], axis(tr("Students included")), axis(title), alt, HEIGHT)


def three_scales(curve: Curve, hours: float) -> list[Figure]:
    """The same model as a probability, as odds and as log-odds."""
    z, at = curve.z(ALONG), float(curve.z(hours))
    top = max(20, 1.3 * np.exp(at))
    scales = [
        (tr("Probability"), curve.h(ALONG), float(curve.h(hours)), (-0.05, 1.05)),
        (tr("Odds"), np.exp(z), np.exp(at), (-0.05 * top, top)),
        (tr("Log-odds"), z, at, (z.min() - 1, z.max() + 1)),
    ]
    return [
        figure(
            [line(ALONG, values, color=ACCENT, width=3), ring(hours, marked)],
            _hours_axis(),
            axis(name, span),
            tr("{scale} against the hours studied", scale=name),
            height=250,
            margin={"l": 52, "r": 10, "t": 10, "b": 44},
        )
        for name, values, marked, span in scales
    ]


def two_ratios(curve: Curve, hours: float) -> Figure:
    ratio = curve.odds_ratio
    marked = np.array([ratio, curve.risk_ratio(hours)])
    traces = [
        silent(line([0, 12], [1, 1], color=MUTED, width=1, dash="dot")),
        line(ALONG, np.full(len(ALONG), ratio), tr("odds ratio"), color=ACCENT, width=3),
        line(ALONG, curve.risk_ratio(ALONG), tr("risk ratio"), color=GOOD, width=3, dash="dash"),
        dots(np.array([hours, hours]), marked, color=[ACCENT, GOOD], size=13),
    ]
    return figure(
        traces,
        _hours_axis(),
        axis(tr("One more hour multiplies by"), (0, 1.15 * max(ratio, 1))),
        tr("The odds ratio is the same at any number of hours, and the risk ratio is not"),
        height=300,
    )


def _students() -> list[Spec]:
    names = tr("failed (0)"), tr("passed (1)")
    return [
        class_dots(HOURS[label == PASSED], PASSED[label == PASSED], label, name, size=11 + label)
        for label, name in enumerate(names)
    ]


def _hours_axis() -> Spec:
    return axis(tr("Hours studied"), (-0.4, 12.4), zeroline=False, dtick=2)


def _with_curve(curve: Curve, marks: list[Spec]) -> Figure:
    return figure(
        [*_students(), line(ALONG, curve.h(ALONG), "h", color=ACCENT, width=3), *marks],
        _hours_axis(),
        axis(tr("Probability of passing"), (-0.08, 1.08), dtick=0.25, zeroline=False),
        tr("The students, and the S-shaped curve of the probability of passing"),
        HEIGHT,
    )
