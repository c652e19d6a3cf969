"""Which exercises are done. The list is a setting, so the address bar keeps it over a reload."""

from logreg_app.lessons import exercises
from logreg_app.ui import state


def is_done(name: str) -> bool:
    return name in state.settings().done


def mark_done(name: str) -> None:
    if not is_done(name):
        state.update(done=(*state.settings().done, name))


def count(page: str) -> tuple[int, int]:
    """How many of a lesson's exercises are done, and how many it has."""
    names = exercises.names(page)
    return len(set(names) & set(state.settings().done)), len(names)


def ticked(title: str, name: str) -> str:
    return f"{title} :green[✓]" if is_done(name) else title
