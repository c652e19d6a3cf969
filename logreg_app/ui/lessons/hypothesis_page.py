"""Hypothesis: from θ and a row to a probability and a class."""

from functools import partial

import streamlit as st

from logreg import sigmoid
from logreg.model import classify, log_odds
from logreg_app.charts.lessons import boundary, curves
from logreg_app.settings import selection
from logreg_app.text import Message, formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons import frame, points, theta
from logreg_app.ui.lessons.context import LessonContext


def draw() -> None:
    frame.begin("hypothesis")
    context = LessonContext()
    inputs = points.traced(context)
    terms = context.design.recipe.expand(inputs[None, :])
    z = float(log_odds(context.theta, terms)[0])
    h = float(sigmoid(z))
    settings, projection = context.settings, context.projection

    picture, knobs = st.columns([5, 3], gap="large")
    with picture:
        editing = selection.is_editable(settings) and (settings.edits or settings.click != "trace")
        chart = boundary.hypothesis(
            projection,
            context.theta,
            settings.threshold,
            draggable=True,
            marked=(
                inputs[projection.drawn[0]],
                inputs[projection.drawn[1]] if projection.is_flat else h,
            ),
            rival=context.training.best.theta if editing else None,
        )
        show(chart, "boundary", partial(points.touched, context))
        points.click_mode(context)
        context.explain_view()
    with knobs:
        context.show_score(context.score(context.theta))
        theta.panel(context)
        controls.threshold()
    context.explain_fit()

    st.subheader(tr("Follow one point"), anchor=False)
    st.markdown(passage("hypothesis", "follow"))
    steps, curve = st.columns([5, 4], gap="large")
    with steps:
        points.choose(context)
        label = int(classify(sigmoid(z), settings.threshold))
        st.markdown(
            passage("hypothesis", "steps")
            .replace("<z>", formulas.traced_z(context.theta, terms[0], z))
            .replace("<h>", formulas.traced_h(z, h))
            .replace("<chances>", chances(h))
            .replace("<decision>", formulas.decision(h, settings.threshold, label))
            .replace("<class>", verdict(context, label))
        )
        points.edit_buttons(context)
    with curve:
        show(curves.sigmoid_curve(z, settings.threshold), "sigmoid")
    frame.end("hypothesis")


def chances(h: float) -> str:
    share = round(100 * h)
    positive, negative = ({0: "≈ 0", 100: "≈ 100"}.get(n, n) for n in (share, 100 - share))
    return tr("{positive}% positive, {negative}% negative", positive=positive, negative=negative)


def verdict(context: LessonContext, label: int) -> str:
    labels = context.design.positive if label else context.design.negative
    return Message("{target} is {labels}", target=context.design.target, labels=labels).markdown()
