"""What the Results page lets a visitor take away."""

import streamlit as st

from logreg import Status
from logreg_app.analysis.result import Analysis
from logreg_app.analysis.script import python_script
from logreg_app.scoring.excel_csv import excel_csv
from logreg_app.scoring.model import Model
from logreg_app.scoring.model_file import save_model
from logreg_app.settings.schema import UPLOAD
from logreg_app.text import tr
from logreg_app.ui import downloads, state, upload


def draw(analysis: Analysis) -> None:
    settings, table = state.settings(), analysis.design.table
    own = upload.loaded() if settings.data == UPLOAD else None
    file_name = own.name if own else f"{settings.data}.csv"
    script = python_script(
        analysis,
        file_name,
        settings.folds,
        settings.fold_seed,
        settings.threshold,
        settings.decimal,
    )
    left, right = st.columns([2, 3], gap="medium")
    with left:
        downloads.button(
            tr("Coefficient table (CSV)"),
            "coefficients.csv",
            lambda: excel_csv(analysis.coefficients.reset_index(), table.file_format),
        )
        st.caption(tr("Every term with all its digits, ready for Excel."))
        if analysis.status == Status.converged:
            model_button(analysis.model, settings.threshold)
        downloads.button(tr("Python script"), "analysis.py", script.encode)
        st.caption(tr("It reads the same file and prints the numbers of this page."))
        if not own:
            downloads.button(
                tr("This data set (CSV)"), file_name, lambda: table.to_csv(table.names)
            )
            st.caption(tr("Put it beside the script."))
    right.code(script, wrap_lines=True, height=460)


def model_button(model: Model, threshold: float) -> None:
    downloads.button(tr("Model (JSON)"), "model.json", lambda: save_model(model, threshold))
    st.caption(tr("Load it on the Predict page to score new rows, without the training data."))
