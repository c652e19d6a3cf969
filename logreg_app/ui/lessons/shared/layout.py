"""What the first lessons lay out in the same way."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_app.charts.panels import BREAK
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.live import Live

STUDENTS = ("hours", "intercept", "slope", "included")  # the settings of the twenty students


def picture_and_knobs() -> list[DeltaGenerator]:
    return list(st.columns([5, 3], gap="large"))


def slider_row(count: int) -> DeltaGenerator:
    return st.grid(count, min_column_width=135, gap=("small", "medium"))


def side_by_side(words: str) -> None:
    """A passage whose parts stand next to each other."""
    parts = words.split(BREAK)
    grid = st.grid(len(parts), min_column_width=215, border=True)
    for part in parts:
        grid.markdown(part)


def cards(panel: Live) -> None:
    with panel.place():
        side_by_side(panel.now.words)


def hours_slider() -> None:
    controls.slider("hours", tr("Hours studied"), step=0.5, format="%g")


def curve_sliders() -> None:
    controls.slider("intercept", f"θ₀ · {tr('intercept')}", step=0.1, format="%g")
    controls.slider("slope", f"θ₁ · {tr('weight')}", step=0.05, format="%g")


def explain_students() -> None:
    st.caption(passage("hypothesis", "students"))
