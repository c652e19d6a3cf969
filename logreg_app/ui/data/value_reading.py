"""Read this value as…: the control for one of a column's values."""

import streamlit as st

from logreg_app.design.account.column_summary import some_cells
from logreg_app.reader.table import Column
from logreg_app.settings.sections.columns import LONGEST_CELL
from logreg_app.text import tr
from logreg_app.ui import cache, controls, pipeline, state


def control(column: Column, place: int) -> None:
    name = column.name
    if not (panel := controls.popover(tr("Read as…"), f"read-{place}", type="tertiary")):
        return
    found = cache.remember("cells", (pipeline.table_key(), name), lambda: some_cells(column))

    def store() -> None:
        cell, reading = (st.session_state[f"{key}-{place}"] for key in ("cell", "reading"))
        if cell is not None:
            others = (value for value in state.settings().values if value[:2] != (name, cell))
            state.update(values=(*others, (name, cell[:LONGEST_CELL], reading.strip() or None)))
            st.session_state[f"read-{place}"] = False

    with panel, st.form(f"read-form-{place}", border=False, width=280):
        st.selectbox(
            tr("Read this value"),
            [cell for cell in found if len(cell) <= LONGEST_CELL],
            None,
            lambda cell: cell or tr("(empty)"),
            key=f"cell-{place}",
            placeholder=tr("Choose or type"),
            accept_new_options=True,
        )
        st.text_input(
            tr("as"),
            key=f"reading-{place}",
            max_chars=LONGEST_CELL,
            placeholder=tr("Leave empty for missing"),
        )
        key = f"apply-{place}"
        st.form_submit_button(tr("Apply"), key=key, on_click=cache.callback(key, store))
