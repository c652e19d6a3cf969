"""HTML in which all text is escaped, unless it is already markup."""

import json
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg_app.charts.theme import Figure

ASSETS = Path(__file__).parent / "assets"
TABLE_STYLE = (ASSETS / "tables.css").read_text(encoding="utf-8")


class Markup(str):
    """HTML that is safe as it stands."""


def tag(name: str, *children: object, **attributes: object) -> Markup:
    """An attribute's underscores become hyphens, and a last one is dropped: `class_`."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
        for key, value in attributes.items()
    )
    inside = (child if isinstance(child, Markup) else escape(str(child)) for child in children)
    return Markup(f"<{name}{written}>{''.join(inside)}</{name}>")


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> Markup:
    """A plain table, whose first column names its rows."""
    head = tag("tr", *(tag("th", heading, scope="col") for heading in headings))
    body = (
        tag("tr", tag("th", name, scope="row"), *(tag("td", cell) for cell in cells))
        for name, *cells in rows
    )
    return tag("div", tag("table", tag("thead", head), tag("tbody", *body)), class_="ruled")


def chart(figure: Figure, *caption: str) -> Markup:
    """A place that the report's script fills with the picture."""
    spec = json.dumps(
        {"data": figure.data, "layout": figure.layout}, default=_listed, allow_nan=False
    )
    image = tag("div", role="img", aria_label=figure.alt, data_figure=spec)
    return tag("figure", image, tag("figcaption", *caption))


def _listed(numbers: NDArray[Any]) -> Any:
    """JSON has no NaN. Plotly leaves a gap for null."""
    return np.ma.masked_invalid(numbers).tolist()
