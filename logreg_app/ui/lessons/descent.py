"""Running a descent from the visitor's settings, and playing it."""

from collections.abc import Callable
from functools import partial

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg.convergence import LOOK_AHEAD, Trace
from logreg_app.charts.lessons import boundary
from logreg_app.charts.lessons import descent as charts
from logreg_app.charts.panels import Panel
from logreg_app.lessons.descent.cost_surface import CostSurface
from logreg_app.lessons.training import merged, significant
from logreg_app.settings.schema import Settings, rungs, span
from logreg_app.text import tr
from logreg_app.text.notation import cost_text
from logreg_app.ui import controls, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import Touch
from logreg_app.ui.chart.live import Live
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.work import estimate

FRAMES = 120
CURVED_FRAMES = 60  # a curved boundary takes far more points to describe
NEIGHBOURS = 3  # steps on each side of the chosen one, so that ‹ and › need not wait


def knobs(context: LessonContext) -> None:
    most = min(span("steps")[1], context.training.most_steps)
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        controls.ladder("alpha", tr("Learning rate α"), rungs(1e-4, span("alpha")[1]))
        controls.ladder("steps", tr("Steps"), [300, *map(int, rungs(1, most))])
        controls.standardise()
        if panel := controls.popover(tr("More"), "more-descent"):
            with panel:
                _start_fields(context)
                if context.settings.lam:  # it is taught later, so it shows only once it is set
                    controls.lam()
                    controls.penalty()
                context.choose_axes()


def _start_fields(context: LessonContext) -> None:
    def store(entry: int, value: float) -> None:
        state.update(start=merged(state.settings().start, [(entry, value)]))

    start = context.training.start(context.settings.start)
    for entry in sorted({0, *context.axes}):
        label = tr("Start of {parameter}", parameter=context.entry_label(entry))
        controls.real(f"start{entry}", label, start[entry], partial(store, entry), 0.5)
    controls.button(tr("Start from zero"), {"start": ()}, "start-zero")


def run(context: LessonContext, s: Settings, optimiser: str = "batch") -> Trace:
    arguments = s.start, s.alpha, s.steps, optimiser
    descend = partial(context.training.descend, *arguments)
    key = context.key, arguments
    return remember("descent", key, descend, keep=8, seconds=_seconds(context, s), share=True)


def _seconds(context: LessonContext, s: Settings) -> float:
    rows, terms = context.training.objective.X.shape
    return estimate.passes(rows, terms, min(s.steps, context.training.most_steps) + LOOK_AHEAD)


def followed(
    context: LessonContext,
    key: str,
    build: Callable[[Settings], Panel],
    *,
    now: Panel | None = None,
) -> Live:
    """A panel that follows α and the steps."""
    return Live(key, build, ["alpha", "steps"], seconds=partial(_seconds, context), now=now)


def surface(context: LessonContext, inside: Array) -> CostSurface:
    return context.surface(context.training.minimum.theta, inside, scaled=True)


def chosen_step(s: Settings, trace: Trace) -> int:
    last = len(trace.costs) - 1
    return last if s.step is None else min(s.step, last)


def set_start(context: LessonContext, event: Touch) -> None:
    at = (significant(event[name], 3) for name in "xy")
    state.update(start=merged(context.settings.start, zip(context.axes, at, strict=True)))


def _figures(context: LessonContext, trace: Trace, frames: charts.Steps) -> Panel:
    training = context.training
    thetas = training.scaling.to_original(trace.thetas[frames])
    figures = [
        boundary.moving(context.projection, thetas, charts.HEIGHT),
        charts.moving_path(surface(context, trace.thetas), trace, training.minimum, frames),
        charts.moving_cost(trace, training.minimum, frames),
    ]
    return Panel(figures)


def _still(context: LessonContext, s: Settings) -> Panel:
    trace = run(context, s)
    return _figures(context, trace, np.array([chosen_step(s, trace)]))


def play(context: LessonContext, trace: Trace) -> None:
    """The boundary, the path and the cost, moving together."""
    s, step = context.settings, chosen_step(context.settings, trace)
    count = FRAMES if context.projection.is_straight else CURVED_FRAMES
    near = np.arange(step - NEIGHBOURS, step + NEIGHBOURS + 1).clip(0, len(trace.costs) - 1)
    frames = np.union1d(charts.thinned(trace, count), near)
    caption = tr("Step {step} · J = {cost}")
    player = {
        "run": str(hash((context.key, s.start, s.alpha, s.steps))),
        "steps": frames.tolist(),
        "frame": int(np.searchsorted(frames, step)),
        "captions": [caption.format(step=k, cost=cost_text(trace.costs[k])) for k in frames],
        "words": {
            "play": tr("Play"),
            "pause": tr("Pause"),
            "back": tr("Step back"),
            "forward": tr("Step forward"),
            "scrub": tr("Step"),
        },
    }

    def touched(event: Touch) -> None:
        if event["kind"] == "step":
            state.update(step=None if event["step"] >= frames[-1] else int(event["step"]))
        elif event["figure"] == 1:
            set_start(context, event)

    now = _figures(context, trace, frames)
    followed(context, "descent", partial(_still, context), now=now).chart(touched, player)
