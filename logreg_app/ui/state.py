"""The visitor's Settings, kept for the session."""

from collections.abc import Iterable
from typing import Any

import streamlit as st

from logreg_app.settings.schema import DEFAULTS, OF_DATA, Settings
from logreg_app.text import Message


def settings() -> Settings:
    return st.session_state.get("settings", DEFAULTS)


def update(**changes: Any) -> None:
    """Change settings. Call it from a callback, or follow it with `st.rerun()`."""
    old = settings()
    if changes.get("data", old.data) != old.data:
        # Each data set keeps its own edits and choices for when the visitor comes back to it.
        put_away(old, [name for name in OF_DATA if name != "firth"])
        changes = st.session_state["put away"].pop(changes["data"], {}) | changes
    st.session_state["settings"] = old.changed(**changes)


def put_away(old: Settings, names: Iterable[str]) -> None:
    """Keep these settings for the next time that their data set is chosen."""
    kept = st.session_state.setdefault("put away", {}).setdefault(old.data, {})
    kept.update({name: getattr(old, name) for name in names})


def defaults(*names: str) -> dict[str, Any]:
    """Changes that put these settings back."""
    return {name: getattr(DEFAULTS, name) for name in names}


def notify(message: Message) -> None:
    """Show a warning at the top of the page, until the visitor's next action."""
    st.session_state.setdefault("notices", []).append(message)


def take_notices() -> list[Message]:
    return st.session_state.pop("notices", [])
