"""The pages, their order, and the links between them."""

import streamlit as st

from logreg_app.text import tr


def pages() -> dict[str, tuple[str, str]]:
    """Each page's title and icon, by the name of its script and URL."""
    return {
        "overview": (tr("Overview"), ":material/home:"),
        "hypothesis": (tr("Hypothesis"), ":material/show_chart:"),
        "cost": (tr("Cost function"), ":material/landscape:"),
        "gradient": (tr("Gradient"), ":material/trending_down:"),
        "regularization": (tr("Regularization"), ":material/gesture:"),
        "summary": (tr("Summary"), ":material/function:"),
        "data": (tr("Data"), ":material/upload_file:"),
        "results": (tr("Results"), ":material/analytics:"),
        "predict": (tr("Predict"), ":material/online_prediction:"),
    }


def navigation() -> st.Page:
    """Draw the menu, and return the page that is open."""
    return st.navigation(
        [
            st.Page(f"pages/{name}.py", title=title, icon=icon, default=name == "overview")
            for name, (title, icon) in pages().items()
        ],
        expanded=True,
    )


def link_to(name: str) -> None:
    title, icon = pages()[name]
    st.page_link(f"pages/{name}.py", label=title, icon=icon)
