"""The model that Predict uses: one loaded from a file, or else the current data set's fit."""

from typing import NamedTuple

import streamlit as st

from logreg import Status
from logreg_app.errors import DataError
from logreg_app.scoring.model import Model
from logreg_app.scoring.model_file import MAX_MODEL_MB, load_model
from logreg_app.text import Message, tr
from logreg_app.ui import dropzone, pipeline, shell, state, upload
from logreg_app.ui.results import fit_status, handover


class Loaded(NamedTuple):
    file_name: str
    model: Model


def in_force() -> Model | None:
    """Say which model is used and return it, or say why there is none."""
    loaded: Loaded | None = st.session_state.get("loaded model")
    if loaded:
        about = Message(
            "The model loaded from {file} gives the probability that {target} is {positive}.",
            file=loaded.file_name,
            target=loaded.model.target,
            positive=loaded.model.positive,
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(about.markdown(), width="content")
            st.button(
                tr("Use the data set's fit instead"),
                key="unload model",
                on_click=lambda: st.session_state.pop("loaded model", None),
                icon=":material/undo:",
            )
        return loaded.model
    try:
        analysis = pipeline.analysis()
    except upload.NoFile:
        shell.ask_for_file()
        return None
    except DataError as error:
        st.error(error.message.markdown(), icon=":material/error:")
        return None
    fit_status.describe(analysis)
    if analysis.status == Status.converged:
        return analysis.model
    fit_status.offer_cures(analysis)
    st.caption(tr("Until every estimate is finite, probabilities would be arbitrary."))
    return None


def draw(model: Model) -> None:
    left, right = st.columns([2, 3], gap="medium")
    with left:
        handover.model_button(model)
    with right:
        uploader()


def uploader() -> None:
    dropzone.receive("model-file", tr("Load a saved model (.json)"), _load, MAX_MODEL_MB)


def _load(name: str, content: bytes) -> None:
    """A damaged file changes nothing."""
    try:
        st.session_state["loaded model"] = Loaded(name, load_model(content))
        state.update(predict_tab="file" if "second file" in st.session_state else "case")
    except DataError as error:
        state.notify(Message("{file} was not loaded. {why}", file=name, why=error.message))
