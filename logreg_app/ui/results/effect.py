"""What one feature does to the probability, as a chart and a table."""

import streamlit as st

from logreg_app.analysis.estimates.effects import partners
from logreg_app.analysis.result import Analysis
from logreg_app.charts.results.effect import effect_chart
from logreg_app.report.captions import effect_caption
from logreg_app.report.tables import effect_table
from logreg_app.text import tr
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.results import tables, work


def draw(analysis: Analysis) -> None:
    if not analysis.can_predict:
        st.info(tr("An effect can be drawn once every estimate is finite."))
        return
    names = dict(enumerate(analysis.features))
    at = min(state.settings().effect, len(names) - 1)
    with st.container(horizontal=True, width=620):
        controls.choice("effect", tr("Feature"), names, at, lambda to: state.update(effect=to))
        by = _partner(analysis, names[at])
    effect = work.part(
        "effect",
        analysis,
        lambda: analysis.effect(names[at], by),
        at,
        by,
        fits=work.FITS_FOR_AN_EFFECT,
    )
    for note in effect.notes:
        st.info(note.markdown(), icon=":material/info:")
    show(effect_chart(effect, analysis.model.event), "effect")
    st.caption(effect_caption(analysis))
    tables.show(effect_table(effect))


def _partner(analysis: Analysis, feature: str) -> str | None:
    """The feature that splits the chart, if this one is in an interaction."""
    names = {name: name for name in partners(analysis.design, feature)}
    if not names:
        return None
    shown = names.get(state.settings().effect_by or "", next(iter(names)))
    controls.choice(
        "effect_by", tr("Split by"), names, shown, lambda to: state.update(effect_by=to)
    )
    return shown
