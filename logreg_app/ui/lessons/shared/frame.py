"""The frame of a lesson: its title, its tabs with the exercises last, and the way onward."""

from collections.abc import Callable, Mapping

import streamlit as st

from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, menu, state
from logreg_app.ui.exercises import running, tab


def lesson(page: str, titles: Mapping[str, str], draw_tab: Callable[[str], None]) -> None:
    st.title(menu.pages()[page][0], anchor=False)
    with st.container(key="opening"):
        if running.is_on(page):
            running.banner(page)
        else:
            st.markdown(passage(page, "opening"))
    titles = {**titles, "exercises": tr("Exercises")}
    shown, container = controls.tabs(f"{page}_tab", titles)
    with container, st.container(key=f"lesson-{shown}"):
        if shown == "exercises":
            tab.draw(page)
            _next_page(page)
        else:
            draw_tab(shown)
            _next_tab(page, titles, shown)


def _next_tab(page: str, titles: Mapping[str, str], shown: str) -> None:
    following = list(titles)[list(titles).index(shown) + 1]
    label, changes = tr("Next: {page}", page=titles[following]), {f"{page}_tab": following}
    controls.button(label, changes, "next-tab", icon=":material/arrow_forward:")


def _next_page(page: str) -> None:
    pages = list(menu.pages())
    following = pages[pages.index(page) + 1]
    label = tr("Next: {page}", page=menu.pages()[following][0])
    if st.button(label, "next-page", type="primary", icon=":material/arrow_forward:"):
        if state.settings().experiment:
            state.leave_experiment()
        st.switch_page(f"pages/{following}.py")
