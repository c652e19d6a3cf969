"""The pages, their order, and the links between them."""

from pathlib import Path

import streamlit as st

from logreg_app.lessons.exercises import LESSONS
from logreg_app.text import tr
from logreg_app.ui.exercises import progress

SCRIPT = (Path(__file__).parent / "assets" / "menu.js").read_text(encoding="utf-8")

Pages = dict[str, tuple[str, str]]  # each page's title and icon, by the name of its script and URL


def lessons() -> Pages:
    return {
        "overview": (tr("Overview"), ":material/home:"),
        "hypothesis": (tr("Hypothesis"), ":material/show_chart:"),
        "odds": (tr("Odds"), ":material/balance:"),
        "cost": (tr("Cost function"), ":material/landscape:"),
        "gradient": (tr("Gradient"), ":material/trending_down:"),
        "decisions": (tr("Decisions"), ":material/call_split:"),
        "regularization": (tr("Regularization"), ":material/gesture:"),
        "classes": (tr("Classes"), ":material/category:"),
        "summary": (tr("Summary"), ":material/function:"),
    }


def own_data() -> Pages:
    return {
        "data": (tr("Data"), ":material/upload_file:"),
        "results": (tr("Results"), ":material/analytics:"),
        "predict": (tr("Predict"), ":material/online_prediction:"),
    }


def pages() -> Pages:
    return lessons() | own_data()


def navigation() -> st.Page:
    """Draw the menu, and return the page that is open."""
    groups = {tr("Lessons"): lessons(), tr("Your own data"): own_data()}
    entries = {heading: list(map(_entry, group)) for heading, group in groups.items()}
    chosen = st.navigation(entries, expanded=True)
    st.sidebar.html(f"<script>{SCRIPT}</script>", unsafe_allow_javascript=True)
    return chosen


def _entry(name: str) -> st.Page:
    label, icon = pages()[name]
    done, total = progress.count(name) if name in LESSONS else (0, 0)
    if done:
        label += " :green[✓]" if done == total else f" :gray[{done}/{total}]"
    return st.Page(f"pages/{name}.py", title=label, icon=icon, default=name == "overview")


def link_to(name: str) -> None:
    label, icon = pages()[name]
    st.page_link(f"pages/{name}.py", label=label, icon=icon)
