"""The button that mends a failed descent or a poor fit. Its label lists all that it changes."""

from collections.abc import Mapping
from typing import Any

from logreg_app.text import tr
from logreg_app.ui import controls, state


def offer(changes: Mapping[str, Any]) -> None:
    if changes.get("lam") and state.settings().firth:  # Results cannot have both
        changes = {**changes, "firth": False}
    words = {
        "degree": tr("degree {}"),
        "standardise": tr("standardising"),
        "lam": "λ = {:g}",
        "firth": tr("no Firth's correction"),
        "start": tr("a start at zero"),
        "alpha": "α = {:g}",
        "steps": tr("{:,} steps"),
    }
    listed = tr(", ").join(words[name].format(value) for name, value in changes.items())
    controls.button(tr("Use {changes}", changes=listed), changes, "cure", type="primary")
