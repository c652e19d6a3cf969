"""The cost and the accuracy of a θ, side by side."""

import streamlit as st

from logreg_app.charts.panels import BREAK
from logreg_app.lessons.training import Score
from logreg_app.text import tr
from logreg_app.text.notation import cost_text, percent
from logreg_app.ui.chart.live import Live


def words(score: Score) -> str:
    return cost_text(score.cost) + BREAK + percent(score.accuracy)


def metrics(panel: Live) -> None:
    """Draw a panel's words, which `words` wrote."""
    cost, accuracy = panel.now.parts
    with panel.place(horizontal=True):
        st.metric(tr("Cost J"), cost)
        meaning = tr("The share of the rows whose class this θ predicts rightly.")
        st.metric(tr("Accuracy"), accuracy, help=meaning)
