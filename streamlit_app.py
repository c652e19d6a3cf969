"""Logistic Regression Explorer. Start it with `streamlit run streamlit_app.py`."""

import streamlit as st

st.secrets.load_if_toml_exists()  # into the environment, from which the app reads its limits

from logreg_app.ui import shell  # noqa: E402
from logreg_app.ui.host import app as host  # noqa: E402


def main() -> None:
    with host.run():
        shell.run()


if __name__ == "__main__":  # AppTest runs this file as a script, with no server
    shell.run()
else:
    app = st.App(main, lifespan=host.lifespan, middleware=host.MIDDLEWARE)
