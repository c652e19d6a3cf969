"""The controls that change the model: its terms, and the way it is fitted."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from logreg_app.design.chosen_terms import learn_terms
from logreg_app.design.features import NumberFeature
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.settings.schema import defaults
from logreg_app.text import code_span, tr
from logreg_app.ui import cache, controls, pipeline, state

TERMS = ("interactions", "logs", "curves")
MOST_INTERACTIONS = 100


def fitting() -> None:
    if panel := controls.popover(tr("Fitting options"), "fitting", icon=":material/tune:"):
        with panel:
            about = tr("A slight penalty that keeps every estimate finite, with its p-value.")
            controls.toggle("firth", tr("Firth's correction"), help=about)
            controls.lam()
            controls.penalty()
            controls.standardise()
            controls.slider("degree", tr("Polynomial degree"))


def terms() -> None:
    if not (panel := controls.popover(tr("Terms"), "terms", icon=":material/add:")):
        return
    with panel, st.container(width=380):
        try:
            design = pipeline.design()
        except DataError:  # the page says why
            pass
        else:
            _shapes(design)
            _interactions(design)
        chosen = any(getattr(state.settings(), name) for name in TERMS)
        label = tr("Remove all of these")
        controls.button(label, defaults(*TERMS), "no-terms", disabled=not chosen)


def _shapes(design: Design) -> None:
    features = design.recipe.features
    numbers = {f.name: f.name for f in features if isinstance(f, NumberFeature) and not f.is_binary}
    shapes = {
        "logs": (
            tr("Take the logarithm of"),
            tr("For a number whose doubling matters alike at any size, such as income."),
        ),
        "curves": (
            tr("Fit a smooth curve to"),
            tr("For a number whose effect bends. It takes three terms in place of one."),
        ),
    }
    for name, (label, about) in shapes.items():
        shown = [column for column in getattr(design.choices, name) if column in numbers]
        binding = controls.bind(name, shown, partial(_shape, design, name), numbers)
        st.multiselect(label, numbers, shown, help=about, placeholder=tr("Choose"), **binding)


def _shape(design: Design, name: str, columns: list[str]) -> None:
    """A feature has one shape, so the new one replaces the old."""
    other = "curves" if name == "logs" else "logs"
    left = tuple(column for column in getattr(design.choices, other) if column not in columns)
    _change(design, {name: tuple(columns), other: left})


def _interactions(design: Design) -> None:
    chosen = design.choices.interactions
    names = [feature.name for feature in design.recipe.features if feature.input_names]
    about = tr("An interaction lets the effect of one feature depend on another.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        options: dict[str, Any] = {"index": None, "placeholder": tr("Choose")}
        first = st.selectbox(tr("Interaction of"), names, key="first", help=about, **options)
        others = [name for name in names if name != first]
        second = st.selectbox(tr("and"), others, key="second", **options)
    is_new = first and second and {first, second} not in map(set, chosen)
    _button(
        tr("Add the interaction"),
        "add-interaction",
        design,
        (*chosen, (first, second)),
        icon=":material/add:",
        disabled=not is_new or len(chosen) >= MOST_INTERACTIONS,
    )
    for at, pair in enumerate(chosen):
        label = tr("Remove {first} × {second}", first=code_span(pair[0]), second=code_span(pair[1]))
        rest = chosen[:at] + chosen[at + 1 :]
        _button(label, f"remove-interaction-{at}", design, rest, icon=":material/close:")


def _button(label: str, key: str, design: Design, pairs: object, **options: Any) -> None:
    change = cache.callback(key, partial(_change, design, {"interactions": pairs}))
    st.button(label, key, on_click=change, **options)


def _change(design: Design, changes: Mapping[str, Any]) -> None:
    """A term that cannot be had is refused here, so that the model on the page stays."""
    recipe, choices = design.recipe, replace(design.choices, **changes)
    try:
        term_list = learn_terms(recipe.features, design.table, choices, design.rows, design.weights)
        replace(recipe, term_list=term_list).check(len(design.rows), design.weights)
    except DataError as error:
        state.notify(error.message)
    else:
        state.update(**changes)
