"""A button that copies. It must run in the browser, where the click gives it the right to."""

from pathlib import Path

import streamlit as st

from logreg_app.text import tr

ASSETS = Path(__file__).parent / "assets"


def button(key: str, label: str, text: str, html: str | None = None) -> None:
    """With `html`, programs that take formatted text paste that, and the others `text`."""
    data = {"label": label, "done": tr("Copied"), "text": text, "html": html}
    _mount(key=key, data=data, width="content")


_mount = st.components.v2.component(
    "copy",
    js=(ASSETS / "copy.js").read_text(encoding="utf-8"),
    css=(ASSETS / "copy.css").read_text(encoding="utf-8"),
    html='<button type="button" aria-live="polite"></button>',
)
