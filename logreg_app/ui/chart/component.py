"""The one way a figure reaches the screen: a small component around Plotly.react."""

import base64
import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
import streamlit as st
from streamlit.components.v1 import declare_component

from logreg_app.charts.theme import Figure
from logreg_app.ui import cache

FRONTEND = Path(__file__).parent / "frontend"
Touch = Mapping[str, Any]


def _loader() -> str:
    """The component's script. Its URLs change with the files, so a browser may cache them."""
    scripts = b"".join(path.read_bytes() for path in sorted(FRONTEND.glob("*.js")))
    chart = f"component/{__name__}.frontend/chart.js?{hashlib.sha256(scripts).hexdigest()[:8]}"
    plotly = f"component/{__name__}.plotly/plotly.min.js?{version('plotly')}"
    text = (FRONTEND / "loader.js").read_text(encoding="utf-8")
    return text.replace("CHART_URL", chart).replace("PLOTLY_URL", plotly)


_mount = st.components.v2.component("chart", js=_loader(), isolate_styles=False)


@st.cache_resource(show_spinner=False)
def _serve_scripts() -> None:
    """A first-generation component is how Streamlit serves a folder: ours, and plotly.js's."""
    package = find_spec("plotly")
    assert package
    assert package.origin
    declare_component("plotly", path=Path(package.origin).parent / "package_data")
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

    text = json.dumps(content, default=_encode, separators=(",", ":"), allow_nan=False)
    _mount(key=key, data=text.encode(), on_touch_change=cache.callback(key, touched))


def _encode(value: Any) -> Any:
    """Arrays of numbers travel as bytes, which is quick and lets NaN break a line."""
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fiu" or not value.size:
        return value.tolist()
    dtype = "f4" if value.dtype == np.float32 else "f8"
    packed = base64.b64encode(value.astype(f"<{dtype}").tobytes()).decode()
    return {"dtype": dtype, "shape": value.shape, "bdata": packed}
