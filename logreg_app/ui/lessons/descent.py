"""Running a descent from the visitor's settings, playing it, and saying how it went."""

from functools import partial

import numpy as np
import streamlit as st

from logreg.convergence import Outcome, Trace
from logreg_app.charts.lessons import boundary
from logreg_app.charts.lessons import descent as charts
from logreg_app.lessons.advice import cure
from logreg_app.lessons.cost_surface import CostSurface
from logreg_app.lessons.diagnosis import Diagnosis, diagnose
from logreg_app.lessons.training import merged, significant, with_entries
from logreg_app.settings.schema import rungs, span
from logreg_app.text import tr
from logreg_app.text.notation import cost_text
from logreg_app.ui import controls, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import Touch, show
from logreg_app.ui.lessons.context import LessonContext

FRAMES = 120
CURVED_FRAMES = 60  # a curved boundary takes far more points to describe


def knobs(context: LessonContext) -> None:
    alpha, steps, scaling, more = st.columns([4, 4, 2.4, 2], vertical_alignment="center")
    with alpha:
        controls.ladder("alpha", tr("Learning rate α"), rungs(1e-4, span("alpha")[1]))
    with steps:
        most = min(span("steps")[1], context.training.most_steps)
        controls.ladder("steps", tr("Steps"), [300, *map(int, rungs(1, most))])
    with scaling:
        controls.standardise()
    with more:
        if panel := controls.popover(tr("Start and λ"), "more-descent"):
            with panel:
                _start_fields(context)
                controls.lam()
                controls.penalty()
                context.choose_axes()


def _start_fields(context: LessonContext) -> None:
    def store(entry: int, value: float) -> None:
        state.update(start=merged(state.settings().start, [(entry, value)]))

    start = with_entries(np.zeros(context.training.size), context.settings.start)
    for entry in sorted({0, *context.axes}):
        label = tr("Start of {parameter}", parameter=context.entry_label(entry))
        controls.real(f"start{entry}", label, start[entry], partial(store, entry), 0.5)
    controls.button(tr("Start from zero"), {"start": ()}, "start-zero")


def run(context: LessonContext, alpha: float | None = None, optimiser: str = "batch") -> Trace:
    s = context.settings
    arguments = s.start, alpha or s.alpha, s.steps, optimiser
    descend = partial(context.training.descend, *arguments)
    return remember("descent", (context.key, arguments), descend, keep=8, slow=context.slow)


def surface(context: LessonContext, trace: Trace) -> CostSurface:
    return context.surface(context.training.minimum.theta, trace.thetas[0], scaled=True)


def chosen_step(context: LessonContext, trace: Trace) -> int:
    last = len(trace.costs) - 1
    return last if context.settings.step is None else min(context.settings.step, last)


def set_start(context: LessonContext, event: Touch) -> None:
    at = (significant(event[name], 3) for name in "xy")
    state.update(start=merged(context.settings.start, zip(context.axes, at, strict=True)))


def play(context: LessonContext, trace: Trace) -> None:
    """The boundary, the path and the cost, moving together."""
    training, step, s = context.training, chosen_step(context, trace), context.settings
    count = FRAMES if context.projection.is_straight else CURVED_FRAMES
    frames = np.union1d(charts.thinned(trace, count), [step])
    figures = [
        boundary.moving(
            context.projection, training.scaling.to_original(trace.thetas[frames]), charts.HEIGHT
        ),
        charts.moving_path(surface(context, trace), trace, training.minimum, frames),
        charts.moving_cost(trace, training.minimum, frames),
    ]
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

    show(figures, "descent", touched, player)


def outcome_text(trace: Trace) -> str:
    return {
        Outcome.converged: tr("converged"),
        Outcome.unfinished: tr("still going down"),
        Outcome.oscillating: tr("going up and down"),
        Outcome.diverged: tr("diverged"),
        Outcome.no_minimum: tr("no minimum to reach"),
    }[trace.status]


def explain(context: LessonContext, trace: Trace) -> None:
    """One sentence on how the descent went, and a button that mends it."""
    training = context.training
    diagnosis = diagnose(training.objective, training.minimum, trace)
    with st.container(key="diagnosis", horizontal=True, vertical_alignment="center"):
        if diagnosis == Diagnosis.converged:
            text = tr(
                "**Converged.** From step {step}, J is within 0.0001 of its minimum, {least}.",
                step=trace.settled_at(training.minimum),
                least=cost_text(training.minimum.cost),
            )
            st.success(text, icon=":material/check_circle:")
            return
        sentence, label = _trouble(context, trace, diagnosis)
        st.warning(sentence, icon=":material/troubleshoot:")
        if st.button(label, "cure", type="primary"):
            with st.spinner(tr("Working…")):
                state.update(**cure(diagnosis, training, context.settings))
            st.rerun()


def _trouble(context: LessonContext, trace: Trace, diagnosis: Diagnosis) -> tuple[str, str]:
    training = context.training
    if diagnosis == Diagnosis.no_minimum:
        sentence = tr(
            "**No minimum.** The classes are separable, in whole or in part, so a larger θ always "
            "lowers J and descent never arrives."
        )
        return sentence, tr("Add a penalty, λ = 1")
    if diagnosis == Diagnosis.unequal_scales:
        sentence = tr(
            "**The features are on very different scales**, from each other or from x₀ = 1. J is "
            "a narrow valley: an α above {bound:.2g} can bounce between its walls, and a smaller "
            "one crawls along its floor.",
            bound=training.safe_alpha,
        )
        return sentence, tr("Standardise")
    if diagnosis == Diagnosis.alpha_too_large:
        sentence = tr(
            "**α is too large.** Steps jump across the valley, and J goes up. From the curvature "
            "of J, any α below {bound:.3g} is safe.",
            bound=training.safe_alpha,
        )
        return sentence, tr("Use a safe α")
    sentence = tr(
        "**Too slow.** J is still {gap:.2g} above its minimum. It needs more steps, a larger α "
        "(up to {bound:.3g} is safe) or, if the valley is very flat, a penalty.",
        gap=trace.costs[-1] - training.minimum.cost,
        bound=training.safe_alpha,
    )
    return sentence, tr("Make it converge")
