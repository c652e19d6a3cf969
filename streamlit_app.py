"""Logistic Regression Explorer. Start it with `streamlit run streamlit_app.py`."""

import streamlit as st

from logreg_app.ui import shell
from logreg_app.ui.host import app as host


def main() -> None:
    with host.run():
        shell.run()


if __name__ == "__main__":  # AppTest runs this file as a script, with no server
    shell.run()
else:
    app = st.App(main, lifespan=host.lifespan, middleware=host.MIDDLEWARE)
