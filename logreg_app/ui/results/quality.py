"""Scores and their four charts, for held-out rows or for a second file with known classes."""

import math

import streamlit as st

from logreg_app.analysis.cross_validation import CrossValidation
from logreg_app.analysis.result import Analysis
from logreg_app.charts.results import quality as charts
from logreg_app.errors import DataError
from logreg_app.scoring.predictions import class_names
from logreg_app.scoring.quality import Quality
from logreg_app.text import tr
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.cache import remember_with_progress
from logreg_app.ui.chart.component import show


def held_out(analysis: Analysis) -> None:
    settings = state.settings()
    intro = st.container()
    with st.container(horizontal=True, gap="medium"):
        controls.threshold()
        controls.number("folds", tr("Folds"), width=130)
        controls.number("fold_seed", tr("Seed of the split"), width=130)
    names = class_names(analysis.design.positive, analysis.design.negative)
    try:
        result = remember_with_progress(
            "cross-validation",
            (pipeline.analysis_key(), settings.folds, settings.fold_seed),
            tr("Fitting each fold…"),
            lambda progress: analysis.cross_validate(settings.folds, settings.fold_seed, progress),
            seconds=pipeline.fitting_seconds(analysis.design, analysis.choices, 2 * settings.folds),
        )
    except DataError as error:
        st.warning(error.message.markdown(), icon=":material/warning:")
        st.markdown(tr("These figures are from the **training rows**, so they flatter the model."))
        scores(analysis.training, names, settings.threshold)
        return
    intro.markdown(
        tr(
            "These figures are from **held-out rows**: the rows are dealt into {folds} folds, and "
            "each fold is predicted by a model that never saw it.",
            folds=result.folds,
        )
    )
    for note in result.notes:
        st.info(note.markdown(), icon=":material/info:")
    scores(result, names, settings.threshold, analysis.training)


def scores(
    quality: Quality, names: tuple[str, str], threshold: float, training: Quality | None = None
) -> None:
    _figures(quality, training, threshold)
    counts = quality.confusion(threshold)
    panels = {
        "confusion": (
            charts.confusion_chart(counts, names),
            tr(
                "**Confusion matrix.** The diagonal holds the rows predicted rightly; the other "
                "two cells are the two kinds of mistake."
            ),
        )
    }
    if counts.positives and counts.negatives:
        panels["roc"] = (
            charts.roc_chart(quality.roc, counts),
            tr(
                "**ROC curve.** A lower threshold catches more positives, and raises more false "
                "alarms. Closer to the top left is better."
            ),
        )
        panels["precision-recall"] = (
            charts.precision_recall_chart(quality.precision_recall, counts),
            tr(
                "**Precision and recall.** The more of the positives you want to find, the less "
                "you can trust each positive prediction."
            ),
        )
        panels["calibration"] = (
            charts.calibration_chart(quality.calibration, threshold),
            tr(
                "**Calibration.** On the diagonal, probabilities are honest: of the rows given "
                "70%, about 70% are positive."
            ),
        )
    for column, (key, (figure, meaning)) in zip(st.columns(4), panels.items(), strict=False):
        with column:
            show(figure, key)
            st.caption(meaning)


def _figures(quality: Quality, training: Quality | None, threshold: float) -> None:
    about = {
        "accuracy": (tr("Accuracy"), tr("The share of rows predicted rightly.")),
        "baseline": (tr("Baseline"), tr("The accuracy of always naming the larger class.")),
        "precision": (tr("Precision"), tr("Of the rows predicted positive, the share that are.")),
        "recall": (tr("Recall"), tr("Of the positive rows, the share that are found.")),
        "f1": ("F1", tr("Precision and recall in one number, high only when both are.")),
        "log_loss": (tr("Log loss"), tr("The mean cost of a row. Lower is better.")),
        "auc": (
            "AUC",
            tr("The chance that a positive row outscores a negative one: 0.5 is a guess."),
        ),
    }
    values = quality.summary(threshold)
    fitted = training.summary(threshold) if training else {}
    with st.container(horizontal=True, gap="medium", horizontal_alignment="distribute"):
        for name, (label, meaning) in about.items():
            value, below = _written(name, values[name]), None
            if name == "auc" and isinstance(quality, CrossValidation):
                value += f" ± {quality.auc_spread:.3f}"
                meaning += " " + tr("After ± stands its standard deviation over the folds.")
            if name in fitted and name != "baseline":
                below = tr("training {value}", value=_written(name, fitted[name]))
            plain = {"delta_color": "off", "delta_arrow": "off", "width": "content"}
            st.metric(label, value, below, help=meaning, **plain)  # type: ignore[arg-type]


def _written(name: str, value: float) -> str:
    if math.isnan(value):
        return "–"
    return f"{value:.3f}" if name in ("f1", "log_loss", "auc") else f"{value:.1%}"
