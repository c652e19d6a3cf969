"""The point that the formulas follow, and the points that a visitor adds and removes."""

from functools import partial
from typing import Any

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg.model import logit
from logreg_app.lessons.training import merged, significant, with_entries
from logreg_app.settings import selection
from logreg_app.settings.sections.source import COORDINATE, MAX_EDITS
from logreg_app.text import Message, code_span, tr
from logreg_app.text.notation import x_name
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import Touch
from logreg_app.ui.lessons.shared import theta
from logreg_app.ui.lessons.shared.context import LessonContext


def row(context: LessonContext) -> int:
    return min(context.settings.row, len(context.design.y) - 1)


def traced(context: LessonContext) -> Array:
    """The inputs of the chosen row, with any values that the visitor typed over them."""
    inputs = context.design.inputs[row(context)]
    typed = [entry for entry in context.settings.point if entry[0] < len(inputs)]
    inputs = with_entries(inputs, tuple(e for e in typed if context.projection.allows(*e)))
    largest = context.design.recipe.largest_input
    return inputs.clip(-largest, largest)


def choose(context: LessonContext) -> None:
    if refusal := st.session_state.pop("refusal", None):
        st.toast(refusal.markdown(), icon=":material/block:", duration="long")
    numbers, now = context.projection.row_numbers, row(context)

    def store_row(number: int) -> None:
        # A dropped row is skipped, in the direction of travel.
        found = int(np.searchsorted(numbers, number))
        state.update(row=found - int(numbers[found] != number and number < numbers[now]))

    def store_input(index: int, value: float) -> None:
        if context.projection.allows(index, value):
            state.update(point=merged(state.settings().point, [(index, value)]))
        else:
            _refuse(Message("The model takes the log of this feature, so it must be above 0."))

    inputs, shown = traced(context), int(numbers[now])
    with st.container(horizontal=True):
        controls.whole("row", tr("Row"), shown, (int(numbers[0]), int(numbers[-1])), store_row)
        for index, name, span in zip(
            context.projection.drawn,
            context.projection.names,
            context.projection.spans,
            strict=True,
        ):
            entry, label = context.projection.entry(index), code_span(name)
            if context.design.recipe.terms[entry - 1] == name:
                label = f"{x_name(entry)} · {label}"
            step = significant((span[1] - span[0]) / 50, 1)
            controls.real(f"point{index}", label, inputs[index], partial(store_input, index), step)


def dragged(context: LessonContext, event: Touch) -> Array:
    """θ for the boundary where a drag has put it."""
    move = context.projection.shifted if event["kind"] == "shift" else context.projection.turned
    return move(context.theta, float(logit(context.settings.threshold)), event["x"], event["y"])


def touched(context: LessonContext, event: Touch) -> None:
    """A drag moves the boundary. A click does what the visitor has chosen it to do."""
    mode = context.settings.click if selection.is_editable(context.settings) else "trace"
    if event["kind"] in ("shift", "turn"):
        theta.store_changes(context, dragged(context, event))
    elif mode in ("positive", "negative"):
        _add(context, event["x"], event["y"], int(mode == "positive"))
    elif event["row"] is not None and mode == "remove":
        _remove(context, int(event["row"]))
    elif event["row"] is not None:
        state.update(row=int(event["row"]), point=())


def click_mode(context: LessonContext) -> None:
    if not selection.is_editable(context.settings):
        return
    modes = {
        "trace": tr("Follow a point"),
        "positive": tr("Add ▲"),
        "negative": tr("Add ●"),
        "remove": tr("Remove"),
    }
    edits = context.settings.edits
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(tr("A click will"), width="content")
        controls.segments("click", tr("A click will"), modes, label_visibility="collapsed")
        st.button(
            tr("Undo"),
            "undo",
            on_click=_edit,
            args=(context, edits[:-1], row(context)),
            icon=":material/undo:",
            disabled=not edits,
        )


def edit_buttons(context: LessonContext) -> None:
    """What the clicks do, for the keyboard."""
    if not selection.is_editable(context.settings) or not context.projection.is_flat:
        return
    x, y = traced(context)[list(context.projection.drawn)]
    with st.container(horizontal=True):
        st.button(tr("Add as ▲"), "add-positive", on_click=_add, args=(context, x, y, 1))
        st.button(tr("Add as ●"), "add-negative", on_click=_add, args=(context, x, y, 0))
        st.button(
            tr("Remove this row"),
            "remove-row",
            on_click=_remove,
            args=(context, row(context)),
            disabled=bool(context.settings.point),  # the ring is then on a typed point, not a row
        )


def _add(context: LessonContext, x: float, y: float, label: int) -> None:
    recipe = context.design.recipe
    columns = [recipe.input_columns[index] for index in context.projection.drawn]
    if any(recipe.input_is_dummy) or set(columns) != set(context.design.table.names[:2]):
        _refuse(Message("Points can be added only while both features are drawn as numbers."))
        return
    at = dict(zip(columns, np.clip([x, y], COORDINATE.low, COORDINATE.high), strict=True))
    point = (*(round(float(at[name]), 2) for name in context.design.table.names[:2]), label)
    _edit(context, (*state.settings().edits, point), ringed=len(context.design.y))


def _remove(context: LessonContext, position: int) -> None:
    y = context.design.y
    if (y == y[position]).sum() == 1:
        _refuse(Message("That is the last point of its class, so it stays."))
        return
    edits = (*state.settings().edits, (int(context.design.rows[position]),))
    _edit(context, edits, ringed=row(context) - (position < row(context)))


def _edit(context: LessonContext, edits: tuple[tuple[Any, ...], ...], ringed: int) -> None:
    if len(edits) > MAX_EDITS:
        _refuse(Message("A data set takes {most} edits. Undo one first.", most=MAX_EDITS))
        return
    context.hold_theta()
    if context.settings.theta_from == "best" and context.settings.theta:
        theta.store(enumerate(context.theta))  # only an untouched best θ follows the data
    state.update(edits=edits, row=ringed, point=())


def _refuse(reason: Message) -> None:
    """`choose` words it, since a callback runs before the language is known."""
    st.session_state["refusal"] = reason
