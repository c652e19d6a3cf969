"""Scores and their charts, for held-out rows or for a second file with known classes."""

from collections.abc import Callable
from functools import lru_cache, partial

import streamlit as st

from logreg_app.analysis.result import Analysis
from logreg_app.charts.panels import BREAK, Panel
from logreg_app.errors import DataError
from logreg_app.report import scores as described
from logreg_app.scoring.predictions import class_names
from logreg_app.scoring.quality import Quality, cheapest_threshold
from logreg_app.settings.schema import span
from logreg_app.text import tr
from logreg_app.ui import controls, state
from logreg_app.ui.chart.live import Live, lagging
from logreg_app.ui.results import work
from logreg_app.ui.work import estimate

CHARTS_IN_A_ROW = 3
COUNTING_PASSES = 10  # for the mistakes at one threshold, as a drag needs dozens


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
    lagging("costs").markdown("\n\n".join([rule, *outcomes]), width=340)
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
    def followed(key: str, build: Callable[[float], Panel]) -> Live:
        seconds = estimate.passes(len(quality.y), 0, COUNTING_PASSES)
        return Live(
            key,
            lambda s: build(s.threshold),
            ["threshold"],
            seconds=lambda _: seconds,
            now=build(threshold),
        )

    def cards(at: float) -> list[tuple[described.Score, str | None]]:
        fitted = described.scores(training, at) if training else {}
        fitted.pop("baseline", None)
        below = {key: tr("training {value}", value=score.value) for key, score in fitted.items()}
        return [(score, below.get(key)) for key, score in described.scores(quality, at).items()]

    def words(at: float) -> Panel:
        texts = (text for score, below in cards(at) for text in (score.value, below) if text)
        return Panel([], BREAK.join(texts))

    with followed("scores", words).place(horizontal=True):
        for (name, value, meaning), below in cards(threshold):
            st.metric(name, value, below, "off", help=meaning, width="content", delta_arrow="off")

    panels = lru_cache(1)(partial(described.panels, quality, names))

    def chart(key: str, at: float) -> Panel:
        return Panel([panels(at)[key].figure])

    for number, (key, panel) in enumerate(panels(threshold).items()):
        if number % CHARTS_IN_A_ROW == 0:
            columns = iter(st.columns(CHARTS_IN_A_ROW))
        with next(columns):
            followed(key, partial(chart, key)).chart()
            st.caption(f"**{panel.title}**&ensp;{panel.meaning}")
