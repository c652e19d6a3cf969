"""The model that Predict scores with: the fit to the data set, or one loaded from a file."""

from collections.abc import Hashable
from typing import Any

import streamlit as st

from logreg_app.errors import DataError
from logreg_app.scoring.model import Model
from logreg_app.scoring.model_file import MAX_MODEL_MB, load_model
from logreg_app.settings.schema import Settings, span
from logreg_app.text import Message, code_span, tr
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.chart import live
from logreg_app.ui.files import dropzone
from logreg_app.ui.results import fit_status


class Scorer:
    """The data set's model, whose threshold and typed case are among the data set's settings."""

    def __init__(self, model: Model) -> None:
        self.model = model

    @property
    def settings(self) -> Settings:
        return state.settings()

    def update(self, **changes: Any) -> None:
        state.update(**changes)

    def threshold_slider(self) -> None:
        now, (low, high) = self.settings.threshold, span("threshold")
        binding = controls.bind("threshold", now, lambda value: self.update(threshold=value))
        about = tr("Predict positive from this probability up.")
        low, high = min(low, now), max(high, now)
        st.slider(tr("Threshold"), low, high, now, 0.01, help=about, **binding)
        stops = controls.stops(low, high, 0.01)
        slider = live.Slider("threshold", stops, now, lambda to: Settings(threshold=to))
        live.offer(binding["key"], slider)


class LoadedModel(Scorer):
    """Its settings are its own, so its threshold never reaches a data set."""

    def __init__(self, model: Model, file_name: str) -> None:
        super().__init__(model)
        self.file_name, self._settings = file_name, Settings(threshold=model.threshold)
        self.chosen_beside = _data_set()  # it scores until the visitor turns to another

    @property
    def settings(self) -> Settings:
        return self._settings

    def update(self, **changes: Any) -> None:
        self._settings = self._settings.changed(**changes)


def loaded_in_use() -> LoadedModel | None:
    loaded: LoadedModel | None = st.session_state.get("loaded model")
    return loaded if loaded and loaded.chosen_beside == _data_set() else None


def choose() -> Scorer | None:
    """Say which model scores and return it, or say why the data set has none."""
    if loaded := st.session_state.get("loaded model"):
        _switch(loaded)
    if loaded := loaded_in_use():
        about = Message(
            "The model loaded from {file} gives the probability that {target} is {positive}.",
            file=loaded.file_name,
            target=loaded.model.target,
            positive=loaded.model.positive,
        )
        st.markdown(about.markdown())
        return loaded
    analysis = pipeline.analysis()
    fit_status.describe(analysis)
    fit_status.offer_cures(analysis)
    if not analysis.can_predict:
        st.caption(tr("Until the estimates are finite, probabilities would be arbitrary."))
        return None
    return Scorer(pipeline.model())


def _switch(loaded: LoadedModel) -> None:
    def store(use_loaded: bool) -> None:
        loaded.chosen_beside = _data_set() if use_loaded else None

    titles = {
        False: tr("The fit to {data}", data=code_span(pipeline.title())),
        True: tr("The saved model {file}", file=code_span(loaded.file_name)),
    }
    shown = loaded_in_use() is not None
    st.segmented_control(
        tr("Score with"),
        list(titles),
        default=shown,
        required=True,
        format_func=titles.__getitem__,
        **controls.bind("scorer", shown, store, titles),
    )


def _data_set() -> Hashable:
    return state.settings().data, state.settings().file


def uploader() -> None:
    dropzone.receive("model-file", tr("Load a saved model (.json)"), _load, MAX_MODEL_MB)


def _load(name: str, content: bytes) -> None:
    """A damaged file changes nothing."""
    try:
        model = load_model(content)
    except DataError as error:
        state.notify(Message("{file} was not loaded. {why}", file=name, why=error.message))
        return
    st.session_state["loaded model"] = LoadedModel(model, name)
    state.update(predict_tab="file" if "second file" in st.session_state else "case")
