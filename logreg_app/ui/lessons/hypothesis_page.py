"""Hypothesis: from one feature and a straight line, by the sigmoid, to θᵀx."""

from functools import partial

import streamlit as st

from logreg_app.charts.panels import hypothesis as panels
from logreg_app.settings import selection
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons.shared import frame, layout, points, theta
from logreg_app.ui.lessons.shared.context import LessonContext


def draw() -> None:
    titles = {
        "line": tr("A straight line"),
        "sigmoid": tr("The sigmoid"),
        "features": tr("Two features"),
    }
    frame.lesson("hypothesis", titles, draw_tab)


def draw_tab(tab: str) -> None:
    st.markdown(passage("hypothesis", tab))
    {"line": straight_line, "sigmoid": s_curve, "features": two_features}[tab]()


def straight_line() -> None:
    figures, words = panels.line(state.settings())
    picture, knobs = layout.picture_and_knobs()
    with picture:
        show(figures, "line")
    with knobs:
        layout.hours_slider()
        st.markdown(words)
    layout.explain_students()


def s_curve() -> None:
    figures, words = panels.s_curve(state.settings())
    picture, knobs = layout.picture_and_knobs()
    with picture:
        show(figures, "s-curve")
    with knobs:
        layout.curve_sliders()
        layout.hours_slider()
    st.markdown(words)
    layout.explain_students()


def two_features() -> None:
    context = LessonContext()
    settings, inputs = context.settings, points.traced(context)
    picture, knobs = layout.picture_and_knobs()
    with picture:
        editing = selection.is_editable(settings) and (settings.edits or settings.click != "trace")
        rival = context.training.best.theta if editing else None
        field = panels.field(settings, context.projection, context.theta, inputs, rival)
        show(field, "boundary", partial(points.touched, context))
        points.click_mode(context)
        if not context.projection.is_flat:
            st.caption(passage("hypothesis", "one_feature"))
        if not context.projection.is_straight:
            st.caption(passage("hypothesis", "bent"))
        context.explain_view()
    with knobs:
        context.show_score(context.score(context.theta))
        theta.panel(context)
        controls.threshold()
    context.explain_fit(offer_penalty=False)

    st.subheader(tr("Follow one point"), anchor=False)
    st.markdown(passage("hypothesis", "follow"))
    figures, words = panels.one_point(settings, context.projection, context.theta, inputs)
    steps, curve = st.columns([5, 4], gap="large")
    with steps:
        points.choose(context)
        st.markdown(words)
        points.edit_buttons(context)
    with curve:
        show(figures, "sigmoid")
