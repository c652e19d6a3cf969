"""The first things to choose: the target, its positive class, and the features."""

from collections.abc import Callable, Sequence

import streamlit as st

from logreg_app.design.guesses.defaults import is_named_as_target
from logreg_app.reader.column import brief
from logreg_app.reader.names import distinct
from logreg_app.text import Message, tr
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.data.overview import Overview

MOST_LISTED = 100  # beyond this, the column table with its search is the better control


def target(view: Overview) -> None:
    if view.target and pipeline.choices().target is None and not is_named_as_target(view.target):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            guess = Message(
                "**The target is a guess.** Is {column} what you want to predict?",
                column=view.target,
            )
            st.warning(guess.markdown(), icon=":material/help:", width="stretch")
            controls.button(tr("Yes, it is"), {"target": view.target}, "confirm-target")
    with st.container(horizontal=True):
        titles = {name: name for name in view.table.names}
        label = tr("Target: the column to predict")
        controls.choice("target", label, titles, view.target, lambda to: state.update(target=to))
        if view.target and not view.choices.has_events:
            _positive(view, view.target)


def _positive(view: Overview, target: str) -> None:
    def store(chosen: tuple[str, ...]) -> None:
        others = [pair for pair in state.settings().positive if pair[0] != target]
        state.update(positive=(*others, *((target, label) for label in chosen)))

    if not (shown := view.choices.positive):
        return
    labels = view.table.columns[target].labels
    if len(labels) == 2 and len(shown) == 1:
        titles = short_titles(labels)
        controls.choice("positive", tr("Positive class"), titles, shown[0], lambda x: store((x,)))
    else:
        _several("positive", tr("Classes that count as positive"), labels, shown, store)


def features(view: Overview) -> None:
    if len(view.table.names) <= MOST_LISTED:
        usable = {name for name, review in view.reviews.items() if review.usable}
        names = [name for name in view.table.names if name in usable or name in view.features]
        label = tr("Features: the columns to predict it from")
        _several("features", label, names, view.features, lambda new: state.update(features=new))
    else:
        st.markdown(
            tr(
                "Features: {used:,} of the {count:,} columns. Choose them in the table below.",
                used=len(view.features),
                count=len(view.table.names),
            )
        )
    treatments = {"drop": tr("Drop the row"), "fill": tr("Fill the gap")}
    about = tr("A number is filled with the median. A category gets a level of its own.")
    controls.segments("missing", tr("Where a feature has no value"), treatments, help=about)


def _several(
    key: str,
    label: str,
    options: Sequence[str],
    shown: Sequence[str],
    store: Callable[[tuple[str, ...]], None],
) -> None:
    def in_order(names: Sequence[str]) -> list[str]:
        return [name for name in options if name in names]

    titles, now = short_titles(options), in_order(shown)
    binding = controls.bind(f"{key}-list", now, lambda new: store(tuple(in_order(new))), titles)
    st.multiselect(
        label, options, now, titles.__getitem__, placeholder=tr("Choose"), wrap=True, **binding
    )


def short_titles(options: Sequence[str]) -> dict[str, str]:
    """The browser knows an option by its title, so no two may be cut to the same one."""
    return dict(zip(options, distinct(map(brief, options)), strict=True))
