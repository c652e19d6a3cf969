"""The frame around every page: menu, language, sidebar, notices and errors."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import streamlit as st

from logreg_app.errors import DataError, Question
from logreg_app.text import language, tr
from logreg_app.ui import menu, runs, share, sidebar, state
from logreg_app.ui.data import questions
from logreg_app.ui.files import upload
from logreg_app.ui.work.panel import section

STYLE = Path(__file__).parent / "assets" / "style.css"
HISTORY = (Path(__file__).parent / "assets" / "history.js").read_text(encoding="utf-8")


def run() -> None:
    share.open_link()
    runs.set_language()
    # Before the menu, or the browser would fetch the page's menu icon from Google for its tab.
    st.set_page_config(page_icon="📈", layout="wide")
    chosen = menu.navigation()
    name = chosen.url_path or "overview"
    st.set_page_config(f"{menu.pages()[name][0]} · {tr('Logistic Regression Explorer')}")
    st.html(STYLE)
    with st.sidebar:
        sidebar.draw()
        _rerun_on_reconnecting()
        st.html(f"<script>{HISTORY}{_language_script()}</script>", unsafe_allow_javascript=True)
    st.session_state["sidebar shows"] = sidebar.contents()
    with runs.drawing(name):
        chosen.run()


def page(body: Callable[[], None]) -> None:
    """Every page script ends with this call."""
    if runs.page.get() is None:  # AppTest runs a page's script without streamlit_app.py
        run()
    elif runs.page.get() in menu.lessons():
        runs.fragment(_lesson, urgent=True)(body)
    else:
        _draw(body)


def _lesson(body: Callable[[], None]) -> None:
    """A lesson's own controls rerun only this, unless they change what the sidebar shows."""
    if not runs.page.get() and st.session_state.get("sidebar shows") != sidebar.contents():
        st.rerun()
    _draw(body)


def _draw(body: Callable[[], None]) -> None:
    notices = st.container(key="notices")
    with explaining():
        body()
    for message in state.take_notices():
        notices.warning(message.markdown(), icon=":material/warning:")
    share.update_address()


@contextmanager
def explaining() -> Iterator[None]:
    """If the data set or its model cannot be had, say why, and go on after the block."""
    try:
        with section():
            yield
    except upload.NoFile:
        ask_for_file()
    except Question as question:
        questions.ask(question)
    except DataError as error:
        st.error(error.message.markdown(), icon=":material/error:")
        st.page_link("pages/data.py", label=tr("Open the Data page"), icon=menu.pages()["data"][1])


def ask_for_file() -> None:
    if shape := state.settings().file_shape:
        text = tr(
            "**Upload the file again.** These settings were made with a file of {rows:,} rows and "
            "{columns:,} columns. The server does not have it: a link, a reload or a lost "
            "connection keeps the settings, but not the file.",
            rows=shape[0],
            columns=shape[1],
        )
    else:
        text = tr("Upload a table with one row for each case, and a column with the outcome.")
    st.info(text, icon=":material/upload_file:")
    upload.uploader()


@st.fragment(run_every=24 * 3600)
def _rerun_on_reconnecting() -> None:
    """A browser that reconnects asks for a rerun only if the page has a timer.

    That rerun carries the address, from which a new session takes the settings. Without it, the
    next click on the menu would be the first request, and would carry none.
    """


def _language_script() -> str:
    """The browser picks fonts and a screen reader's voice by the page's language."""
    return (
        f"document.documentElement.lang = '{language.get()}';"
        f"document.documentElement.style.setProperty('--upload', '\"{tr('Upload')}\"');"
    )
