"""What the browser is sent: figures as JSON, and a run of frames as the changes between them."""

import base64
import json
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain, pairwise, starmap
from typing import Any

import numpy as np

from logreg_app.charts.theme import Figure, Spec, silent

Frame = dict[str, Any]  # what each of a page's charts and passages shows, by its key
SHADES = 255


def encoded(content: Any) -> bytes:
    return json.dumps(content, default=_packed, separators=(",", ":"), allow_nan=False).encode()


def _packed(value: Any) -> Any:
    """Arrays of numbers travel as bytes, which is quick and lets NaN break a line."""
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fiu" or not value.size:
        return value.tolist()
    dtype = {"f": "f4", "B": "u1"}.get(value.dtype.char, "f8")
    packed = base64.b64encode(value.astype(f"<{dtype}").tobytes()).decode()
    return {"dtype": dtype, "shape": value.shape, "bdata": packed}


def in_passing(figure: Figure) -> Spec:
    """A figure to look at while a control moves."""
    return vars(figure) | {"data": list(map(_coarse, figure.data))}


def _coarse(trace: Spec) -> Spec:
    """A screen has no more shades than a byte. A hover label needs more, so there is none."""
    if trace["type"] != "heatmap" or "zmax" not in trace or np.size(trace["z"]) < SHADES:
        return trace
    shades = (trace["z"] - trace["zmin"]) * (SHADES / (trace["zmax"] - trace["zmin"]))
    return silent(trace, z=shades.round().astype(np.uint8), zmin=0, zmax=SHADES)


def changes(frames: Iterable[Frame]) -> list[Any]:
    """The first frame whole, and then what each one changes."""
    return list(starmap(_change, pairwise(chain([None], frames))))


def _change(old: Any, new: Any) -> Any:
    """None for no change, [value] for a new value, or a dict with the changes to its parts."""
    if type(old) is not type(new):
        return [new]
    if isinstance(new, np.ndarray):
        return None if old.shape == new.shape and old.tobytes() == new.tobytes() else [new]
    with suppress(ValueError):  # which an array inside raises
        if old == new:
            return None
    if isinstance(new, dict) and old.keys() == new.keys():
        parts: Iterable[Any] = new
    elif isinstance(new, list | tuple) and len(old) == len(new):
        parts = range(len(new))
    else:
        return [new]
    return {part: change for part in parts if (change := _change(old[part], new[part]))} or None
