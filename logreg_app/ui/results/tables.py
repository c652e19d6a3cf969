"""Tables set as in the report. Unlike a data grid they wrap, so no column is cut off."""

import streamlit as st

from logreg_app.report.markup import TABLE_STYLE, Markup


def show(table: Markup) -> None:
    st.html(f"{table}<style>{TABLE_STYLE}</style>")
