"""What a visitor sees of long work: its progress with Cancel, or the button that starts it."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from threading import Event, Thread
from time import monotonic
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator
from streamlit.errors import StreamlitDuplicateElementKey

from logreg_app.text import language, tr
from logreg_app.ui.streamlit_internals import run_is_wanted, start_drawing_thread

SHOWN_AFTER = 0.5  # seconds


@dataclass
class Status:
    """How a job stands. It holds none of the rows, as Streamlit never drops a button's callback."""

    name: str
    seconds: float = 0.0  # that it is expected to take; infinite once it has proved longer
    text: str = ""
    fraction: float | None = None
    so_far: object = None  # a first, rough result
    asked_for: bool = False
    cancelled: bool = False
    wanted_at: float = field(default_factory=monotonic)

    def report(self, fraction: float, so_far: object = None) -> None:
        self.fraction, self.so_far = min(fraction, 1.0), so_far

    def start(self) -> None:
        self.asked_for, self.cancelled, self.fraction, self.so_far = True, False, None, None

    def cancel(self) -> None:
        self.cancelled = True


class Paused(Exception):
    """A job waits for the visitor's button, because it is long or was cancelled."""

    def __init__(self, status: Status) -> None:
        self.status = status


@contextmanager
def section() -> Iterator[None]:
    """If a job in this block is paused, draw its button instead, and go on after the block."""
    try:
        yield
    except Paused as paused:
        with suppress(StreamlitDuplicateElementKey):  # an earlier section has this job's button
            _offer(paused.status)


def _offer(status: Status) -> None:
    with st.container(key=f"paused-{status.name}", border=True):
        st.markdown(_why(status))
        key = f"start-{status.name}"
        icon = ":material/play_arrow:"
        st.button(tr("Calculate"), key, on_click=status.start, type="primary", icon=icon)


def _why(status: Status) -> str:
    if status.cancelled:
        return tr("**Cancelled.** Change the settings, or start the calculation again.")
    if math.isinf(status.seconds):
        return tr(
            "**This calculation is taking long**, so it was stopped. Start it again to let it "
            "finish, or choose fewer features or a lower degree."
        )
    return tr(
        "**This calculation may take long**, so it waits for you. You can cancel it while it "
        "runs. Fewer features or a lower degree make it quicker."
    )


@dataclass
class Preview:
    """What a slow job reports in a block `with Preview(…)` is drawn as it arrives."""

    container: DeltaGenerator
    draw: Callable[[Any], None]
    _place: DeltaGenerator | None = None  # made late, or a quick rerun would blank the old result
    _shown: object = None

    def __enter__(self) -> None:
        self._token = _preview.set(self)

    def __exit__(self, *_: object) -> None:
        _preview.reset(self._token)
        if self._place:
            self._place.empty()

    def show(self, so_far: object) -> None:
        if so_far is not self._shown:
            self._place, self._shown = self._place or self.container.empty(), so_far
            with self._place.container():
                self.draw(so_far)


_preview: ContextVar[Preview | None] = ContextVar("preview", default=None)


class ProgressPanel:
    """A bar at the foot of the window. Its own thread draws it, so it shows during any step."""

    def __init__(self, status: Status) -> None:
        self._status, self._language, self._began = status, language.get(), monotonic()
        self._thread: Thread | None = None
        self._done, self._preview = Event(), _preview.get()

    def start(self) -> None:
        self._thread = self._thread or start_drawing_thread(self._draw)

    def close(self) -> None:
        if self._thread:
            self._done.set()
            self._thread.join(0.5)  # not for ever: it may be waiting for this very callback

    def _draw(self) -> None:
        if self._done.wait(self._began + SHOWN_AFTER - monotonic()):
            return
        if not run_is_wanted() or self._done.is_set():  # the first waits for a callback to end
            return
        language.set(self._language)
        status, place = self._status, st.bottom.empty()
        row = place.container(horizontal=True, vertical_alignment="center", border=True)
        bar = row.empty()
        row.button(tr("Cancel"), f"cancel-{self._began}", on_click=status.cancel)
        while True:
            seconds = monotonic() - self._began
            text = tr("{task} {seconds:.0f} s", task=status.text or tr("Working…"), seconds=seconds)
            if status.fraction is None:
                bar.markdown(f":shimmer[{text}]", width="stretch")
            else:
                bar.progress(status.fraction, text)
            if self._preview:
                self._preview.show(status.so_far)
            if self._done.wait(0.5):
                break
        place.empty()
