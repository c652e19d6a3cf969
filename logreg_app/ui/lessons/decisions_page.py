"""Decisions: from probabilities to yes or no, and how to count the mistakes."""

from functools import partial

import streamlit as st

from logreg_app.charts.panels import decisions as panels
from logreg_app.text import language, tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.live import Live, following
from logreg_app.ui.lessons.shared import frame, layout, theta
from logreg_app.ui.lessons.shared.context import LessonContext


def draw() -> None:
    titles = {
        "threshold": tr("Two kinds of mistake"),
        "roc": tr("The ROC curve"),
        "rare": tr("A rare class"),
    }
    frame.lesson("decisions", titles, draw_tab)


@following()
def draw_tab(tab: str) -> None:
    st.markdown(passage("decisions", tab))
    if tab == "rare":
        rare_class()
        return
    context = LessonContext()
    controls.threshold()
    build = partial(
        panels.roc if tab == "roc" else panels.mistakes,
        projection=context.projection,
        quality=context.training.analysis.training,
    )
    key = context.key, tab, context.settings.threshold, language.get()
    panel = Live(
        f"decisions-{tab}",
        build,
        ["threshold"],
        seconds=lambda _: theta.scoring_seconds(context),
        now=remember("decisions", key, partial(build, context.settings), slow=context.slow),
    )
    panel.chart()
    layout.cards(panel)
    context.explain_rows()
    if tab == "threshold":
        st.markdown(passage("decisions", "choosing"))
    context.explain_fit(offer_penalty=False)


def rare_class() -> None:
    with layout.slider_row(2):
        controls.slider("alarm", tr("Threshold"), step=0.01)
        controls.slider("ill", tr("Ill people in 1,000"), step=10)
    panel = Live("rare", panels.rare, ["alarm", "ill"])
    panel.chart()
    layout.cards(panel)
    st.caption(passage("decisions", "people"))
