"""Controls for the visitor's own θ, which the Hypothesis, Cost and Summary pages share."""

import math
from collections.abc import Iterable
from functools import partial

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg_app.lessons.training import merged
from logreg_app.text import tr
from logreg_app.ui import controls, state
from logreg_app.ui.cache import remember
from logreg_app.ui.lessons.shared.context import LessonContext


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
    power = math.floor(math.log10(needed))
    reach = next(bound for rung in (1, 2, 5, 10) if (bound := float(f"{rung}e{power}")) >= needed)
    settings = context.settings
    key = settings.data, settings.file, settings.experiment, context.design.recipe.terms
    reaches = remember("reaches", key, dict[int, float])
    reaches[entry] = max(reach, reaches.get(entry, 0))
    return reaches[entry]


def _step(reach: float) -> float:
    return float(f"1e{math.floor(math.log10(reach / 50))}")


def _slider(context: LessonContext, entry: int) -> None:
    value, reach = float(context.theta[entry]), _reach(context, entry)
    binding = controls.bind(f"theta{entry}", value, partial(_store_one, context, entry))
    st.slider(context.entry_label(entry), -reach, reach, value, _step(reach), "%.4g", **binding)


def _field(context: LessonContext, entry: int) -> None:
    label, step = context.entry_label(entry), _step(_reach(context, entry))
    controls.real(
        f"exact{entry}", label, context.theta[entry], partial(_store_one, context, entry), step
    )
