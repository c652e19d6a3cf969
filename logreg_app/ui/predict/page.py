"""Predict: use the model on one typed case, or on a whole second file."""

import streamlit as st

from logreg_app.text import tr
from logreg_app.ui import controls, shell
from logreg_app.ui.chart.live import following
from logreg_app.ui.predict import one_case, scorer, second_file
from logreg_app.ui.predict.scorer import Scorer
from logreg_app.ui.results import handover


@following(private=True)
def draw() -> None:
    st.title(tr("Predict"), anchor=False)
    chosen = None
    # One element whatever it holds, so the tabs below keep their place.
    with st.container(), shell.explaining():
        chosen = scorer.choose()
    if chosen is None:
        scorer.uploader()
        return
    titles = {"case": tr("One case"), "file": tr("A whole file"), "model": tr("Save or load")}
    views = {"case": one_case.draw, "file": second_file.draw, "model": save_or_load}
    tab, container = controls.tabs("predict_tab", titles)
    with container:
        views[tab](chosen)


def save_or_load(chosen: Scorer) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        handover.model_button(chosen.model, chosen.settings.threshold)
    with right:
        scorer.uploader()
