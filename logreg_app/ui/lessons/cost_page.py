"""Cost function: from the likelihood to J, for one row and for all."""

from collections.abc import Callable

import streamlit as st

from logreg_app.charts.panels import Panel
from logreg_app.charts.panels import cost as panels
from logreg_app.settings.schema import Settings
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.live import Live, following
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


@following()
def draw_tab(tab: str) -> None:
    match tab:
        case "likelihood":
            students(tab, panels.likelihood)
        case "logs":
            students(tab, panels.logs)
        case "row":
            one_row(LessonContext())
        case "total":
            all_rows(LessonContext())
        case "landscape":
            cost_map.draw(LessonContext())
        case "squared":
            squared_error.draw()


def students(tab: str, build: Callable[[Settings], Panel]) -> None:
    st.markdown(passage("cost", tab))
    with layout.slider_row(3):
        controls.slider("included", tr("Students included"))
        layout.curve_sliders()
    panel = Live(tab, build, layout.STUDENTS)
    panel.chart()
    panel.markdown()
    layout.explain_students()


def one_row(context: LessonContext) -> None:
    st.markdown(passage("cost", "row"))
    panel = theta.followed(
        context, "row-cost", lambda s, _, score: panels.one_row(s, context.projection, score)
    )
    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart()
        st.caption(passage("cost", "marks"))
        context.explain_rows()
    with knobs:
        controls.slider("h", tr("The prediction h"), step=0.01)
        panel.markdown()
        theta.panel(context)


def all_rows(context: LessonContext) -> None:
    st.markdown(passage("cost", "total"))
    training, projection = context.training, context.projection
    panel = theta.followed(
        context,
        "costly-rows",
        lambda _, at, score: panels.all_rows(training, projection, at, score),
    )
    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart()
        context.explain_view()
    with knobs:
        panel.markdown()
        theta.panel(context)
    theta.followed(
        context, "costliest", lambda _, __, score: Panel([], panels.costliest(projection, score))
    ).markdown()
    context.explain_fit(offer_penalty=False)
