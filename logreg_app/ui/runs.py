"""What every run starts with, whether it draws the whole page or one fragment of it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from typing import ParamSpec

import streamlit as st

from logreg_app.text import LANGUAGES, language
from logreg_app.ui import state
from logreg_app.ui.host import app as host
from logreg_app.ui.streamlit_internals import INTERRUPTING, stop_if_unwanted
from logreg_app.ui.work import turns

P = ParamSpec("P")

# The name of the page that this run draws whole, or "" while only a fragment reruns.
page: ContextVar[str | None] = ContextVar("page", default=None)


def set_language() -> None:
    code = state.settings().language or (st.context.locale or "").partition("-")[0].lower()
    language.set(code if code in LANGUAGES else "en")


@contextmanager
def drawing(name: str) -> Iterator[None]:
    token = page.set(name)
    try:
        yield
    finally:
        page.reset(token)


def fragment(draw: Callable[P, None], *, urgent: bool = False) -> Callable[P, None]:
    """`st.fragment`, with a language and a turn on the server when it reruns alone.

    A page's one `urgent` fragment stops a run under way. The others wait for spare time.
    """

    @wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> None:
        if page.get() is not None:
            return draw(*args, **kwargs)
        set_language()
        with host.run() if urgent else turns.taking(stop_if_unwanted, spare=True), drawing(""):
            draw(*args, **kwargs)

    return st.fragment(run, key=INTERRUPTING if urgent else None)
