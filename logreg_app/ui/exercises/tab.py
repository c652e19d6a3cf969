"""The last tab of a lesson, where its exercises are set."""

import streamlit as st

from logreg_app.lessons import exercises
from logreg_app.lessons.exercises.kinds import Setup
from logreg_app.text import language, tr
from logreg_app.text.lessons import challenge_words, experiment_words
from logreg_app.ui.exercises import calculation, progress, running

CARD_WIDTH = 260


def draw(page: str) -> None:
    asked = exercises.of(page)
    st.subheader(tr("Predict, then run"), anchor=False)
    with st.grid(len(asked.experiments), min_column_width=CARD_WIDTH):
        for name, setup in asked.experiments.items():
            _experiment(page, name, setup)
    st.subheader(tr("Challenges"), anchor=False)
    with st.grid(len(asked.challenges), min_column_width=CARD_WIDTH):
        for name, challenge in asked.challenges.items():
            _challenge(page, name, challenge.setup)
    st.subheader(progress.ticked(tr("Work it out"), page), anchor=False)
    calculation.draw(page)


def _experiment(page: str, name: str, setup: Setup) -> None:
    words = experiment_words(page, name)
    with st.container(border=True, height="stretch"):
        st.markdown(progress.ticked(words.title, name))
        prediction = st.radio(
            words.question,
            range(len(words.options)),
            None,
            lambda option: words.options[option].text,
            key=f"predict-{name}-{language.get()}",
        )
        st.button(
            tr("Run it"),
            f"try-{name}",
            on_click=running.start,
            args=(name, setup, prediction),
            icon=":material/science:",
            disabled=prediction is None,
        )


def _challenge(page: str, name: str, setup: Setup) -> None:
    words = challenge_words(page, name)
    with st.container(border=True, height="stretch"):
        st.markdown(f"{progress.ticked(words.title, name)}\n\n{words.task}")
        st.button(
            tr("Take it on"),
            f"try-{name}",
            on_click=running.start,
            args=(name, setup),
            icon=":material/flag:",
        )
