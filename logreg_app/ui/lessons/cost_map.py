"""The cost over two entries of θ, as a map to click on."""

from functools import partial

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg_app.charts.lessons import cost_map
from logreg_app.charts.panels import Panel
from logreg_app.lessons.descent import cost_surface
from logreg_app.lessons.training import Score, significant
from logreg_app.settings.schema import Settings
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import Touch
from logreg_app.ui.lessons.shared import layout, score, theta
from logreg_app.ui.lessons.shared.context import LessonContext

STAR_REACH = 0.03  # of the map's width and height: a click this close is a click on the star


def lowest(context: LessonContext) -> Array | None:
    if not context.training.has_minimum:
        return None
    key = context.key, context.axes, np.delete(context.theta, context.axes).tobytes()
    find = partial(cost_surface.lowest, context.training, context.theta, context.axes)
    return remember("lowest", key, find, share=True)


def draw(context: LessonContext) -> None:
    st.markdown(passage("landscape", "landscape"))
    training, star, axes = context.training, lowest(context), list(context.axes)
    is_map = not context.settings.surface

    def surface_around(at: Array) -> cost_surface.CostSurface:
        return context.surface(at, at if star is None else np.array([at, star]), scaled=False)

    def landscape(_: Settings, at: Array, scored: Score) -> Panel:
        surface = surface_around(at)
        if not is_map:
            return Panel([cost_map.in_3d(surface, at, scored.cost)])
        marks = [cost_map.point(surface, at, tr("your θ"))]
        if star is not None:
            marks.insert(0, cost_map.star(surface, star, tr("lowest on this map")))
        return Panel([cost_map.contour(surface, marks)])

    # Any other entry of θ would need a new map at every stop.
    key = "contour" if is_map else "surface"
    panel = theta.followed(context, key, landscape, theta.sliders(axes))
    surface = surface_around(context.theta)

    def clicked(event: Touch) -> None:
        at = np.array([significant(event[name], 4) for name in "xy"])
        reach = STAR_REACH * np.ptp([surface.across, surface.up], axis=1)
        if star is not None and (np.abs(at - star[axes]) < reach).all():
            at = star[axes]
        theta.store(zip(axes, at, strict=True))

    picture, knobs = layout.picture_and_knobs()
    with picture:
        panel.chart(clicked if is_map else None)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            context.choose_axes()
            controls.toggle("surface", tr("3-D surface"))
        notes = {"click": is_map, "slice": training.size > 2}
        notes["star"] = is_map and star is not None and training.size > 2
        st.caption(
            " ".join(passage("landscape", name) for name, applies in notes.items() if applies)
        )
        context.explain_sample()
    with knobs:
        score.metrics(theta.followed(context, "score", lambda _, __, s: Panel([], score.words(s))))
        theta.panel(context, context.axes)
    context.explain_fit()
