"""The controls that say what is modelled: target, positive class, features and their levels."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial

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
        shown = table.names.index(selection.target_of(table, state.settings()))
    with st.container(horizontal=True):
        titles = dict(enumerate(table.names))
        label = tr("Target: the column to predict")
        controls.choice("target", label, titles, shown, lambda column: state.update(target=column))
        name = selection.target_of(table, state.settings())
        check_target(table.columns[name])
        _positive(table, name)
    return name


def _positive(table: Table, target: str) -> None:
    labels = table.columns[target].labels
    shown = [labels.index(label) for label in selection.positive_of(table, state.settings())]
    titles = dict(enumerate(labels))
    if len(labels) == 2 and len(shown) == 1:
        label = tr("Positive class")
        controls.choice(
            "positive", label, titles, shown[0], lambda at: state.update(positive=(at,))
        )
    else:
        controls.several("positive", tr("Classes that count as positive"), titles, shown)


def features(table: Table, reviews: Mapping[str, Review], chosen: tuple[str, ...]) -> None:
    titles = {
        place: name
        for place, name in enumerate(table.names)
        if name in chosen or (name in reviews and reviews[name].usable)
    }
    shown = [place for place, name in titles.items() if name in chosen]
    label = tr("Features: the columns to predict it from")
    controls.several("features", label, titles, shown, max_selections=MAX_TERMS + 1)
    treatments = {"drop": tr("Drop the row"), "fill": tr("Fill the gap")}
    about = tr("A number is filled with the median. A category gets a level of its own.")
    controls.segments("missing", tr("Where a feature has no value"), treatments, help=about)


def categories(table: Table, chosen: tuple[str, ...], design: Design | None) -> None:
    """`design` is None while the choices cannot be modelled, which these controls may mend."""
    settings = state.settings()
    if not (panel := controls.folded(tr("Categories and reference levels"), "categories")):
        return
    numbers = {
        place: name
        for place, name in enumerate(table.names)
        if table.columns[name].is_number and (name in chosen or place in settings.categorical)
    }
    with panel:
        label = tr("Number columns that are really categories")
        controls.several("categorical", label, numbers, settings.categorical)
        kinds = design.recipe.features if design else ()
        levelled = [
            kind for kind in kinds if isinstance(kind, CategoryFeature) and kind.input_names
        ]
        if levelled:
            _reference(table, {table.names.index(kind.name): kind for kind in levelled})


def _reference(table: Table, kinds: Mapping[int, CategoryFeature]) -> None:
    def store(column: int, label: int) -> None:
        references = dict(state.settings().references) | {column: label}
        state.update(references=tuple(sorted(references.items())))

    with st.container(horizontal=True):
        names = {place: kind.name for place, kind in kinds.items()}
        column = st.session_state.get("category shown", -1)
        column = column if column in kinds else next(iter(kinds))
        show = partial(st.session_state.__setitem__, "category shown")
        controls.choice("category", tr("Category"), names, column, show)
        levels, labels = kinds[column].levels, table.columns[names[column]].labels
        titles = {place: label for place, label in enumerate(labels) if label in levels}
        shown = labels.index(levels[0])
        controls.choice("reference", tr("Reference level"), titles, shown, partial(store, column))
    st.caption(tr("Each other level's odds ratio compares it with the reference level."))
