"""Data: upload a file, see how it was read, and choose what to model."""

from collections.abc import Mapping

import pandas as pd
import streamlit as st

from logreg_app import limits
from logreg_app.charts.lessons import boundary
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design import column_summary
from logreg_app.design.defaults import Review, review_columns
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.reader.table import Table
from logreg_app.settings import selection
from logreg_app.settings.schema import UPLOAD
from logreg_app.text import Message, tr
from logreg_app.text.notation import percent
from logreg_app.ui import controls, dropzone, file_format, pipeline, shell, state, upload
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import show
from logreg_app.ui.data import roles
from logreg_app.ui.lessons.context import LessonContext

ROWS_SHOWN, COLUMNS_SHOWN, STRAYS_SHOWN = 100, 100, 5


def draw() -> None:
    st.title(tr("Data"), anchor=False)
    with st.container():
        if state.settings().data == UPLOAD and not upload.loaded():
            shell.ask_for_file()
            state_limits()
            return
        upload.uploader()
        how_it_was_read()
    table = pipeline.table()
    choices, picture = st.columns(2, gap="large")
    target, design = None, None
    features: tuple[str, ...] = ()
    reviews: Mapping[str, Review] = {}
    with choices:
        try:
            target = roles.target(table)
            reviews = column_reviews(table, target)
            usual = tuple(name for name, review in reviews.items() if review.use)
            chosen = selection.features_of(table, state.settings())
            features = usual if chosen is None else chosen
            roles.features(table, reviews, features)
            design = pipeline.design()
        except DataError as error:
            picture.error(error.message.markdown(), icon=":material/error:")
        if target:
            roles.categories(table, features, design)
    if design:
        choices.markdown("  \n".join(line.markdown() for line in design.row_counts.messages()))
        label = tr("Next: {page}", page=tr("Results"))
        choices.page_link("pages/results.py", label=label, icon=":material/arrow_forward:")
        with picture:
            the_classes(design)
    the_columns(table, target, features, reviews)
    the_first_rows(table)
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
    notes = " ".join(note.markdown() for note in file.table.notes)
    st.markdown(f"{size.markdown()} {notes}")
    label = tr("How it was read: {format}", format=file_format.describe(file.table.file_format))
    with st.container(horizontal=True, vertical_alignment="center"):
        st.caption(label, width="content")
        if panel := controls.popover(tr("Change"), "format", type="tertiary"):
            with panel:
                file_format.format_controls("format", file.asked, upload.reread)


def column_reviews(table: Table, target: str) -> Mapping[str, Review]:
    key = pipeline.table_key(), target
    return remember("reviews", key, lambda: review_columns(table, target), slow=pipeline.is_large())


def the_classes(design: Design) -> None:
    row_counts = design.row_counts
    modelled = Message(
        "The model gives the probability that {target} is {positive}.",
        target=design.target,
        positive=design.positive,
    )
    st.markdown(modelled.markdown())
    with st.container(horizontal=True):
        for label, rows in (
            (tr("Positive rows"), row_counts.positives),
            (tr("Negative rows"), row_counts.negatives),
        ):
            st.metric(label, f"{rows:,} · {percent(round(rows / row_counts.used, 3))}")
    context = LessonContext()
    best = context.training.best.theta
    show(
        boundary.hypothesis(context.projection, best, context.settings.threshold, height=330),
        "data",
    )
    context.explain_view()


def the_columns(
    table: Table, target: str | None, features: tuple[str, ...], reviews: Mapping[str, Review]
) -> None:
    st.subheader(tr("Every column"), anchor=False)
    key, slow = pipeline.table_key(), pipeline.is_large()
    contents = remember("contents", key, lambda: column_summary.contents(table), slow=slow)
    used = {target, *features}
    strays = [contents[name].strays for name in sorted(contents, key=lambda n: n not in used)]
    for message in list(filter(None, strays))[:STRAYS_SHOWN]:
        st.warning(message.markdown(), icon=":material/warning:")
    rows = [
        (
            name,
            str(column_summary.role(name, target, features, reviews)),
            str(summary),
            gaps,
            str(odd or ""),
        )
        for name, (summary, gaps, odd) in contents.items()
    ]
    titles = [tr("Column"), tr("Use"), tr("Holds"), tr("Missing"), tr("Stray cells")]
    frame = pd.DataFrame(rows, columns=titles)
    widths = {titles[0]: 140, titles[1]: 300, titles[2]: 280}  # a phone scrolls, and cuts nothing
    st.dataframe(
        frame if any(strays) else frame.iloc[:, :-1],
        height="content" if len(rows) <= 25 else 600,
        row_height=30,
        hide_index=True,
        column_config={title: {"width": width} for title, width in widths.items()},
        alt=tr("What each column holds, and whether the model uses it."),
    )


def the_first_rows(table: Table) -> None:
    st.subheader(tr("The first rows, as typed"), anchor=False)
    cells = table.cells(0, ROWS_SHOWN).iloc[:, :COLUMNS_SHOWN]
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
            mb=dropzone.upload_limit(),
            terms=limits.MAX_TERMS,
            cells=limits.MAX_CELLS,
        )
    )
