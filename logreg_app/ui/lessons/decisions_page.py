"""Decisions: from probabilities to yes or no, and how to count the mistakes."""

from functools import partial

import streamlit as st

from logreg_app.charts.panels import decisions as panels
from logreg_app.text import language, tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons.shared import frame, layout
from logreg_app.ui.lessons.shared.context import LessonContext


def draw() -> None:
    titles = {
        "threshold": tr("Two kinds of mistake"),
        "roc": tr("The ROC curve"),
        "rare": tr("A rare class"),
    }
    frame.lesson("decisions", titles, draw_tab)


def draw_tab(tab: str) -> None:
    st.markdown(passage("decisions", tab))
    if tab == "rare":
        rare_class()
        return
    context = LessonContext()
    controls.threshold()
    panel = panels.roc if tab == "roc" else panels.mistakes
    build = partial(panel, context.settings, context.projection, context.training.analysis.training)
    key = context.key, tab, context.settings.threshold, language.get()
    figures, words = remember("decisions", key, build, slow=context.slow)
    show(figures, f"decisions-{tab}")
    layout.side_by_side(words)
    context.explain_rows()
    if tab == "threshold":
        st.markdown(passage("decisions", "choosing"))
    context.explain_fit(offer_penalty=False)


def rare_class() -> None:
    with layout.slider_row(2):
        controls.slider("alarm", tr("Threshold"), step=0.01)
        controls.slider("ill", tr("Ill people in 1,000"), step=10)
    figures, words = panels.rare(state.settings())
    show(figures, "rare")
    layout.side_by_side(words)
    st.caption(passage("decisions", "people"))
