"""A calculation to do by hand, with numbers of the visitor's own."""

import secrets
from dataclasses import dataclass, field

import numpy as np
import streamlit as st

from logreg_app.lessons import exercises
from logreg_app.lessons.exercises.kinds import Sum
from logreg_app.text import tr
from logreg_app.text.lessons import calculation_words, passage
from logreg_app.ui.exercises import progress


@dataclass
class Attempt:
    seed: int = field(default_factory=lambda: secrets.randbits(32))
    given: float | None = None
    gave_up: bool = False


def draw(page: str) -> None:
    attempt: Attempt = st.session_state.setdefault(f"attempt {page}", Attempt())
    problem = exercises.of(page).calculation(np.random.default_rng(attempt.seed))
    words = calculation_words(page, **problem.values)
    solved = attempt.given is not None and problem.is_right(attempt.given)
    answer_key = f"answer-{attempt.seed}"

    def check() -> None:
        attempt.given = st.session_state[answer_key]
        if attempt.given is not None and problem.is_right(attempt.given):
            progress.mark_done(page)

    def give_up() -> None:
        attempt.gave_up = True

    def renew() -> None:
        del st.session_state[f"attempt {page}"]

    with st.form("calculation"):
        st.markdown(words.question)
        over = solved or attempt.gave_up
        with st.container(horizontal=True, vertical_alignment="bottom"):
            look = {"format": "%g", "width": 170, "disabled": over}
            st.number_input(tr("Your answer"), value=None, key=answer_key, **look)  # type: ignore[call-overload]
            submit = st.form_submit_button
            submit(tr("Check"), key="check", on_click=check, type="primary", disabled=over)
            submit(tr("Show the working"), key="give-up", on_click=give_up, disabled=over)
            submit(tr("New numbers"), key="renew", on_click=renew)
        if solved:
            st.success(f"{tr('**Solved.**')} {words.working}")
        elif attempt.gave_up:
            st.info(f"{words.working}\n\n{tr('Now try it with new numbers.')}")
        elif attempt.given is not None:
            st.warning(_why_wrong(page, problem, attempt.given))


def _why_wrong(page: str, problem: Sum, given: float) -> str:
    if slip := problem.slip(given):
        return passage(page, f"slip_{slip}", **problem.values)
    return tr("That is not it. Take one step at a time, and round only at the end.")
