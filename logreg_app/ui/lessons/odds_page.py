"""Odds: what z and the weights mean."""

import streamlit as st

from logreg_app.charts.panels import odds as panels
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.live import Live, following
from logreg_app.ui.lessons.shared import frame, layout


def draw() -> None:
    titles = {
        "odds": tr("Probability and odds"),
        "scales": tr("z is the log-odds"),
        "ratio": tr("The odds ratio"),
    }
    frame.lesson("odds", titles, draw_tab)


@following()
def draw_tab(tab: str) -> None:
    st.markdown(passage("odds", tab))
    {"odds": one_chance, "scales": three_scales, "ratio": ratios}[tab]()


def one_chance() -> None:
    controls.slider("chance", tr("Probability of passing"), step=0.01)
    panel = Live("chance", panels.one_chance, ["chance"])
    panel.chart()
    layout.cards(panel)


def three_scales() -> None:
    with layout.slider_row(3):
        layout.hours_slider()
        layout.curve_sliders()
    panel = Live("scales", panels.three_scales, layout.STUDENTS)
    panel.chart()
    layout.cards(panel)
    layout.explain_students()


def ratios() -> None:
    panel = Live("ratios", panels.ratios, layout.STUDENTS)
    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart()
    with knobs:
        layout.hours_slider()
        layout.curve_sliders()
    layout.cards(panel)
    st.markdown(passage("odds", "reading"))
