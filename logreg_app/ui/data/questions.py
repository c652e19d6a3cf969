"""A question about the file, with a button for each answer, and the answers given so far."""

from functools import partial

import streamlit as st

from logreg_app.design.account.column_notes import say_rule, say_values
from logreg_app.design.arguments import as_fields
from logreg_app.errors import Question
from logreg_app.text import Message, tr
from logreg_app.ui import controls, state

LISTED = 20


def ask(question: Question) -> None:
    with st.container(key="question", border=True):
        st.info(question.message.markdown(), icon=":material/help:")
        with st.container(horizontal=True):
            for place, answer in enumerate(question.answers):
                title = question.titles[place].markdown()
                controls.button(title, as_fields(**answer), f"answer-{place}", wrap=True)
        st.caption(tr("The model waits for your answer. You can change it on the Data page."))


def answers() -> None:
    """One line for each set of columns that is read in the same way."""
    settings = state.settings()
    cells: dict[str, dict[str, str | None]] = {}
    for name, cell, reading in settings.values:
        cells.setdefault(name, {})[cell] = reading
    told = {name: say_values(readings) for name, readings in cells.items()}
    for name, rule in settings.readings:
        told.setdefault(name, []).append(say_rule(rule))
    alike: dict[str, list[str]] = {}
    for name, readings in told.items():
        alike.setdefault(repr(readings), []).append(name)
    if alike:
        st.markdown(tr("**Your answers**"))
    for place, names in enumerate(list(alike.values())[-LISTED:]):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            line = Message("In {column}: {readings}.", column=names, readings=told[names[0]])
            st.markdown(line.markdown(), width="stretch")
            undo = partial(_forget, set(names))
            st.button(tr("Take back"), f"take-back-{place}", on_click=undo, icon=":material/undo:")


def _forget(names: set[str]) -> None:
    settings = state.settings()
    state.update(
        values=tuple(value for value in settings.values if value[0] not in names),
        readings=tuple(reading for reading in settings.readings if reading[0] not in names),
    )
