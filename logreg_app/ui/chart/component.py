"""The one way a figure reaches the screen: a small component around Plotly.react."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import streamlit as st

from logreg_app.charts.theme import Figure
from logreg_app.ui import cache
from logreg_app.ui.chart.frames import encoded
from logreg_app.ui.host import scripts

Touch = Mapping[str, Any]


def _loader(module: str) -> str:
    return scripts.SOURCES["loader.js"].decode().replace("MODULE_URL", f"{scripts.FOLDER}/{module}")


_mount = st.components.v2.component("chart", js=_loader("chart.js"), isolate_styles=False)
_mount_follower = st.components.v2.component(
    "follower", js=_loader("follower.js"), isolate_styles=False
)


def show(
    figures: Figure | Sequence[Figure],
    key: str,
    on_touch: Callable[[Touch], None] | None = None,
    player: Mapping[str, Any] | None = None,
) -> None:
    """Draw one figure, or several side by side. `on_touch` is called back with clicks and drags."""
    row = [figures] if isinstance(figures, Figure) else figures
    content = {"figures": list(map(vars, row)), "player": player, "touch": bool(on_touch)}
    key = f"chart-{key}"

    def touched() -> None:
        if on_touch and (event := st.session_state[key].get("touch")):
            on_touch(event)

    _mount(key=key, data=encoded(content), on_touch_change=cache.callback(key, touched))


def follower(key: str, message: bytes) -> None:
    """The unseen component that watches the sliders, asks for frames and shows them."""
    _mount_follower(key=key, data=message, on_request_change=lambda: None)
