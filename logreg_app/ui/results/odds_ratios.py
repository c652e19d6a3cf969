"""The first tab: the table as journals print it, with its forest plot."""

from functools import partial

import streamlit as st

from logreg_app.analysis import findings
from logreg_app.analysis.cures import as_categories
from logreg_app.analysis.handover.journal import Journal, journal_table
from logreg_app.analysis.result import Analysis
from logreg_app.charts.results.estimates import MOST_DRAWN, forest, tabled
from logreg_app.design.account.column_summary import summarise
from logreg_app.report import odds_table
from logreg_app.report.captions import forest_caption
from logreg_app.settings.sections.results import STEP
from logreg_app.text import Message, code_span, language, tr
from logreg_app.ui import clipboard, controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.results import checks, details, tables, work
from logreg_app.ui.results.fit_status import cure_button
from logreg_app.ui.work.panel import section

STEPS_LISTED = 8
CATEGORIES_OFFERED = 4


def draw(fitted: Analysis) -> None:
    if not fitted.can_predict:
        st.caption(tr("The table appears once the estimates are finite."))
        return
    analysis = work.as_reported(fitted)
    flags, top = st.container(), st.container()
    toolbar = st.container(horizontal=True, vertical_alignment="center")
    with section():
        journal, strongest, left_out = work.part(
            "table",
            analysis,
            lambda: (
                journal_table(analysis),
                findings.by_strength(analysis),
                findings.left_out(analysis),
            ),
            analysis.choices,
            language.get(),
            fits=work.fits_for_table(analysis),
        )
        with top:
            tables.show(odds_table.as_html(journal))
        with toolbar:
            text, html = odds_table.as_tab_separated(journal), odds_table.for_office(journal)
            clipboard.button("copy-table", tr("Copy for Word or Excel"), text, html)
        for message in left_out:
            st.info(message.markdown(), icon=":material/info:")
        _offer_categories(analysis)
        _forest(analysis, journal, strongest)
        details.draw(analysis)
    with toolbar:
        _steps(analysis)
        _intervals(analysis)
    with flags:  # last, so that the table does not wait for the checks
        checks.flag(fitted)


def _offer_categories(analysis: Analysis) -> None:
    table = analysis.design.table
    names = work.part(
        "codes",
        analysis,
        lambda: [
            name for name, _ in analysis.choices.per if summarise(table, name).may_be_categories
        ],
    )
    if not names:
        return
    hint = Message(
        "A few small whole numbers may be codes for categories, for which an odds ratio per step "
        "means nothing: {columns}.",
        columns=names,
    )
    st.caption(hint.markdown())
    with st.container(horizontal=True):
        for place, name in enumerate(names[:CATEGORIES_OFFERED]):
            cure_button(as_categories(analysis.choices, name), f"as-categories-{place}")


def _forest(analysis: Analysis, journal: Journal, strongest: list[int]) -> None:
    if not (entries := tabled(journal, strongest)):
        return
    readable = work.part(
        "readable", analysis, lambda: findings.readable(analysis, entries[:MOST_DRAWN]), fits=1
    )
    readings = (findings.example_reading(analysis, entry) for entry in readable)
    example = next(filter(None, readings), None)
    general = tr(
        "An odds ratio above 1 raises the odds of the positive class; below 1 lowers them."
    )
    st.markdown(f"{general} {example.markdown() if example else ''}")
    show(forest(journal, analysis.coefficients, entries), "forest")
    st.caption(forest_caption(analysis, len(entries)))


def _steps(analysis: Analysis) -> None:
    steps = dict(analysis.choices.per)
    if not steps:
        return
    if not (
        panel := controls.popover(tr("Change the steps"), "steps", icon=":material/straighten:")
    ):
        return
    with panel:
        st.caption(
            tr("A number's odds ratio is for a rise of this much. The model stays the same.")
        )
        names = list(steps)
        if len(names) > STEPS_LISTED:
            names = [st.selectbox(tr("Feature"), names, key="step-of")]
        for name in names:
            key = f"per-{analysis.features.index(name)}"
            rise = work.round_steps(analysis)[name]
            controls.real(
                key, code_span(name), steps[name], partial(_store_step, name), float(rise)
            )
        with st.container(horizontal=True):
            controls.button(tr("Round steps"), {"per": (), "round_steps": True}, "round-steps")
            controls.button(tr("All per 1"), {"per": (), "round_steps": False}, "unit-steps")


def _store_step(name: str, step: float) -> None:
    if step >= STEP.low:
        state.update(per=tuple((dict(state.settings().per) | {name: step}).items()))
    else:
        state.notify(Message("The units of {column} must be a number above 0.", column=name))


def _intervals(analysis: Analysis) -> None:
    if not analysis.has_inference:
        return
    titles = {"wald": tr("Wald intervals"), "profile": tr("Profile likelihood")}
    st.segmented_control(
        tr("Intervals"),
        list(titles),
        default=analysis.intervals,
        required=True,
        format_func=titles.__getitem__,
        label_visibility="collapsed",
        **controls.bind("intervals", analysis.intervals, lambda to: state.update(intervals=to)),
    )
    st.caption(
        "",
        help=tr(
            "A Wald interval is the estimate ± 1.96 standard errors. A profile interval refits "
            "the model to find each end: it is slower, and more accurate with few cases or a "
            "large effect."
        ),
        width="content",
    )
