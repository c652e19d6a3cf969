"""What lies behind the odds ratios: coefficients, the fit's statistics and its equation."""

import streamlit as st

from logreg import Status
from logreg_app.analysis import findings
from logreg_app.analysis.result import Analysis
from logreg_app.analysis.wording import shortened
from logreg_app.report.account import fit_figures, overall_test
from logreg_app.text import tr
from logreg_app.ui import controls

ROWS_SHOWN = 16
ROW_HEIGHT = 30


def draw(analysis: Analysis) -> None:
    if panel := controls.folded(tr("Coefficients, standard errors and the equation"), "details"):
        with panel:
            _coefficients(analysis)
            _likelihood(analysis)
            if analysis.status == Status.converged:
                _equation(analysis)


def _coefficients(analysis: Analysis) -> None:
    columns = {
        "estimate": (tr("Coefficient"), tr("θ: the change in z for one unit of the term.")),
        "std_error": (tr("Std. error"), tr("How far the coefficient would vary between samples.")),
        "z": ("z", tr("The coefficient divided by its standard error.")),
        "p_value": ("p", tr("The chance of so clear an effect if the term had none.")),
        "ci_lower": (tr("95% from"), tr("The lower end of the coefficient's interval.")),
        "ci_upper": (tr("95% to"), tr("The upper end of the coefficient's interval.")),
    }
    digits = {"z": "%.2f", "p_value": "%.2g"}
    config = {
        name: st.column_config.NumberColumn(title, help=about, format=digits.get(name, "%.4g"))
        for name, (title, about) in columns.items()
    }
    table = analysis.coefficients[list(columns) if analysis.has_inference else ["estimate"]]
    st.dataframe(
        table.rename(index=shortened),
        height="content" if len(table) <= ROWS_SHOWN else ROW_HEIGHT * (ROWS_SHOWN + 1),
        row_height=ROW_HEIGHT,
        column_config={"_index": st.column_config.TextColumn(tr("Term")), **config},
        placeholder="–",
        alt=tr("The coefficient of each term."),
    )
    st.caption(tr("Coefficients are for one unit, as the file has it, whatever the steps above."))


def _likelihood(analysis: Analysis) -> None:
    st.subheader(tr("Fit to the training rows"), anchor=False)
    with st.container(horizontal=True, gap="large"):
        for label, value in fit_figures(analysis).items():
            st.metric(label, value, width="content")
    st.caption(
        tr("R² is 0 when the features add nothing and 1 when they predict every row surely.")
    )
    if not analysis.is_maximum_likelihood:
        st.caption(tr("AIC, BIC and the likelihood-ratio test need a fit with no penalty."))
        return
    st.caption(
        tr("AIC and BIC can rank only models of the same rows. The Compare tab sees to that.")
    )
    if test := overall_test(analysis):
        st.markdown(test)
        st.caption(tr("A small p says that the features together beat a model with none."))


def _equation(analysis: Analysis) -> None:
    st.subheader(tr("The fitted equation"), anchor=False)
    st.latex(r"h_\theta(x) = \frac{1}{1 + e^{-z}}")
    st.code(
        findings.equation(analysis), None, height=300 if len(analysis.terms) > 12 else "content"
    )
    st.caption(tr("Put a row's values in to get z. A level in brackets counts 1 or 0."))
