"""Results: the table first, and a click away the tests, checks, effects, quality and report."""

import streamlit as st

from logreg_app.text import tr
from logreg_app.ui import controls, pipeline
from logreg_app.ui.chart.live import following, lagging
from logreg_app.ui.results import (
    checks,
    comparison,
    effect,
    fit_status,
    handover,
    importance,
    model_options,
    odds_ratios,
    quality,
)


@following()
def draw() -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.title(tr("Results"), anchor=False)
        model_options.terms()
        model_options.fitting()
    analysis = pipeline.analysis()
    with lagging("fit-status"):  # one element whatever it holds, so the tabs below keep their place
        fit_status.describe(analysis)
        fit_status.point_to_classes(analysis)
        fit_status.offer_cures(analysis)
    views = {
        "coefficients": (tr("Odds ratios"), odds_ratios.draw),
        "tests": (tr("What matters"), importance.draw),
        "checks": (tr("Checks"), checks.draw),
        "effect": (tr("Effect"), effect.draw),
        "compare": (tr("Compare"), comparison.draw),
        "quality": (tr("Held-out quality"), quality.held_out),
        "downloads": (tr("Report and downloads"), handover.draw),
    }
    tab, container = controls.tabs("results_tab", {tab: view[0] for tab, view in views.items()})
    # The quality's own panels know what they follow.
    with container, st.container() if tab == "quality" else lagging(f"results-{tab}"):
        views[tab][1](analysis)
