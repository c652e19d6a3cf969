"""What streamlit_app.py gives to `st.App`: the server's start, and the frame of every run."""

import gc
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

import streamlit as st
from starlette.middleware import Middleware
from threadpoolctl import ThreadpoolController

from logreg_app.ui import streamlit_internals
from logreg_app.ui.host import memory, middleware, scripts, sessions
from logreg_app.ui.work import turns

MIDDLEWARE = [
    Middleware(layer)
    for layer in (middleware.watch_websockets, middleware.admit_uploads, scripts.serve)
]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    memory.start()
    sessions.start()
    scripts.compressed("plotly.js")
    streamlit_internals.let_fragment_interrupt()
    # Long work leaves a core to everyone else, and hands Python over in 1 ms instead of 5.
    for library in ThreadpoolController().select(user_api="blas").lib_controllers:
        library.set_num_threads(max(library.num_threads - 1, 1))
    sys.setswitchinterval(0.001)
    # A full collection stops everybody. So it skips all that is imported, and comes less often.
    gc.freeze()
    gc.set_threshold(*gc.get_threshold()[:2], 100)
    yield


@contextmanager
def run() -> Iterator[None]:
    st.set_option("client.showErrorDetails", "none")  # Community Cloud overrides config.toml
    sessions.watch()
    with turns.taking(streamlit_internals.stop_if_unwanted):
        yield
