"""The frame of a lesson: its title and opening at the top, its experiments at the end."""

import streamlit as st

from logreg_app.settings.experiments import EXPERIMENTS
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import menu, state

# The count makes it a new script, and so one that runs, each time an experiment is set up.
TO_THE_TOP = """<script>setTimeout(() => {
    document.querySelector(".st-key-end-experiment button")?.focus();
    document.querySelector("[data-testid=stMain]").scrollTo(0, 0);
}, 100) // COUNT</script>"""


def begin(page: str) -> None:
    st.title(menu.pages()[page][0], anchor=False)
    name = state.settings().experiment
    if name not in EXPERIMENTS[page]:
        st.markdown(passage(page, "opening"))
        return
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        watch = passage(page, f"try_{name}").replace("\n", " · ", 1)
        st.info(watch, icon=":material/science:")
        st.button(tr("Done"), "end-experiment", on_click=state.leave_experiment)
    if count := st.session_state.get("experiments set up"):
        st.sidebar.html(TO_THE_TOP.replace("COUNT", str(count)), unsafe_allow_javascript=True)


def end(page: str) -> None:
    st.subheader(tr("Try this"), anchor=False)
    names = EXPERIMENTS[page]
    for column, name in zip(st.columns(len(names), border=True), names, strict=True):
        column.markdown(passage(page, f"try_{name}").replace("\n", "  \n", 1), width="stretch")
        column.button(
            tr("Set it up"),
            f"try-{name}",
            on_click=_run,
            args=(page, name),
            icon=":material/science:",
        )
    pages = list(menu.pages())
    following = pages[pages.index(page) + 1]
    label = tr("Next: {page}", page=menu.pages()[following][0])
    st.page_link(f"pages/{following}.py", label=label, icon=":material/arrow_forward:")


def _run(page: str, name: str) -> None:
    state.start_experiment(name, EXPERIMENTS[page][name])
    st.session_state["experiments set up"] = st.session_state.get("experiments set up", 0) + 1
