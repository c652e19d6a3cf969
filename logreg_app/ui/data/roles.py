"""The controls that say what is modelled: target, positive class, features and their levels."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

import streamlit as st

from logreg_app.design.choices import check_target
from logreg_app.design.defaults import Review
from logreg_app.design.features import CategoryFeature
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.limits import MAX_TERMS
from logreg_app.reader.table import Table
from logreg_app.settings import selection
from logreg_app.text import tr
from logreg_app.ui import controls, state


def target(table: Table) -> str:
    """Draw the target's controls. A DataError says why the chosen column cannot be one."""
    shown = None
    with suppress(DataError):
        shown = selection.target_of(table, state.settings())
    with st.container(horizontal=True):
        titles = {name: name for name in table.names}
        label = tr("Target: the column to predict")
        controls.choice("target", label, titles, shown, lambda column: state.update(target=column))
        name = selection.target_of(table, state.settings())
        check_target(table.columns[name])
        _positive(table, name)
    return name


def _several(
    key: str,
    label: str,
    options: Sequence[str],
    shown: Sequence[str],
    store: Callable[[tuple[str, ...]], None],
    **more: Any,
) -> None:
    def in_order(names: Sequence[str]) -> list[str]:
        return [name for name in options if name in names]

    titles = {name: name for name in options}
    binding = controls.bind(
        f"{key}-list", in_order(shown), lambda new: store(tuple(in_order(new))), titles
    )
    st.multiselect(
        label, options, in_order(shown), placeholder=tr("Choose"), wrap=True, **binding, **more
    )


def _positive(table: Table, target: str) -> None:
    def store(chosen: tuple[str, ...]) -> None:
        others = [pair for pair in state.settings().positive if pair[0] != target]
        state.update(positive=(*others, *((target, label) for label in chosen)))

    labels, shown = table.columns[target].labels, selection.positive_of(table, state.settings())
    if len(labels) == 2 and len(shown) == 1:
        titles = {label: label for label in labels}
        controls.choice("positive", tr("Positive class"), titles, shown[0], lambda x: store((x,)))
    else:
        _several("positive", tr("Classes that count as positive"), labels, shown, store)


def features(table: Table, reviews: Mapping[str, Review], chosen: tuple[str, ...]) -> None:
    names = [n for n in table.names if n in chosen or (n in reviews and reviews[n].usable)]
    label = tr("Features: the columns to predict it from")
    _several(
        "features",
        label,
        names,
        chosen,
        lambda new: state.update(features=new),
        max_selections=MAX_TERMS + 1,
    )
    treatments = {"drop": tr("Drop the row"), "fill": tr("Fill the gap")}
    about = tr("A number is filled with the median. A category gets a level of its own.")
    controls.segments("missing", tr("Where a feature has no value"), treatments, help=about)


def categories(table: Table, chosen: tuple[str, ...], design: Design | None) -> None:
    """`design` is None while the choices cannot be modelled, which these controls may mend."""
    settings = state.settings()
    if not (panel := controls.folded(tr("Categories and reference levels"), "categories")):
        return
    numbers = [
        name
        for name in table.names
        if table.columns[name].is_number and (name in chosen or name in settings.categorical)
    ]
    with panel:
        label = tr("Number columns that are really categories")
        _several(
            "categorical",
            label,
            numbers,
            settings.categorical,
            lambda new: state.update(categorical=new),
        )
        kinds = design.recipe.features if design else ()
        levelled = [
            kind for kind in kinds if isinstance(kind, CategoryFeature) and kind.input_names
        ]
        if levelled:
            _reference(table, {kind.name: kind for kind in levelled})


def _reference(table: Table, kinds: Mapping[str, CategoryFeature]) -> None:
    def store(column: str, label: str) -> None:
        references = dict(state.settings().references) | {column: label}
        state.update(references=tuple(sorted(references.items())))

    with st.container(horizontal=True):
        column = st.session_state.get("category shown", "")
        column = column if column in kinds else next(iter(kinds))
        show = partial(st.session_state.__setitem__, "category shown")
        controls.choice("category", tr("Category"), {name: name for name in kinds}, column, show)
        levels = kinds[column].levels
        titles = {label: label for label in table.columns[column].labels if label in levels}
        controls.choice(
            "reference", tr("Reference level"), titles, levels[0], partial(store, column)
        )
    st.caption(tr("Each other level's odds ratio compares it with the reference level."))
