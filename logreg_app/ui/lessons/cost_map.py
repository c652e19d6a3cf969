"""The cost over two entries of θ, as a map to click on."""

import streamlit as st

from logreg_app.charts.lessons import cost_map
from logreg_app.lessons.training import significant
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.chart.component import Touch, show
from logreg_app.ui.lessons import theta
from logreg_app.ui.lessons.context import LessonContext


def draw(context: LessonContext) -> None:
    surface, score = (
        context.surface(context.theta, context.theta, scaled=False),
        context.score(context.theta),
    )

    def clicked(event: Touch) -> None:
        at = (significant(event[name], 4) for name in "xy")
        theta.store(zip(context.axes, at, strict=True))

    picture, knobs = st.columns([5, 3], gap="large")
    with picture:
        if context.settings.surface:
            show(cost_map.in_3d(surface, context.theta, score.cost), "surface")
        else:
            marks = [cost_map.point(surface, context.theta, tr("your θ"))]
            if context.training.has_minimum:
                marks.insert(0, cost_map.star(surface, context.training.best.theta))
            show(cost_map.contour(surface, marks), "contour", clicked)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            context.choose_axes()
            controls.toggle("surface", tr("3-D surface"))
        is_map = not context.settings.surface
        notes = {"click": is_map, "slice": context.training.size > 2}
        notes["star"] = is_map and context.training.has_minimum
        st.caption(" ".join(passage("cost", name) for name, applies in notes.items() if applies))
        context.explain_sample()
    with knobs:
        context.show_score(score)
        theta.panel(context, context.axes)
    context.explain_fit()
