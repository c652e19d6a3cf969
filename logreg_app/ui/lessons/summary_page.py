"""Summary: the formulas together, their derivation, and a check of the gradient."""

import numpy as np
import streamlit as st

from logreg_app.lessons.gradient_check import central_differences
from logreg_app.text import formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import theta_name
from logreg_app.ui import controls
from logreg_app.ui.lessons import frame, theta
from logreg_app.ui.lessons.context import LessonContext

ENTRIES_CHECKED = 8
AGREEMENT = 1e-6


def draw() -> None:
    frame.begin("summary")
    titles = {
        "formulas": tr("Five formulas"),
        "derivation": tr("The derivation"),
        "check": tr("Check the gradient"),
    }
    tab, container = controls.tabs("summary_tab", titles)
    with container:
        if tab == "check":
            check(LessonContext())
        else:
            for step in passage("summary", tab).split("\n---\n"):
                words, _, formula = step.partition("$$")
                left, right = st.container(border=True).columns(2, vertical_alignment="center")
                left.markdown(words)
                right.markdown(rf"$\displaystyle {formula.strip().removesuffix('$$')}$")
    frame.end("summary")


def check(context: LessonContext) -> None:
    st.markdown(passage("summary", "check"))
    J, at = context.training.objective, context.training.scaling.to_scaled(context.theta)
    entries = range(min(len(at), ENTRIES_CHECKED))
    by_formula = J.gradient(at)[entries]
    by_nudging = central_differences(J.cost, at, 10.0**context.settings.nudge, entries)
    gaps = np.abs(by_formula - by_nudging)
    table, knobs = st.columns([5, 3], gap="large")
    with table:
        rows = [
            f"| {theta_name(j)} | {by_formula[j]:z.9f} | {by_nudging[j]:z.9f} "
            f"| ${formulas.number(gaps[j], 2)}$ |"
            for j in entries
        ]
        st.markdown("\n".join([passage("summary", "table"), *rows]))
        worst = f"${formulas.number(gaps.max(), 2)}$"
        if gaps.max() <= AGREEMENT * max(1, np.abs(by_formula).max()):
            st.success(tr("**They agree**, to within {gap}.", gap=worst))
        else:
            st.warning(
                tr(
                    "**They differ** by {gap}. A large ε measures J's bend as well as its slope, "
                    "and a tiny one drowns in rounding error.",
                    gap=worst,
                )
            )
        if J.lam and J.penalty == "l1":
            st.caption(tr("An L1 penalty has a corner, and so no one slope, where a θⱼ is 0."))
        if context.settings.standardise:
            st.caption(tr("The slopes are those of J over standardised terms."))
        context.explain_sample()
    with knobs:
        controls.slider("nudge", tr("Size of the nudge ε"), format="1e%d")
        theta.panel(context)
