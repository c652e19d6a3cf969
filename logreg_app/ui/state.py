"""The visitor's Workspace, kept for the session."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import streamlit as st

from logreg_app.settings.schema import Settings
from logreg_app.settings.workspace import Workspace
from logreg_app.text import Message


def workspace() -> Workspace:
    return st.session_state.get("workspace") or Workspace()


def keep(new: Workspace) -> None:
    st.session_state["workspace"] = new


def settings() -> Settings:
    return workspace().settings


def update(**changes: Any) -> None:
    """Change settings. Call it from a callback, or follow it with `st.rerun()`."""
    keep(workspace().changed(**changes))


def restate(same: Settings) -> None:
    """Put the settings in other words. Unlike a change, that outdates nothing."""
    keep(replace(workspace(), settings=same))


def start_experiment(name: str, changes: Mapping[str, Any]) -> None:
    keep(workspace().in_experiment(name, changes))


def leave_experiment() -> None:
    """Back to the data set that was in use, as it was."""
    keep(workspace().after_experiment())


def notify(message: Message) -> None:
    """Show a warning at the top of the page, until the visitor's next action."""
    st.session_state.setdefault("notices", []).append(message)


def take_notices() -> list[Message]:
    return st.session_state.pop("notices", [])
