"""The experiment or challenge that is running, as a banner above the lesson."""

import streamlit as st

from logreg_app.lessons import exercises
from logreg_app.lessons.exercises.kinds import Challenge, Setup, is_as_set_up
from logreg_app.text import tr
from logreg_app.text.lessons import challenge_words, experiment_words
from logreg_app.ui import state
from logreg_app.ui.exercises import progress
from logreg_app.ui.lessons.shared.context import LessonContext


def start(name: str, setup: Setup, prediction: int | None = None) -> None:
    state.start_experiment(name, setup)
    st.session_state["prediction"] = {name: prediction}
    if prediction is not None:
        progress.mark_done(name)


def is_on(page: str) -> bool:
    asked = exercises.of(page)
    return state.settings().experiment in (*asked.experiments, *asked.challenges)


def banner(page: str) -> None:
    name, challenges = str(state.settings().experiment), exercises.of(page).challenges
    with st.container(horizontal=True, vertical_alignment="center", key="banner"):
        if name in challenges:
            _challenge(page, name, challenges[name])
        else:
            _experiment(page, name)
        st.button(tr("Back to the exercises"), "end-experiment", on_click=_leave, args=(page,))


def _leave(page: str) -> None:
    state.leave_experiment()
    state.update(**{f"{page}_tab": "exercises"})


def _experiment(page: str, name: str) -> None:
    words = experiment_words(page, name)
    prediction = st.session_state.get("prediction", {}).get(name)
    setup, settings = exercises.of(page).experiments[name], state.settings()
    if not is_as_set_up(settings, setup, also=("alpha", "steps")):
        earlier = tr("With the settings that this experiment began with:")
        words = words._replace(explanation=f"{earlier} {words.explanation}")
    if prediction is None:  # a link opened it
        st.info(f"{words.title} · {words.explanation}", icon=":material/science:")
        return
    answer, why_wrong = words.options[prediction]
    if why_wrong:
        verdict = tr("**Not quite.** You chose “{answer}”.", answer=answer)
        st.warning(f"{verdict} {why_wrong}\n\n{words.explanation}", icon=":material/science:")
    else:
        verdict = tr("**Right.** You chose “{answer}”.", answer=answer)
        st.success(f"{verdict} {words.explanation}", icon=":material/science:")


def _challenge(page: str, name: str, challenge: Challenge) -> None:
    if not challenge.is_intact(state.settings()):
        changed = tr("You have changed something that this challenge keeps fixed.")
        if state.settings().theta_from == "best" != challenge.setup.get("theta_from"):
            changed = tr("Jumping to the best θ does not count: find it by hand.")
        st.warning(f"{challenge_words(page, name).title} · {changed}", icon=":material/flag:")
        st.button(tr("Start again"), "restart", on_click=start, args=(name, challenge.setup))
        return
    reading = challenge.check(LessonContext())
    words = challenge_words(page, name, **reading.values)
    if not reading.met:
        title = progress.ticked(words.title, name)
        st.info(f"{title} · {words.task}  \n{words.standing}", icon=":material/flag:")
    elif progress.is_done(name):
        st.success(f"{tr('**Solved.**')} {words.success}", icon=":material/check_circle:")
    else:
        progress.mark_done(name)
        st.rerun()  # the menu is drawn already
