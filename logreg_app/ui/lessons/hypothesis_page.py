"""Hypothesis: from one feature and a straight line, by the sigmoid, to θᵀx."""

from functools import partial

import streamlit as st

from logreg.checks import Array
from logreg_app.charts.panels import Panel
from logreg_app.charts.panels import hypothesis as panels
from logreg_app.lessons.training import Score
from logreg_app.settings import selection
from logreg_app.settings.schema import Settings
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.live import Live, following, offer_drag
from logreg_app.ui.lessons.shared import frame, layout, points, score, theta
from logreg_app.ui.lessons.shared.context import LessonContext


def draw() -> None:
    titles = {
        "line": tr("A straight line"),
        "sigmoid": tr("The sigmoid"),
        "features": tr("Two features"),
    }
    frame.lesson("hypothesis", titles, draw_tab)


@following()
def draw_tab(tab: str) -> None:
    {"line": straight_line, "sigmoid": s_curve, "features": two_features}[tab]()


def straight_line() -> None:
    st.markdown(passage("hypothesis", "line"))
    panel = Live("line", panels.line, layout.STUDENTS)
    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart()
    with knobs:
        layout.hours_slider()
        panel.markdown()
    layout.explain_students()


def s_curve() -> None:
    st.markdown(passage("hypothesis", "sigmoid"))
    panel = Live("s-curve", panels.s_curve, layout.STUDENTS)
    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart()
    with knobs:
        layout.curve_sliders()
        layout.hours_slider()
    panel.markdown()
    layout.explain_students()


def two_features() -> None:
    context = LessonContext()
    st.markdown(passage("hypothesis", "features" if context.projection.is_flat else "one_feature"))
    settings, inputs = context.settings, points.traced(context)
    editing = selection.is_editable(settings) and (settings.edits or settings.click != "trace")
    rival = context.training.best.theta if editing else None

    def field(s: Settings, at: Array, scored: Score) -> Panel:
        return Panel([panels.field(s, context.projection, at, inputs, rival)], score.words(scored))

    panel = theta.followed(context, "boundary", field)
    offer_drag(lambda drag: theta.settings_with(context, enumerate(points.dragged(context, drag))))
    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart(partial(points.touched, context))
        points.click_mode(context)
        if not context.projection.is_straight:
            st.caption(passage("hypothesis", "bent"))
        context.explain_view()
    with knobs:
        score.metrics(panel)
        theta.panel(context)
        controls.threshold()
    context.explain_fit(offer_penalty=False)

    st.subheader(tr("Follow one point"), anchor=False)
    st.markdown(passage("hypothesis", "follow"))
    panel = theta.followed(
        context, "sigmoid", lambda s, at, _: panels.one_point(s, context.projection, at, inputs)
    )
    steps, curve = st.columns([5, 4], gap="large")
    with steps:
        points.choose(context)
        panel.markdown()
        points.edit_buttons(context)
    with curve:
        panel.chart()
