"""What the Results page lets a visitor take away."""

from collections.abc import Hashable

import streamlit as st

from logreg_app.analysis.handover import scripts
from logreg_app.analysis.result import Analysis
from logreg_app.report.sections import MOST_EFFECTS
from logreg_app.scoring.excel_csv import excel_csv
from logreg_app.scoring.model import Model
from logreg_app.scoring.model_file import save_model
from logreg_app.text import tr
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.files import downloads
from logreg_app.ui.results import work

QUICK = 1.0  # seconds: a file that takes longer is built with progress and Cancel
LONGEST_SHOWN = 200_000  # characters


def draw(fitted: Analysis) -> None:
    analysis = work.as_reported(fitted)
    report, repeat, reuse = st.columns(3, gap="medium", border=True)
    with report:
        st.subheader(tr("To read"), anchor=False)
        _report(analysis)
    with repeat:
        st.subheader(tr("To repeat"), anchor=False)
        _scripts(analysis)
    with reuse:
        st.subheader(tr("To use"), anchor=False)
        downloads.button(
            tr("Coefficient table (CSV)"),
            "coefficients.csv",
            lambda: _coefficients(analysis),
            _slow_key(analysis, work.fits_for_table(analysis)),
        )
        st.caption(tr("Every term with all its digits, ready for Excel."))
        if analysis.can_predict:
            model_button(pipeline.model(), state.settings().threshold)
    for key, title, script in (
        ("python", tr("Read the Python script"), scripts.python_script),
        ("r", tr("Read the R script"), scripts.r_script),
    ):
        if panel := controls.folded(title, f"{key}-script"):
            code = script(analysis)
            if len(code) > LONGEST_SHOWN:
                panel.caption(tr("This script is too long to show. Download it instead."))
            else:
                panel.code(code, key, wrap_lines=True)


def _report(analysis: Analysis) -> None:
    settings, source = state.settings(), pipeline.title()
    validation = settings.folds, settings.fold_seed, settings.threshold
    parts = work.fits_for_table, work.fits_for_tests, work.fits_for_checks
    fits = (
        sum(part(analysis) for part in parts)
        + 2 * settings.folds
        + MOST_EFFECTS * work.FITS_FOR_AN_EFFECT
    )
    downloads.button(
        tr("Report (HTML)"),
        "report.html",
        lambda: analysis.report(source, *validation).encode(),
        _slow_key(analysis, fits, source, validation),
        type="primary",
    )
    st.caption(
        tr(
            "The rows used, the table, charts, checks, held-out quality and a methods paragraph, "
            "in one file that opens offline. Print it to get a PDF."
        )
    )


def _scripts(analysis: Analysis) -> None:
    downloads.button(
        tr("Rows as used (CSV)"),
        scripts.ROWS_FILE,
        lambda: scripts.rows_as_used(analysis),
        _slow_key(analysis, work.FITS_FOR_WRITING_ROWS),
    )
    python, r = scripts.python_script, scripts.r_script
    downloads.button(tr("Python script"), "analysis.py", lambda: python(analysis).encode())
    downloads.button(tr("R script"), "analysis.R", lambda: r(analysis).encode())
    st.caption(tr("Put a script beside the rows. It fits this model again, without this app."))


def _coefficients(analysis: Analysis) -> bytes:
    """The last column says which step each odds ratio is for."""
    table = analysis.coefficients.assign(odds_ratio_per=analysis.steps).reset_index()
    return excel_csv(table, analysis.design.table.file_format)


def _slow_key(analysis: Analysis, fits: float, *more: Hashable) -> Hashable:
    if pipeline.fitting_seconds(analysis.design, analysis.choices, fits) < QUICK:
        return None
    return pipeline.table_key(), analysis.choices, *more


def model_button(model: Model, threshold: float) -> None:
    downloads.button(tr("Model (JSON)"), "model.json", lambda: save_model(model, threshold))
    st.caption(tr("Load it on the Predict page to score new rows, without the training data."))
