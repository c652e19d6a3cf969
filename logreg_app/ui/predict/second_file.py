"""Score a file of new rows. Like the training file, it lives in the session's memory alone."""

from dataclasses import dataclass
from functools import partial
from pathlib import PurePath

import streamlit as st

from logreg_app.errors import DataError
from logreg_app.reader.read import read_table
from logreg_app.reader.table import DETECT, FileFormat
from logreg_app.scoring.model import Model
from logreg_app.scoring.predictions import ADDED_COLUMNS, Predictions
from logreg_app.text import Message, tr
from logreg_app.ui import controls, downloads, dropzone, file_format, state
from logreg_app.ui.cache import remember
from logreg_app.ui.results import quality

ROWS_SHOWN = 500
COLUMNS_SHOWN = 60
REASONS_SHOWN = 6


@dataclass(frozen=True, eq=False)
class SecondFile:
    name: str
    content: bytes
    file_format: FileFormat


def draw(model: Model) -> None:
    file: SecondFile | None = st.session_state.get("second file")
    if file is None:
        needed = Message(
            "Upload new rows with the columns {columns}. You get the file back with a probability "
            "and a class for each row.",
            columns=[feature.name for feature in model.recipe.features],
        )
        st.markdown(needed.markdown())
        _uploader()
        return
    outcome = st.container()
    _uploader()
    if panel := controls.folded(tr("How this file is read"), "second-format"):
        with panel:
            file_format.format_controls(
                "second", file.file_format, partial(_keep, file.name, file.content)
            )
    try:
        table = remember(
            "second table", file, lambda: read_table(file.content, file.file_format), slow=True
        )
        predictions = remember("predictions", (model, file), lambda: model.score(table), slow=True)
    except DataError as error:
        failed = Message("{file} was not scored. {why}", file=file.name, why=error.message)
        outcome.error(failed.markdown(), icon=":material/error:")
        return
    with outcome:
        _rows(file, predictions)
    _quality(model, predictions)


def _uploader() -> None:
    dropzone.receive("second-file", tr("A file to score"), _keep)


def _keep(name: str, content: bytes, asked: FileFormat = DETECT) -> None:
    st.session_state["second file"] = SecondFile(name, content, asked)


def _rows(file: SecondFile, predictions: Predictions) -> None:
    threshold, table = state.settings().threshold, predictions.table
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
            type="primary",
        )
        controls.threshold()
    if predictions.reasons:
        reasons = [
            Message("{why} Rows: {count:,}.", why=why, count=count)
            for why, count in predictions.reasons[:REASONS_SHOWN]
        ]
        lines = [tr("These rows have no probability, and their note says why:")]
        lines += [f"- {reason.markdown()}" for reason in reasons]
        lines += ["- …"] if len(predictions.reasons) > REASONS_SHOWN else []
        st.info("\n".join(lines), icon=":material/info:")
    for warning in predictions.warnings:
        st.warning(warning.markdown(), icon=":material/warning:")

    frame = predictions.frame(threshold, ROWS_SHOWN)
    own = [name for name in frame.columns if name not in ADDED_COLUMNS]
    chance = st.column_config.ProgressColumn(format="%.3f", min_value=0, max_value=1)
    st.dataframe(
        frame[[*ADDED_COLUMNS, *own[:COLUMNS_SHOWN]]],
        height=300 if len(frame) > 8 else "content",
        row_height=30,
        hide_index=True,
        column_config={"probability": chance},
        placeholder="–",
        alt=tr("The first rows of the file, with their predictions."),
    )
    if table.rows > ROWS_SHOWN or len(own) > COLUMNS_SHOWN:
        st.caption(tr("This is only the start of the file."))
    for note in table.notes:
        st.caption(note.markdown())


def _quality(model: Model, predictions: Predictions) -> None:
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
    quality.scores(known, model.class_names)
