"""The cost over two entries of θ, as a map to click on."""

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg_app.charts.lessons import cost_map
from logreg_app.lessons.descent import cost_surface
from logreg_app.lessons.training import significant
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import Touch, show
from logreg_app.ui.lessons.shared import layout, theta
from logreg_app.ui.lessons.shared.context import LessonContext

STAR_REACH = 0.03  # of the map's width and height: a click this close is a click on the star


def lowest(context: LessonContext) -> Array | None:
    if not context.training.has_minimum:
        return None
    key = context.key, context.axes, np.delete(context.theta, context.axes).tobytes()
    return remember(
        "lowest", key, lambda: cost_surface.lowest(context.training, context.theta, context.axes)
    )


def draw(context: LessonContext) -> None:
    st.markdown(passage("landscape", "landscape"))
    star, axes, score = lowest(context), list(context.axes), context.score(context.theta)
    inside = context.theta if star is None else np.array([context.theta, star])
    surface = context.surface(context.theta, inside, scaled=False)

    def clicked(event: Touch) -> None:
        at = np.array([significant(event[name], 4) for name in "xy"])
        reach = STAR_REACH * np.ptp([surface.across, surface.up], axis=1)
        if star is not None and (np.abs(at - star[axes]) < reach).all():
            at = star[axes]
        theta.store(zip(axes, at, strict=True))

    picture, knobs = layout.picture_and_knobs()
    with picture:
        if context.settings.surface:
            show(cost_map.in_3d(surface, context.theta, score.cost), "surface")
        else:
            marks = [cost_map.point(surface, context.theta, tr("your θ"))]
            if star is not None:
                marks.insert(0, cost_map.star(surface, star, tr("lowest on this map")))
            show(cost_map.contour(surface, marks), "contour", clicked)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            context.choose_axes()
            controls.toggle("surface", tr("3-D surface"))
        is_map = not context.settings.surface
        notes = {"click": is_map, "slice": context.training.size > 2}
        notes["star"] = is_map and star is not None and context.training.size > 2
        st.caption(
            " ".join(passage("landscape", name) for name, applies in notes.items() if applies)
        )
        context.explain_sample()
    with knobs:
        context.show_score(score)
        theta.panel(context, context.axes)
    context.explain_fit()
