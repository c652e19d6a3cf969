"""What is modelled, and what to do when the fit has no finite answer."""

import streamlit as st

from logreg_app.analysis.findings import trouble
from logreg_app.analysis.result import Analysis
from logreg_app.text import Message, tr
from logreg_app.ui import controls


def describe(analysis: Analysis) -> None:
    design, choices = analysis.design, analysis.choices
    sentences = [
        Message(
            "The model gives the probability that {target} is {positive}, "
            "from {used:,} of {read:,} rows.",
            target=design.target,
            positive=design.positive,
            used=design.row_counts.used,
            read=design.row_counts.read,
        )
    ]
    if choices.firth:
        sentences.append(Message("It is fitted with Firth's correction."))
    if choices.lam:
        penalty = Message(
            "It has an L{norm} penalty with λ = {lam:g}.",
            norm=int(choices.penalty[1]),
            lam=choices.lam,
        )
        sentences.append(penalty)
    st.markdown(" ".join(sentence.markdown() for sentence in sentences))


def options() -> None:
    if panel := controls.popover(tr("Fitting options"), "fitting", icon=":material/tune:"):
        with panel:
            controls.toggle("firth", tr("Firth's correction"), help=_about_firth())
            controls.lam()
            controls.penalty()
            controls.standardise()
            controls.slider("degree", tr("Polynomial degree"))


def _about_firth() -> str:
    return tr("A slight penalty that keeps every estimate finite, with its p-value.")


def offer_cures(analysis: Analysis) -> None:
    """Nothing, if the fit converged."""
    if (message := trouble(analysis)) is None:
        return
    st.warning(message.markdown(), icon=":material/warning:")
    with st.container(horizontal=True):
        if not analysis.choices.firth:
            controls.button(
                tr("Use Firth's correction"),
                {"firth": True},
                "use firth",
                type="primary",
                help=_about_firth(),
            )
        if analysis.choices.lam < 1:
            controls.button(
                tr("Add a penalty, λ = 1"),
                {"lam": 1.0, "penalty": "l2"},
                "use penalty",
                help=tr("It pulls the coefficients towards 0. Good for predicting; no p-values."),
            )
