"""Odds: what z and the weights mean."""

import streamlit as st

from logreg_app.charts.panels import odds as panels
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons.shared import frame, layout


def draw() -> None:
    titles = {
        "odds": tr("Probability and odds"),
        "scales": tr("z is the log-odds"),
        "ratio": tr("The odds ratio"),
    }
    frame.lesson("odds", titles, draw_tab)


def draw_tab(tab: str) -> None:
    st.markdown(passage("odds", tab))
    {"odds": one_chance, "scales": three_scales, "ratio": ratios}[tab]()


def one_chance() -> None:
    controls.slider("chance", tr("Probability of passing"), step=0.01)
    figures, words = panels.one_chance(state.settings())
    show(figures, "chance")
    layout.side_by_side(words)


def three_scales() -> None:
    with layout.slider_row(3):
        layout.hours_slider()
        layout.curve_sliders()
    figures, words = panels.three_scales(state.settings())
    show(figures, "scales")
    layout.side_by_side(words)
    layout.explain_students()


def ratios() -> None:
    figures, words = panels.ratios(state.settings())
    picture, knobs = layout.picture_and_knobs()
    with picture:
        show(figures, "ratios")
    with knobs:
        layout.hours_slider()
        layout.curve_sliders()
    layout.side_by_side(words)
    st.markdown(passage("odds", "reading"))
