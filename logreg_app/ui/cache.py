"""Results that one visitor's session keeps, so that work is not repeated.

Each slot holds a fixed number of results. Each is computed as a job (see `work`): it can be
cancelled, and may raise `panel.Paused`. Nothing that comes from a visitor's file is shared.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from logreg_app.settings.sections.source import UPLOAD
from logreg_app.text import language
from logreg_app.ui import state
from logreg_app.ui.host import shared
from logreg_app.ui.work.jobs import Job
from logreg_app.ui.work.panel import Status

T = TypeVar("T")


def remember(
    slot: str,
    key: Hashable,
    compute: Callable[[], T],
    *,
    keep: int = 1,
    slow: bool = False,
    seconds: float = 0.0,
    share: bool = False,
) -> T:
    """`compute()`, unless the slot has the result for `key`, which must name all it depends on.

    `slow` work shows its progress panel even if it reaches no checkpoint. Work that is expected
    to take many `seconds` (see `work.estimate`) waits for the visitor's button. `share` offers a
    small result of the data set in use to other visitors, if that set is a built-in one.
    """
    work = partial(_shared, slot, key, compute) if share else compute
    return _job(slot, key, keep, seconds).result(work, slow=slow)


def remember_with_progress(
    slot: str,
    key: Hashable,
    text: str,
    compute: Callable[[Callable[..., None]], T],
    *,
    keep: int = 1,
    seconds: float = 0.0,
    share: bool = False,
) -> T:
    """Like `remember`, with a bar that `compute` moves by calling its argument, `Status.report`."""
    status = _job(slot, key, keep, seconds).status
    status.text = text
    return remember(slot, key, partial(compute, status.report), slow=True, share=share)


def _shared(slot: str, key: Hashable, compute: Callable[[], T]) -> T:
    if state.settings().data == UPLOAD:
        return compute()
    return shared.result((slot, key, language.get()), compute)


def _job(slot: str, key: Hashable, keep: int, seconds: float) -> Job[Any]:
    jobs = st.session_state.setdefault("memory", {}).setdefault(slot, {})
    if (job := jobs.get(key)) is None:
        while len(jobs) >= keep:
            del jobs[next(iter(jobs))]
        job = jobs[key] = Job(Status(slot, seconds))
    return job


def callback(key: str, call: Callable[[], None]) -> Callable[[], None]:
    """A stand-in for a widget's callback. Streamlit never drops those, nor the data they use."""
    st.session_state.setdefault("callbacks", {})[key] = call
    return lambda: st.session_state.get("callbacks", {}).get(key, lambda: None)()


def forget() -> None:
    st.session_state.pop("memory", None)
    st.session_state.pop("callbacks", None)
