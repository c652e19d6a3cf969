"""Controls for the visitor's own θ, which the Hypothesis, Cost and Summary pages share."""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg_app.charts.panels import Panel
from logreg_app.lessons.training import Score, merged, significant
from logreg_app.settings.schema import Settings
from logreg_app.text import tr
from logreg_app.ui import controls, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart import live
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.work import estimate

# A score counts as this many passes over the rows, since a drag needs dozens of scores.
SCORE_PASSES = 20


def sliders(entries: Iterable[int]) -> list[str]:
    return [f"theta{entry}" for entry in entries]


def settings_with(context: LessonContext, entries: Iterable[tuple[int, float]]) -> Settings:
    return replace(context.settings, theta=merged(context.settings.theta, entries))


def scoring_seconds(context: LessonContext) -> float:
    return estimate.passes(len(context.design.y), context.training.size, SCORE_PASSES)


def followed(
    context: LessonContext,
    key: str,
    build: Callable[[Settings, Array, Score], Panel],
    follows: Collection[str] | None = None,
    *,
    fixed: Array | None = None,
) -> live.Live:
    """A panel made from the settings, their θ (or a `fixed` one) and its score."""
    training = context.training

    def at(settings: Settings) -> Panel:
        theta = training.theta(settings, context.projection) if fixed is None else fixed
        return build(settings, theta, training.score(theta, settings.threshold))

    shown = context.theta if fixed is None else fixed
    return live.Live(
        key,
        at,
        follows or ["threshold", "h", live.BOUNDARY, *sliders(range(training.size))],
        seconds=lambda _: scoring_seconds(context),
        now=build(context.settings, shown, context.score(shown)),
    )


def store(entries: Iterable[tuple[int, float]]) -> None:
    state.update(theta=merged(state.settings().theta, entries))


def store_changes(context: LessonContext, new: Array) -> None:
    context.hold_theta()
    store((int(entry), new[entry]) for entry in np.flatnonzero(new != context.theta))


def _store_one(context: LessonContext, entry: int, value: float) -> None:
    context.hold_theta()
    store([(entry, value)])


def panel(context: LessonContext, entries: Iterable[int] | None = None) -> None:
    """Sliders for θ₀ and the drawn features (or `entries`), and a way to reach any other entry."""
    shown = sorted({0, *(entries or context.projection.entries)})
    for entry in shown:
        _slider(context, entry)
    with st.container(horizontal=True):
        best = {"theta_from": "best", "theta": ()}
        controls.button(tr("Jump to the best θ"), best, "best", type="primary")
        if more := controls.popover(tr("More"), "more-theta"):
            with more:
                _exact_values(context, shown)


def _exact_values(context: LessonContext, shown: list[int]) -> None:
    others = {entry: title for entry, title in context.entry_titles().items() if entry not in shown}
    for entry in shown:
        _field(context, entry)
    if others:
        chosen = context.settings.entry if context.settings.entry in others else next(iter(others))
        label = tr("Another parameter")
        controls.choice("entry", label, others, chosen, lambda entry: state.update(entry=entry))
        _slider(context, chosen)
        _field(context, chosen)
    controls.button(tr("Set θ to zero"), {"theta_from": "zero", "theta": ()}, "zero")


def _reach(context: LessonContext, entry: int) -> float:
    """A round bound that holds the best value with room to spare, and the present one.

    It never shrinks while the terms stay the same: that would move the slider under the hand.
    """
    spread = context.training.spread
    usual = (
        4 / spread.scale[entry - 1] if entry else 4 + 2 * np.abs(spread.center / spread.scale).max()
    )
    needed = max(1.5 * abs(context.training.best.theta[entry]), usual, abs(context.theta[entry]))
    reach = _round_up(needed)
    settings = context.settings
    key = settings.data, settings.file, settings.experiment, context.design.recipe.terms
    reaches = remember("reaches", key, dict[int, float])
    reaches[entry] = max(reach, reaches.get(entry, 0))
    return reaches[entry]


def _step(reach: float) -> float:
    """A round step that makes about a hundred stops, each of which costs a frame."""
    return _round_up(reach / 50)


def _round_up(value: float) -> float:
    power = math.floor(math.log10(value))
    rungs = (float(f"{rung}e{power}") for rung in (1, 2, 5, 10))
    return next(rung for rung in rungs if rung >= significant(value, 12))


def _slider(context: LessonContext, entry: int) -> None:
    value, reach = float(context.theta[entry]), _reach(context, entry)
    (name,) = sliders([entry])
    binding = controls.bind(name, value, partial(_store_one, context, entry))
    st.slider(context.entry_label(entry), -reach, reach, value, _step(reach), "%.4g", **binding)
    stops = controls.stops(-reach, reach, _step(reach))
    slider = live.Slider(name, stops, value, lambda to: settings_with(context, [(entry, to)]))
    live.offer(binding["key"], slider)


def _field(context: LessonContext, entry: int) -> None:
    label, step = context.entry_label(entry), _step(_reach(context, entry))
    controls.real(
        f"exact{entry}", label, context.theta[entry], partial(_store_one, context, entry), step
    )
