"""What is modelled, what of that was guessed, and what to do when the fit has no finite answer."""

from typing import Any

import streamlit as st

from logreg import Status
from logreg_app.analysis import findings
from logreg_app.analysis.cures import Cure
from logreg_app.analysis.result import Analysis
from logreg_app.design.account import notes
from logreg_app.design.choices import COUNTING, Choices
from logreg_app.report.account import what_is_modelled
from logreg_app.text import code_span, tr
from logreg_app.ui import controls, menu, state
from logreg_app.ui.results import work
from logreg_app.ui.work.panel import section


def describe(analysis: Analysis) -> None:
    design = analysis.design
    st.markdown(" ".join(sentence.markdown() for sentence in what_is_modelled(analysis)))
    guesses = work.part(
        "guesses", analysis, lambda: list(notes.guesses(design.table, design.asked, design.choices))
    )
    if guesses:
        st.info(" ".join(guess.markdown() for guess in guesses), icon=":material/help:")
        with st.container(horizontal=True, vertical_alignment="center"):
            controls.button(tr("That is right"), _confirmed(design.choices), "confirm-guesses")
            label = tr("Change it on the Data page")
            st.page_link("pages/data.py", label=label, icon=menu.pages()["data"][1])


def _confirmed(choices: Choices) -> dict[str, Any]:
    """The settings that would have made these choices without a guess."""
    others = [pair for pair in state.settings().positive if pair[0] != choices.target]
    positive = (*others, *((choices.target, label) for label in choices.positive or ()))
    return {name: getattr(choices, name) for name in ("target", *COUNTING)} | {"positive": positive}


def point_to_classes(analysis: Analysis) -> None:
    design = analysis.design
    if (count := len(design.positive) + len(design.negative)) > 2:
        label = tr(
            "{target} has {count} classes, merged here into two. Model them all on the "
            "Classes page.",
            target=code_span(design.target),
            count=count,
        )
        st.page_link("pages/classes.py", label=label, icon=menu.pages()["classes"][1])


def offer_cures(analysis: Analysis) -> None:
    """Nothing, if the fit converged."""
    if analysis.status == Status.converged:
        return
    with section():
        trouble, cures = work.part(
            "trouble",
            analysis,
            lambda: (findings.trouble(analysis), findings.cures(analysis)),
            fits=work.fits_for_tests(analysis),
        )
        assert trouble
        st.warning(trouble.markdown(), icon=":material/warning:")
        with st.container(horizontal=True):
            for rank, cure in enumerate(cures):
                cure_button(cure, f"cure-{rank}", type="secondary" if rank else "primary")


def cure_button(cure: Cure, key: str, **options: Any) -> None:
    # A step waits in the settings while its feature is left out.
    changes = {name: value for name, value in cure.changes.items() if name != "per"}
    controls.button(cure.label.markdown(), changes, key, **options)
