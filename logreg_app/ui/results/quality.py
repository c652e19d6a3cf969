"""Scores and their charts, for held-out rows or for a second file with known classes."""

import streamlit as st

from logreg_app.analysis.result import Analysis
from logreg_app.errors import DataError
from logreg_app.report import scores as described
from logreg_app.scoring.predictions import class_names
from logreg_app.scoring.quality import Quality, cheapest_threshold
from logreg_app.settings.schema import span
from logreg_app.text import tr
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.results import work

CHARTS_IN_A_ROW = 3


def held_out(analysis: Analysis) -> None:
    threshold = state.settings().threshold
    intro = st.container()
    with st.container(horizontal=True, gap="medium", vertical_alignment="bottom"):
        controls.threshold()
        costs = controls.popover(tr("From costs"), "costs", icon=":material/balance:")
        controls.number("folds", tr("Folds"), width=130)
        controls.number("fold_seed", tr("Seed of the split"), width=130)
    quality: Quality
    try:
        quality = validation = work.held_out(analysis)
    except DataError as error:
        st.warning(error.message.markdown(), icon=":material/warning:")
        st.markdown(tr("These figures are from the **training rows**, so they flatter the model."))
        quality, training = analysis.training, None
    else:
        intro.markdown(
            tr(
                "These figures are from **held-out rows**: the rows are dealt into {folds} folds, "
                "and each fold is predicted by a model that never saw it.",
                folds=validation.folds,
            )
        )
        for note in validation.notes:
            st.info(note.markdown(), icon=":material/info:")
        training = analysis.training
    if costs:
        with costs:
            _threshold_from_costs(quality)
    design = analysis.design
    scores(quality, class_names(design.positive, design.negative), threshold, training)


def _threshold_from_costs(quality: Quality) -> None:
    settings = state.settings()
    plain = {"step": 1.0, "format": "%g"}
    controls.number("false_positive_cost", tr("Cost of a false alarm (false positive)"), **plain)
    controls.number("false_negative_cost", tr("Cost of a miss (false negative)"), **plain)
    costs = settings.false_positive_cost, settings.false_negative_cost
    ideal, (low, high) = cheapest_threshold(*costs), span("threshold")
    nearest = min(max(round(ideal, 2), low), high)
    rule = tr(
        "If the probabilities are honest, predicting positive is the cheaper bet from "
        "{ideal:.3g} up.",
        ideal=ideal,
    )
    outcomes = (
        tr(
            "At a threshold of {threshold:g}, the mistakes here cost {cost:,.4g} a case.",
            threshold=threshold,
            cost=quality.mean_cost(threshold, *costs),
        )
        for threshold in dict.fromkeys((settings.threshold, nearest))
    )
    st.markdown("\n\n".join([rule, *outcomes]), width=340)
    controls.button(
        tr("Set the threshold to {threshold:g}", threshold=nearest),
        {"threshold": nearest},
        "use-costs",
        type="primary",
        disabled=nearest == settings.threshold,
    )


def scores(
    quality: Quality, names: tuple[str, str], threshold: float, training: Quality | None = None
) -> None:
    fitted = described.scores(training, threshold) if training else {}
    fitted.pop("baseline", None)
    with st.container(horizontal=True):
        for key, (name, value, meaning) in described.scores(quality, threshold).items():
            below = tr("training {value}", value=fitted[key].value) if key in fitted else None
            st.metric(name, value, below, "off", help=meaning, width="content", delta_arrow="off")
    for at, (key, panel) in enumerate(described.panels(quality, names, threshold).items()):
        if at % CHARTS_IN_A_ROW == 0:
            columns = iter(st.columns(CHARTS_IN_A_ROW))
        with next(columns):
            show(panel.figure, key)
            st.caption(f"**{panel.title}**&ensp;{panel.meaning}")
