"""Cost function: from the likelihood to J, for one row and for all."""

import streamlit as st

from logreg_app.charts.panels import Panel
from logreg_app.charts.panels import cost as panels
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons import cost_map, squared_error
from logreg_app.ui.lessons.shared import frame, layout, theta
from logreg_app.ui.lessons.shared.context import LessonContext


def draw() -> None:
    titles = {
        "likelihood": tr("Likelihood"),
        "logs": tr("Take logs"),
        "row": tr("One row"),
        "total": tr("All rows: J"),
        "landscape": tr("The landscape"),
        "squared": tr("Why not squared error?"),
    }
    frame.lesson("cost", titles, draw_tab)


def draw_tab(tab: str) -> None:
    match tab:
        case "likelihood":
            students(tab, panels.likelihood(state.settings()))
        case "logs":
            students(tab, panels.logs(state.settings()))
        case "row":
            one_row(LessonContext())
        case "total":
            all_rows(LessonContext())
        case "landscape":
            cost_map.draw(LessonContext())
        case "squared":
            squared_error.draw()


def students(tab: str, panel: Panel) -> None:
    st.markdown(passage("cost", tab))
    with layout.slider_row(3):
        controls.slider("included", tr("Students included"))
        layout.curve_sliders()
    show(panel.figures, tab)
    st.markdown(panel.words)
    layout.explain_students()


def one_row(context: LessonContext) -> None:
    st.markdown(passage("cost", "row"))
    score = context.score(context.theta)
    figures, words = panels.one_row(context.settings, context.projection, score)
    picture, knobs = layout.picture_and_knobs()
    with picture:
        show(figures, "row-cost")
        st.caption(passage("cost", "marks"))
        context.explain_rows()
    with knobs:
        controls.slider("h", tr("The prediction h"), step=0.01)
        st.markdown(words)
        theta.panel(context)


def all_rows(context: LessonContext) -> None:
    st.markdown(passage("cost", "total"))
    score = context.score(context.theta)
    figures, words = panels.all_rows(context.training, context.projection, context.theta, score)
    picture, knobs = layout.picture_and_knobs()
    with picture:
        show(figures, "costly-rows")
        context.explain_view()
    with knobs:
        st.markdown(words)
        theta.panel(context)
    st.markdown(panels.costliest(context.projection, score))
    context.explain_fit(offer_penalty=False)
