"""Results: the coefficients, their effects, and how well they predict rows they never saw."""

import streamlit as st

from logreg_app.text import tr
from logreg_app.ui import controls, pipeline
from logreg_app.ui.results import estimates, fit_status, handover, quality


def draw() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(tr("Results"), anchor=False)
        fit_status.options()
    analysis = pipeline.analysis()
    with st.container():  # one element whatever it holds, so the tabs below keep their place
        fit_status.describe(analysis)
        fit_status.offer_cures(analysis)
    titles = {
        "coefficients": tr("Odds ratios"),
        "effect": tr("Effect"),
        "quality": tr("Held-out quality"),
        "downloads": tr("Downloads"),
    }
    views = {
        "coefficients": estimates.coefficients,
        "effect": estimates.effects,
        "quality": quality.held_out,
        "downloads": handover.draw,
    }
    tab, container = controls.tabs("results_tab", titles)
    with container:
        views[tab](analysis)
