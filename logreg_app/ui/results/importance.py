"""What matters: one likelihood-ratio test for each feature, ranked."""

import streamlit as st

from logreg_app.analysis.result import Analysis
from logreg_app.charts.results.estimates import ranking
from logreg_app.report.captions import ranking_caption
from logreg_app.report.tables import tests_table
from logreg_app.text import tr
from logreg_app.ui import controls
from logreg_app.ui.chart.component import show
from logreg_app.ui.results import tables, work


def draw(analysis: Analysis) -> None:
    if not analysis.has_inference:
        st.info(tr("These tests need finite estimates, and λ = 0."))
        return
    tests = work.part("tests", analysis, lambda: analysis.tests, fits=work.fits_for_tests(analysis))
    st.markdown(
        tr(
            "The model is fitted again without each feature. The longer the bar, the more the fit "
            "suffers, so the more that feature adds to what the others say."
        )
    )
    show(ranking(tests), "ranking")
    st.caption(" ".join(sentence.markdown() for sentence in ranking_caption(analysis, tests)))
    if panel := controls.folded(tr("The tests as a table"), "tests-table"):
        with panel:
            tables.show(tests_table(tests))
