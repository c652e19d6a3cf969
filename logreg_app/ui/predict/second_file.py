"""Score a file of new rows. Like the training file, it lives in the session's memory alone."""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

import streamlit as st

from logreg_app.errors import DataError
from logreg_app.reader.read import read_table
from logreg_app.reader.table import DETECT, FileFormat, Table
from logreg_app.scoring.model import Model
from logreg_app.scoring.predictions import Predictions
from logreg_app.text import Message, tr
from logreg_app.ui import controls
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.live import lagging
from logreg_app.ui.files import downloads, dropzone, file_format, refusal
from logreg_app.ui.predict.scorer import Scorer
from logreg_app.ui.results import quality

ROWS_SHOWN = 500
COLUMNS_SHOWN = 60
REASONS_SHOWN = 6
LARGE_CELLS = 500_000
DROP_ZONE = "second-file"


@dataclass(frozen=True, eq=False)
class SecondFile:
    name: str
    content: bytes
    asked: FileFormat
    table: Table


def draw(scorer: Scorer) -> None:
    model, take = scorer.model, partial(_take, scorer.model)
    file: SecondFile | None = st.session_state.get("second file")
    outcome = st.container()
    dropzone.receive(DROP_ZONE, tr("A file to score"), take)
    refusal.draw(DROP_ZONE, take)
    if file is None:
        needed = Message(
            "Upload new rows with the columns {columns}. You get the file back with a probability "
            "and a class for each row.",
            columns=[feature.name for feature in model.recipe.features],
        )
        outcome.markdown(needed.markdown())
        return
    if panel := controls.folded(tr("How this file is read"), "second-format"):
        with panel:
            reread = refusal.later(DROP_ZONE, partial(take, file.name, file.content))
            file_format.format_controls("second", file.asked, reread, file.table)
    try:
        predictions = _score(model, file)
    except DataError as error:
        failed = Message("{file} was not scored. {why}", file=file.name, why=error.message)
        outcome.error(failed.markdown(), icon=":material/error:")
        return
    with outcome:
        _rows(scorer, file, predictions)
    _quality(scorer, predictions)


def _take(model: Model, name: str, content: bytes, asked: FileFormat = DETECT) -> None:
    """A file that this model cannot score leaves the last one in its place."""
    with refusal.refusing(DROP_ZONE, name, content, asked):
        file = SecondFile(name, content, asked, read_table(content, asked, every_line=True))
        _score(model, file)
        st.session_state["second file"] = file


def _score(model: Model, file: SecondFile) -> Predictions:
    return remember("predictions", (model, file), lambda: model.score(file.table), slow=True)


def _rows(scorer: Scorer, file: SecondFile, predictions: Predictions) -> None:
    threshold, table = scorer.settings.threshold, predictions.table
    summary = Message(
        "{file}: {scored:,} of {rows:,} rows scored. The download has every row, in its order.",
        file=file.name,
        scored=int(predictions.scored.sum()),
        rows=table.rows,
    )
    st.markdown(summary.markdown())
    with st.container(horizontal=True, vertical_alignment="center", gap="large"):
        downloads.button(
            tr("Download {rows:,} rows", rows=table.rows),
            f"{PurePath(file.name).stem}_predictions.csv",
            lambda: predictions.to_csv(threshold),
            slow_key=(predictions, threshold)
            if table.rows * len(table.names) > LARGE_CELLS
            else None,
            type="primary",
        )
        scorer.threshold_slider()
    if predictions.reasons:
        reasons = [
            Message("{why} ({count:,} of the rows)", why=why, count=count)
            for why, count in predictions.reasons[:REASONS_SHOWN]
        ]
        lines = [tr("These rows have no probability, and their note says why:")]
        lines += [f"- {reason.markdown()}" for reason in reasons]
        lines += ["- …"] if len(predictions.reasons) > REASONS_SHOWN else []
        st.info("\n".join(lines), icon=":material/info:")
    for warning in predictions.warnings:
        st.warning(warning.markdown(), icon=":material/warning:")

    frame = predictions.preview(threshold, ROWS_SHOWN, COLUMNS_SHOWN)
    chance = st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1)
    lagging("rows").dataframe(
        frame,
        height=300 if len(frame) > 8 else "content",
        row_height=30,
        hide_index=True,
        column_config={"probability": chance},
        placeholder="–",
        alt=tr("The first rows of the file, with their predictions."),
    )
    if table.rows > ROWS_SHOWN or len(table.names) > COLUMNS_SHOWN:
        st.caption(tr("This is only the start of the file."))
    for note in table.notes:
        st.caption(note.markdown())


def _quality(scorer: Scorer, predictions: Predictions) -> None:
    model = scorer.model
    if (known := predictions.quality) is None:
        return
    st.subheader(tr("How good these predictions are"), anchor=False)
    compared = Message(
        "The file has {target} too, so predictions can be checked on the {rows:,} scored rows "
        "whose class the model knows. That is a fair test only if it was not fitted to them.",
        target=model.target,
        rows=len(known.y),
    )
    st.markdown(compared.markdown())
    quality.scores(known, model.class_names, scorer.settings.threshold)
