"""Widgets bound to Settings. A widget shows its setting and changes it; it keeps no state."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_app.settings.fields import REAL
from logreg_app.settings.schema import LAMBDAS, span
from logreg_app.text import language, tr
from logreg_app.ui import cache, state
from logreg_app.ui.chart import live


def bind(
    key: str, shown: Any, store: Callable[[Any], None], titles: Mapping[Any, str] | None = None
) -> dict[str, Any]:
    """Keywords that make a widget show `shown`, and pass a new value to `store`.

    Give the widget `shown` as its default too: that is what a newly mounted widget displays.
    """
    # The browser knows an option by its label, so it must be told when the labels change.
    if language.get() != "en":
        key += f"-{language.get()}"
    labels = st.session_state.setdefault("labels", {})
    if st.session_state.get(key, shown) != shown or labels.get(key, titles) != titles:
        st.session_state[key] = shown
    labels[key] = titles

    def changed() -> None:
        value = st.session_state[key]
        picked = value if isinstance(value, list) else [value]
        if titles is None or all(option in titles for option in picked):  # not an outdated label
            store(value)

    return {"key": key, "on_change": cache.callback(key, changed)}


def _bound(name: str) -> tuple[Any, dict[str, Any]]:
    shown = getattr(state.settings(), name)
    return shown, bind(name, shown, lambda value: state.update(**{name: value}))


def slider(name: str, label: str, step: float = 1, **options: Any) -> None:
    shown, binding = _bound(name)
    low, high = span(name)
    st.slider(label, low, high, shown, step, **binding, **options)
    _offer(name, binding["key"], stops(low, high, step))


@lru_cache(maxsize=64, typed=True)
def stops(low: float, high: float, step: float) -> tuple[float, ...]:
    """The values that a slider can take, rounded as the browser rounds them."""
    decimals = 2 - math.floor(math.log10(step))
    return tuple(round(low + i * step, decimals) + 0 for i in range(round((high - low) / step) + 1))


def _offer(name: str, key: str, values: Sequence[Any]) -> None:
    now = state.settings()
    slider = live.Slider(name, values, getattr(now, name), lambda to: now.changed(**{name: to}))
    live.offer(key, slider)


def number(name: str, label: str, **options: Any) -> None:
    shown = getattr(state.settings(), name)
    whole(name, label, shown, span(name), lambda value: state.update(**{name: value}), **options)


def whole(
    key: str,
    label: str,
    shown: int,
    limits: tuple[int, int],
    store: Callable[[int], None],
    **options: Any,
) -> None:
    """A field for a whole number. It checks the range itself: Streamlit refuses only in English."""
    low, high = limits
    refusal = tr("{name} goes from {low:,} to {high:,}.", name=label, low=low, high=high)

    def store_nearest(value: int) -> None:
        if not low <= value <= high:
            st.toast(refusal)
        store(min(max(value, low), high))

    st.number_input(label, value=shown, **bind(key, shown, store_nearest), **options)


def toggle(name: str, label: str, **options: Any) -> None:
    shown, binding = _bound(name)
    st.toggle(label, shown, **binding, **options)


def choice(
    key: str, label: str, titles: Mapping[Any, str], shown: Any, store: Callable[[Any], None]
) -> None:
    ids = list(titles)
    index = None if shown is None else ids.index(shown)
    st.selectbox(label, ids, index, titles.__getitem__, **bind(key, shown, store, titles))


def several(
    name: str, label: str, titles: Mapping[int, str], shown: Iterable[int], **options: Any
) -> None:
    """A multiselect for a setting that holds positions."""
    now = sorted(shown)

    def store(new: list[int]) -> None:
        state.update(**{name: tuple(sorted(new))})

    binding = bind(f"{name}-list", now, store, titles)
    options |= {"placeholder": tr("Choose"), "wrap": True}
    st.multiselect(label, titles, now, titles.__getitem__, **binding, **options)


def pair(
    name: str,
    shown: tuple[int, int],
    labels: tuple[str, str],
    titles: Mapping[int, str],
    store_both: Callable[[tuple[int, ...]], None],
) -> None:
    """Two selectboxes for two different options. Taking the other's option swaps them."""

    def store(side: int, option: int) -> None:
        chosen = [shown[side] if old == option else old for old in shown]
        chosen[side] = option
        store_both(tuple(chosen))

    for side, label in enumerate(labels):
        choice(f"{name}{side}", label, titles, shown[side], partial(store, side))


def segments(name: str, label: str, titles: Mapping[Any, str], **options: Any) -> None:
    shown, binding = _bound(name)
    st.segmented_control(
        label,
        list(titles),
        default=shown,
        required=True,
        format_func=titles.__getitem__,
        **binding,
        **options,
    )


def ladder(name: str, label: str, values: Iterable[Any], **options: Any) -> None:
    """A slider for a setting that spans orders of magnitude."""
    shown, binding = _bound(name)
    rungs = sorted({*values, shown})
    st.select_slider(label, rungs, shown, "{:g}".format, **binding, **options)
    _offer(name, binding["key"], rungs)


def lam() -> None:
    ladder("lam", tr("Penalty λ"), LAMBDAS)


def penalty() -> None:
    segments("penalty", tr("Kind of penalty"), {"l2": "L2 · θ²", "l1": "L1 · |θ|"})


def standardise() -> None:
    meaning = tr("Shift and stretch each feature to mean 0 and standard deviation 1.")
    toggle("standardise", tr("Standardise"), help=meaning)


def threshold() -> None:
    slider("threshold", tr("Threshold"), step=0.01, help=tr("Predict positive from this h up."))


def button(label: str, changes: Mapping[str, Any], key: str, **options: Any) -> None:
    """A button that changes settings."""
    st.button(label, key=key, on_click=lambda: state.update(**changes), **options)


def tabs(name: str, titles: Mapping[str, str]) -> tuple[str, DeltaGenerator]:
    """The open tab's id and its container. Only that tab needs drawing."""
    ids = {title: tab for tab, title in titles.items()}
    shown = getattr(state.settings(), name)
    binding = bind(name, titles[shown], lambda title: state.update(**{name: ids[title]}))
    # A new `default` would make a new widget, which has lost the keyboard's focus.
    st.session_state.setdefault(binding["key"], titles[shown])
    containers = st.tabs(list(ids), **binding)
    return shown, containers[list(titles).index(shown)]


def folded(label: str, key: str, **options: Any) -> DeltaGenerator | None:
    """An expander's container while it is open, and None while it is closed."""
    expander = st.expander(label, key=key, on_change="rerun", **options)
    return expander if expander.open else None


def popover(label: str, key: str, **options: Any) -> DeltaGenerator | None:
    """A popover's container while it is open, and None while it is closed."""
    container = st.popover(label, key=key, on_change="rerun", **options)
    return container if container.open else None


def real(key: str, label: str, shown: float, store: Callable[[float], None], step: float) -> None:
    """A field for any number that a link can hold."""
    binding = bind(key, float(shown), lambda value: store(min(max(value, REAL.low), REAL.high)))
    st.number_input(label, value=float(shown), step=step, format="%.6g", **binding)
