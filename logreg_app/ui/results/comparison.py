"""Keep a model, change it, and see which of the two is better."""

from dataclasses import fields, replace
from typing import Any

import streamlit as st

from logreg_app.analysis.estimates.comparison import Comparison
from logreg_app.analysis.result import Analysis, fit_design
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import prepare
from logreg_app.errors import DataError
from logreg_app.report.tables import comparison_table
from logreg_app.settings.schema import defaults
from logreg_app.settings.sections.results import ResultSettings
from logreg_app.text import code_span, tr
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.results import tables, work

KEPT = [f.name.removeprefix("kept_") for f in fields(ResultSettings) if f.name.startswith("kept_")]


def draw(analysis: Analysis) -> None:
    settings = state.settings()
    current = {name: getattr(analysis.choices, name) for name in KEPT}
    kept = {name: getattr(settings, f"kept_{name}") for name in KEPT}
    keep = {f"kept_{name}": value for name, value in current.items()}
    if kept["features"] is None:
        st.markdown(
            tr(
                "Would another model be better? Keep this one, then add a term above or change "
                "the features on the Data page. The two are compared here, on the same rows."
            )
        )
        controls.button(tr("Keep this model"), keep, "keep", type="primary", icon=":material/keep:")
        return
    body = st.container()
    with st.container(horizontal=True):
        if kept != current:
            controls.button(
                tr("Keep the current one instead"), keep, "keep", icon=":material/keep:"
            )
            controls.button(
                tr("Go back to the kept model"), kept, "go-back", icon=":material/undo:"
            )
        controls.button(tr("Forget the kept model"), defaults(*keep), "forget")
    with body:
        if kept == current:
            text = tr(
                "**This model is kept.** Now add a term above, or change the features on the "
                "Data page, and come back here."
            )
            st.success(text, icon=":material/keep:")
        else:
            _compare(analysis, kept)


def _compare(analysis: Analysis, kept: dict[str, Any]) -> None:
    folds, seed = state.settings().folds, state.settings().fold_seed
    choices = replace(analysis.choices, **kept)

    def compare() -> Comparison:
        return fit_design(prepare(pipeline.table(), choices), choices).compare(
            analysis, folds, seed
        )

    _differences(_contents(choices), _contents(analysis.choices))
    try:
        result = work.part(
            "comparison", analysis, compare, choices, folds, seed, fits=4 * folds + 9
        )
    except DataError as error:
        st.warning(error.message.markdown(), icon=":material/warning:")
        return
    tables.show(comparison_table(result, (tr("First: kept"), tr("Second: current"))))
    st.markdown(" ".join(sentence.markdown() for sentence in result.sentences))


def _differences(kept: list[str], current: list[str]) -> None:
    groups = {
        tr("In both"): [part for part in kept if part in current],
        tr("Only in the kept model"): [part for part in kept if part not in current],
        tr("Only in the current model"): [part for part in current if part not in kept],
    }
    lines = (f"**{title}**&ensp;{tr(', ').join(parts)}" for title, parts in groups.items() if parts)
    st.markdown("  \n".join(lines))


def _contents(choices: Choices) -> list[str]:
    """All that makes a model, as phrases in Markdown."""

    def written(name: str) -> str:
        column = code_span(name)
        if name in choices.logs:
            return tr("the logarithm of {column}", column=column)
        if name in choices.curves:
            return tr("a curve in {column}", column=column)
        if name in choices.categorical:
            return tr("{column} as categories", column=column)
        return column

    parts = list(map(written, choices.features or ()))
    parts += [" × ".join(map(code_span, pair)) for pair in choices.interactions]
    if choices.degree > 1:
        parts.append(tr("degree {degree}", degree=choices.degree))
    if choices.firth:
        parts.append(tr("Firth's correction"))
    if choices.lam:
        parts.append(f"λ = {choices.lam:g} ({choices.penalty.upper()})")
    if choices.missing == "fill":
        parts.append(tr("gaps filled"))
    return parts
