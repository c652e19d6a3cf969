"""Panels that follow a held slider.

A page says that a panel is a function of the settings. When the hand nears a slider, the browser
asks for the frames at its stops, nearest first, and then shows them with no round trip. Only a
small fragment reruns to answer. What has no frame is dimmed until the release reruns the page.
"""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from hashlib import sha256
from time import thread_time
from typing import Any, NamedTuple
from uuid import uuid4

import numpy as np
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg.cached import cached_property
from logreg.interrupt import checkpoint
from logreg_app.charts.panels import Panel
from logreg_app.errors import DataError
from logreg_app.settings.schema import Settings
from logreg_app.text import language
from logreg_app.ui import cache, runs, state
from logreg_app.ui.chart import component, frames
from logreg_app.ui.streamlit_internals import stop_if_unwanted
from logreg_app.ui.work.panel import Paused

ANSWER_SECONDS = 0.02  # of work for one request
DEAREST_FRAME = 0.04  # seconds; a panel that takes longer waits for the release
KEY = "follower"
BOUNDARY = "boundary"  # among what a panel follows, a drag on a chart


class Slider(NamedTuple):
    name: str
    stops: Sequence[Any]
    shown: Any
    settings_at: Callable[[Any], Settings]


class Live:
    """A panel, to be drawn with these methods.

    `build` must hold for any stop of the sliders that it `follows`, and draw nothing itself.
    `seconds` says about how long it takes. `now` saves building what the page has to hand.
    """

    def __init__(
        self,
        key: str,
        build: Callable[[Settings], Panel],
        follows: Collection[str],
        *,
        seconds: Callable[[Settings], float] = lambda _: 0.0,
        now: Panel | None = None,
    ) -> None:
        self.key, self.build, self.follows, self.seconds = key, build, follows, seconds
        self.now = now or build(state.settings())
        if page := _page.get(None):
            page.panels.append(self)

    def chart(
        self,
        on_touch: Callable[[component.Touch], None] | None = None,
        player: Mapping[str, Any] | None = None,
    ) -> None:
        component.show(self.now.figures, self.key, on_touch, player)

    def markdown(self) -> None:
        self.place().markdown(self.now.words)

    def place(self, **options: Any) -> DeltaGenerator:
        """A container for the words: each of their parts goes in a Markdown element or a metric."""
        return st.container(key=f"live-{self.key}", **options)

    def frame(self, settings: Settings) -> frames.Frame:
        if self.seconds(settings) > DEAREST_FRAME:
            return {}
        try:
            panel = self.build(settings)
        except (DataError, Paused):  # the page says why, if the slider is released there
            return {}
        figures = list(map(frames.in_passing, panel.figures))
        return {f"chart-{self.key}": figures, f"live-{self.key}": panel.parts}


def lagging(key: str, **options: Any) -> DeltaGenerator:
    """A container for words that a slider outdates, and that wait, dimmed, for its release."""
    return st.container(key=f"live-{key}", **options)


@dataclass
class _Page:
    is_private: bool
    sliders: dict[str, Slider] = field(default_factory=dict)
    drag: Callable[[component.Touch], Settings] | None = None
    panels: list[Live] = field(default_factory=list)
    run: str = field(default_factory=lambda: uuid4().hex)

    def followers(self, name: str) -> list[Live]:
        return [panel for panel in self.panels if name in panel.follows]

    @cached_property
    def described(self) -> dict[str, dict[str, Any]]:
        return {key: self.describe(slider) for key, slider in self.sliders.items()}

    def describe(self, slider: Slider) -> dict[str, Any]:
        """Frames stay good while their `edition` does: a slider's own move changes none."""
        stops, keys = slider.stops, [panel.key for panel in self.followers(slider.name)]
        run = self.run if self.is_private else language.get()
        basis = slider.name, hash(tuple(stops)), slider.settings_at(stops[0]), keys, run
        return {
            "edition": sha256(repr(basis).encode()).hexdigest()[:32],
            "at": int(np.abs(np.subtract(stops, slider.shown)).argmin()),
            "stops": len(stops) if keys else 0,
        }

    def sweep(self, name: str, wanted: Iterable[Settings]) -> Iterator[frames.Frame]:
        """As many of the frames as there is time for."""
        panels, end = self.followers(name), thread_time() + ANSWER_SECONDS
        for settings in wanted:
            yield {key: part for panel in panels for key, part in panel.frame(settings).items()}
            if thread_time() > end:
                return
            stop_if_unwanted()  # once the slider is released
            checkpoint()

    def changes(self, request: Mapping[str, Any]) -> list[Any]:
        """The frames that the browser asks for. Those for a page that is gone are not sent."""
        if "drag" in request and self.drag:
            return frames.changes(self.sweep(BOUNDARY, [self.drag(request["drag"])]))
        if (
            not request
            or self.described.get(request["key"], {}).get("edition") != request["edition"]
        ):
            return []
        name, stops, _, settings_at = self.sliders[request["key"]]
        sweep = self.sweep(name, (settings_at(stops[i]) for i in request["stops"]))
        key, share = (request["edition"], tuple(request["stops"])), not self.is_private
        return cache.remember("frames", key, lambda: frames.changes(sweep), share=share)

    def message(self, request: Mapping[str, Any]) -> bytes:
        sliders, changes = self.described, self.changes(request)
        content = {"run": self.run, "sliders": sliders, "request": request, "changes": changes}
        return zlib.compress(frames.encoded(content), 1)


_page: ContextVar[_Page] = ContextVar("page with live panels")


def offer(key: str, slider: Slider) -> None:
    """Tell the page's panels of a slider."""
    if page := _page.get(None):
        page.sliders[key] = slider


def offer_drag(settings_after: Callable[[component.Touch], Settings]) -> None:
    """Tell the page's panels what a drag of the boundary does."""
    _page.get().drag = settings_after


@contextmanager
def following(*, private: bool = False) -> Iterator[None]:
    """The panels made in this block follow the sliders drawn in it.

    `private` panels depend on more than the settings, such as a second file. Their frames last
    for one run, and are never shared.
    """
    page = _Page(private)
    token = _page.set(page)
    try:
        yield
    finally:
        _page.reset(token)
    settings = state.settings()

    def answer() -> None:
        if state.settings() != settings:  # a change came in the same message as the request
            st.rerun()
        component.follower(KEY, page.message(st.session_state.get(KEY, {}).get("request") or {}))

    if page.sliders:
        _apart(cache.callback(KEY, answer))


@runs.fragment
def _apart(draw: Callable[[], None]) -> None:
    draw()
