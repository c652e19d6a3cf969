"""Can the table be trusted? Each check in a sentence, with its picture and its cure."""

import streamlit as st

from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.result import Analysis
from logreg_app.charts.results.checks import picture
from logreg_app.text import tr
from logreg_app.ui import controls
from logreg_app.ui.chart.component import show
from logreg_app.ui.results import work
from logreg_app.ui.results.fit_status import cure_button
from logreg_app.ui.work.panel import Paused

VERDICTS = {  # in the order shown
    Verdict.found: ":orange[:material/warning:]",
    Verdict.clear: ":green[:material/check_circle:]",
    Verdict.skipped: ":gray[:material/do_not_disturb_on:]",
}


def draw(analysis: Analysis) -> None:
    if not analysis.can_predict:
        st.info(tr("The checks need finite estimates."))
        return
    checks = _checks(analysis)
    for verdict, icon in VERDICTS.items():
        for check in (check for check in checks if check.verdict == verdict):
            with st.container(border=True, key=f"check-{check.name}"):
                _card(check, icon)


def _checks(analysis: Analysis) -> tuple[Check, ...]:
    fits = work.fits_for_checks(analysis)
    return work.part("checks", analysis, lambda: analysis.checks, fits=fits)


def _card(check: Check, icon: str) -> None:
    figure = picture(check)
    words, chart = st.columns(2, gap="medium") if figure else (st.container(), None)
    with words:
        st.markdown(f"{icon} **{check.title.markdown()}**")
        st.markdown(check.sentence.markdown())
        if check.cure:
            cure_button(check.cure, f"cure-{check.name}", type="primary")
    if figure and chart:
        with chart:
            show(figure, check.name)


def flag(analysis: Analysis) -> None:
    """The findings that undermine the table."""
    try:
        found = [check for check in _checks(analysis) if check.undermines]
    except Paused:
        st.caption(tr("This model has not been checked yet. The Checks tab does that."))
        return
    if found:
        with st.container(key="flags", border=True, gap="xsmall"):
            for check in found:
                st.markdown(f"{VERDICTS[Verdict.found]} {check.sentence.markdown()}")
            controls.button(
                tr("See the checks"),
                {"results_tab": "checks"},
                "see-checks",
                type="tertiary",
                icon=":material/arrow_forward:",
            )
