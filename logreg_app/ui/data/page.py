"""Data: upload a file, see how it was read, and choose what to model."""

from dataclasses import replace

import streamlit as st

from logreg_app import limits
from logreg_app.charts.lessons import boundary
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.account import notes
from logreg_app.design.prepare import Design
from logreg_app.errors import Question
from logreg_app.reader.table import Table
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.text import Message, tr
from logreg_app.text.notation import percent
from logreg_app.ui import controls, pipeline, shell, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import show
from logreg_app.ui.data import choosers, column_table, overview, questions
from logreg_app.ui.files import file_format, upload
from logreg_app.ui.host import memory
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.work.panel import section

ROWS_SHOWN, COLUMNS_SHOWN, NOTES_SHOWN = 100, 100, 200


def draw() -> None:
    st.title(tr("Data"), anchor=False)
    top = st.container()
    with st.container():
        if state.settings().data == UPLOAD and not upload.loaded():
            shell.ask_for_file()
            state_limits()
            return
        upload.uploader()
        how_it_was_read()
    with top:
        view = overview.current()
        if isinstance(view.problem, Question):
            questions.ask(view.problem)
    choices, picture = st.columns(2, gap="large")
    with choices:
        choosers.target(view)
        if view.target:
            choosers.features(view)
        questions.answers()
        if view.design:
            the_account(view.design)
    with picture, section():
        if view.design:
            the_classes(view.design)
        elif view.problem and not isinstance(view.problem, Question):
            st.error(view.problem.message.markdown(), icon=":material/error:")
    column_table.draw(view)
    if view.design:
        the_notes(view.design)
    the_first_rows(pipeline.table())
    state_limits()


def how_it_was_read() -> None:
    data, file = state.settings().data, upload.loaded()
    if data in EXAMPLES:
        st.caption(EXAMPLES[data].credit.markdown())
    if data != UPLOAD or not file:
        return
    rows, columns = file.shape
    size = Message(
        "{file} has {rows:,} rows and {columns:,} columns.",
        file=file.name,
        rows=rows,
        columns=columns,
    )
    st.markdown(" ".join(note.markdown() for note in (size, *file.table.notes)))
    label = tr("How it was read: {format}", format=file_format.describe(file.table))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(label, width="content")
        if panel := controls.popover(tr("Change"), "format", type="tertiary"):
            with panel:
                file_format.format_controls("format", file.asked, upload.reread, file.table)


def the_account(design: Design) -> None:
    table, choices, row_counts = design.table, design.choices, design.row_counts
    asked = replace(design.asked, target=design.target)  # that guess is said beside its control
    guesses, warnings = remember(
        "account",
        pipeline.design_key(),
        lambda: (
            list(notes.guesses(table, asked, choices)),
            list(notes.warnings(table, choices, design.rows, row_counts)),
        ),
    )
    st.markdown("  \n".join(line.markdown() for line in (*guesses, *row_counts.messages())))
    if warnings:
        lines = "\n\n".join(line.markdown() for line in warnings[:NOTES_SHOWN])
        st.warning(lines, icon=":material/warning:")
    label = tr("Next: {page}", page=tr("Results"))
    st.page_link("pages/results.py", label=label, icon=":material/arrow_forward:")


def the_classes(design: Design) -> None:
    row_counts = design.row_counts
    modelled = Message(
        "The model gives the probability that {target} is {positive}.",
        target=design.target,
        positive=design.positive,
    )
    if design.choices.has_events:
        modelled = Message(
            "The model gives the probability of the event that {target} counts.",
            target=design.target,
        )
    st.markdown(modelled.markdown())
    with st.container(horizontal=True):
        for label, cases in (
            (tr("Positive cases"), row_counts.positives),
            (tr("Negative cases"), row_counts.negatives),
        ):
            st.metric(label, f"{cases:,} · {percent(round(cases / row_counts.cases, 3))}")
    context = LessonContext()
    best = context.training.best.theta
    show(
        boundary.hypothesis(context.projection, best, context.settings.threshold, height=330),
        "data",
    )
    context.explain_view()


def the_notes(design: Design) -> None:
    if panel := controls.folded(tr("All that was guessed, merged, converted or dropped"), "notes"):
        found = remember("notes", pipeline.design_key(), lambda: design.notes)
        lines = [note.markdown() for note in found[:NOTES_SHOWN]] + ["…"] * (
            len(found) > NOTES_SHOWN
        )
        panel.markdown("\n".join(f"- {line}" for line in lines))


def the_first_rows(table: Table) -> None:
    st.subheader(tr("The first rows, as typed"), anchor=False)
    cells = table.preview(ROWS_SHOWN, COLUMNS_SHOWN)
    st.dataframe(
        cells.set_axis(table.row_numbers[:ROWS_SHOWN]),
        height=300 if len(cells) > 8 else "content",
        row_height=30,
        alt=tr("The first rows of the table, numbered as in the file."),
    )


def state_limits() -> None:
    st.caption(
        tr(
            "Limits: {mb} MB a file, {terms:,} model terms, and {cells:,} values (rows × terms). "
            "Your file stays in the server's memory, for you alone, and is freed after you leave.",
            mb=memory.upload_limit(),
            terms=limits.MAX_TERMS,
            cells=limits.MAX_CELLS,
        )
    )
