"""The one way a figure reaches the screen: a small component around Plotly.react."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

from logreg_app.charts.theme import Figure
from logreg_app.ui import cache
from logreg_app.ui.chart.frames import encoded
from logreg_app.ui.host import plotly_script

FRONTEND = Path(__file__).parent / "frontend"
Touch = Mapping[str, Any]


def _loader(module: str) -> str:
    """A component's script. Its URLs change with the files, so a browser may cache them."""
    scripts = b"".join(path.read_bytes() for path in sorted(FRONTEND.glob("*.js")))
    url = f"component/{__name__}.frontend/{module}?{hashlib.sha256(scripts).hexdigest()[:8]}"
    text = (FRONTEND / "loader.js").read_text(encoding="utf-8")
    return text.replace("MODULE_URL", url).replace("PLOTLY_URL", plotly_script.URL)


_mount = st.components.v2.component("chart", js=_loader("chart.js"), isolate_styles=False)
_mount_follower = st.components.v2.component(
    "follower", js=_loader("follower.js"), isolate_styles=False
)


@st.cache_resource(show_spinner=False)
def _serve_scripts() -> None:
    """A first-generation component is how Streamlit serves a folder."""
    declare_component("frontend", path=FRONTEND)


def show(
    figures: Figure | Sequence[Figure],
    key: str,
    on_touch: Callable[[Touch], None] | None = None,
    player: Mapping[str, Any] | None = None,
) -> None:
    """Draw one figure, or several side by side. `on_touch` is called back with clicks and drags."""
    _serve_scripts()
    row = [figures] if isinstance(figures, Figure) else figures
    content = {"figures": list(map(vars, row)), "player": player, "touch": bool(on_touch)}
    key = f"chart-{key}"

    def touched() -> None:
        if on_touch and (event := st.session_state[key].get("touch")):
            on_touch(event)

    _mount(key=key, data=encoded(content), on_touch_change=cache.callback(key, touched))


def follower(key: str, message: bytes) -> None:
    """The unseen component that watches the sliders, asks for frames and shows them."""
    _serve_scripts()
    _mount_follower(key=key, data=message, on_request_change=lambda: None)
