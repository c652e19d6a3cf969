"""Predict: use the model on one typed case, or on a whole second file."""

import streamlit as st

from logreg_app.text import tr
from logreg_app.ui import controls
from logreg_app.ui.predict import one_case, saved_model, second_file


def draw() -> None:
    st.title(tr("Predict"), anchor=False)
    with st.container():  # one element whatever it holds, so the tabs below keep their place
        model = saved_model.in_force()
    if model is None:
        saved_model.uploader()
        return
    titles = {"case": tr("One case"), "file": tr("A whole file"), "model": tr("Save or load")}
    views = {"case": one_case.draw, "file": second_file.draw, "model": saved_model.draw}
    tab, container = controls.tabs("predict_tab", titles)
    with container:
        views[tab](model)
