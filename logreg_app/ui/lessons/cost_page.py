"""Cost function: what a wrong prediction costs, for one row and for all."""

import numpy as np
import streamlit as st

from logreg.loss import row_cost
from logreg.model import logit, sigmoid
from logreg_app.charts.lessons import boundary, curves
from logreg_app.text import formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons import cost_map, frame, squared_error, theta
from logreg_app.ui.lessons.context import LessonContext

COSTLIEST = 5


def draw() -> None:
    frame.begin("cost")
    titles = {
        "row": tr("One row"),
        "total": tr("All rows: J"),
        "landscape": tr("The landscape"),
        "squared": tr("Why not squared error?"),
    }
    tab, container = controls.tabs("cost_tab", titles)
    with container:
        st.markdown(passage("cost", tab))
        if tab == "squared":
            squared_error.draw()
        else:
            {"row": one_row, "total": all_rows, "landscape": cost_map.draw}[tab](LessonContext())
    frame.end("cost")


def one_row(context: LessonContext) -> None:
    h, score = context.settings.h, context.score(context.theta)
    picture, knobs = st.columns([5, 3], gap="large")
    with picture:
        show(curves.cost_curves(context.projection, score.z, h), "row-cost")
        st.caption(passage("cost", "marks"))
        context.explain_rows()
    with knobs:
        controls.slider("h", tr("The prediction h"), step=0.01)
        costs = row_cost(logit([h, h]), np.array([0.0, 1.0]))
        st.markdown("  \n".join(f"${formulas.one_row_cost(h, y, costs[y])}$" for y in (1, 0)))
        theta.panel(context)


def all_rows(context: LessonContext) -> None:
    score, settings, m = context.score(context.theta), context.settings, len(context.design.y)
    picture, knobs = st.columns([5, 3], gap="large")
    with picture:
        chart = boundary.hypothesis(
            context.projection, context.theta, row_costs=score.row_costs, height=380
        )
        show(chart, "costly-rows")
        context.explain_view()
        numbers, y = context.projection.row_numbers, context.design.y
        worst = np.argpartition(-score.row_costs, min(COSTLIEST, m) - 1)[:COSTLIEST]
        rows = [
            f"| {numbers[i]} | {y[i]:g} | {sigmoid(score.z[i]):.4f} "
            f"| {score.row_costs[i]:.4g} | {score.row_costs[i] / (m * score.data_cost or 1):.1%} |"
            for i in sorted(worst, key=lambda i: -score.row_costs[i])
        ]
        st.markdown("\n".join([passage("cost", "costliest"), *rows]))
    with knobs:
        total = formulas.total_cost(
            m * score.data_cost, m, settings.penalty, score.penalty_cost, score.cost
        )
        st.markdown(f"${total}$")
        theta.panel(context)
        controls.lam()
        st.caption(passage("cost", "penalty"))
        controls.standardise()
    context.explain_fit()
