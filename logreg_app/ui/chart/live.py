"""Panels that follow a held slider.

A page says that a panel is a function of the settings. When the hand nears a slider, the browser
asks for the frames at its stops, nearest first, and then shows them with no round trip. Only a
small fragment reruns to answer. What has no frame is dimmed until the release reruns the page.
"""

import zlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import thread_time
from typing import Any, NamedTuple

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from logreg_app.charts.panels import Panel
from logreg_app.errors import DataError
from logreg_app.settings.schema import Settings
from logreg_app.text import language
from logreg_app.ui import cache, runs, state
from logreg_app.ui.chart import component, frames
from logreg_app.ui.work.panel import Paused

ANSWER_SECONDS = 0.02  # of work for one request, and so the longest that a release waits
DEAREST_FRAME = 0.04  # seconds; a panel that takes longer waits for the release
KEY = "follower"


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
        _page.get().panels.append(self)

    def chart(self, *touch_and_player: Any) -> None:
        component.show(self.now.figures, self.key, *touch_and_player)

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


def lagging(key: str) -> DeltaGenerator:
    """A container for words that a slider outdates, and that wait, dimmed, for its release."""
    return st.container(key=f"live-{key}")


@dataclass
class _Page:
    sliders: dict[str, Slider] = field(default_factory=dict)
    panels: list[Live] = field(default_factory=list)

    def followers(self, slider: Slider) -> list[Live]:
        return [panel for panel in self.panels if slider.name in panel.follows]

    def describe(self, slider: Slider) -> dict[str, Any]:
        """Frames stay good while their `edition` does: a slider's own move changes none."""
        keys = [panel.key for panel in self.followers(slider)]
        basis = slider.settings_at(slider.stops[0]), slider.stops[-1], len(slider.stops), keys
        return {
            "edition": str(hash(repr((basis, language.get())))),
            "at": min(range(len(slider.stops)), key=lambda i: abs(slider.stops[i] - slider.shown)),
            "stops": len(slider.stops) if keys else 0,
        }

    def sweep(self, slider: Slider, stops: Sequence[int]) -> Iterator[frames.Frame]:
        """The frames at as many of these stops as there is time for."""
        panels, end = self.followers(slider), thread_time() + ANSWER_SECONDS
        for stop in stops:
            settings = slider.settings_at(slider.stops[stop])
            yield {key: part for panel in panels for key, part in panel.frame(settings).items()}
            if thread_time() > end:
                return

    def message(self, request: Mapping[str, Any] | None) -> bytes:
        sliders = {key: self.describe(slider) for key, slider in self.sliders.items()}
        changes = []
        if request and sliders.get(request["key"], {}).get("edition") == request["edition"]:
            sweep = self.sweep(self.sliders[request["key"]], request["stops"])
            changes = list(frames.changes(sweep))
        content = {"sliders": sliders, "request": request, "changes": changes}
        return zlib.compress(frames.encoded(content), 1)


_page: ContextVar[_Page] = ContextVar("page with live panels")


def offer(key: str, slider: Slider) -> None:
    """Tell the page's panels of a slider."""
    if page := _page.get(None):
        page.sliders[key] = slider


@contextmanager
def following() -> Iterator[None]:
    """The panels made in this block follow the sliders drawn in it."""
    page = _Page()
    token = _page.set(page)
    try:
        yield
    finally:
        _page.reset(token)
    settings = state.settings()

    def answer() -> None:
        if state.settings() != settings:  # a change came in the same message as the request
            st.rerun()
        component.follower(KEY, page.message(st.session_state.get(KEY, {}).get("request")))

    if page.sliders:
        _apart(cache.callback(KEY, answer))


@runs.fragment
def _apart(draw: Callable[[], None]) -> None:
    draw()
