"""Results that one visitor's session keeps, so that work is not repeated.

Nothing here is shared between visitors, and each slot holds a fixed number of results.
"""

from collections.abc import Callable, Hashable
from threading import RLock
from time import perf_counter
from typing import Any, TypeVar

import streamlit as st

from logreg_app.text import tr

T = TypeVar("T")


def remember(
    slot: str, key: Hashable, compute: Callable[[], T], *, keep: int = 1, slow: bool = False
) -> T:
    """`compute()`, unless the slot has the result for `key`, which must name all it depends on.

    `slow` work shows a spinner once it has taken half a second.
    """
    slots: dict[str, tuple[Any, dict[Hashable, Any]]] = st.session_state.setdefault("memory", {})
    lock, results = slots.setdefault(slot, (RLock(), {}))

    def find() -> T:
        # A rerun starts while the last one is still working: it waits for that result.
        with lock:
            if key not in results:
                while len(results) >= keep:
                    del results[next(iter(results))]
                results[key] = compute()
            return results[key]

    if slow and key not in results:
        with st.spinner(tr("Working…"), show_time=True):
            return find()
    return find()


def remember_with_progress(
    slot: str,
    key: Hashable,
    text: str,
    compute: Callable[[Callable[[float], None]], T],
    *,
    keep: int = 1,
) -> T:
    """Like `remember`, with a bar that `compute` moves by calling its argument with a fraction."""
    place = st.empty()

    def report(fraction: float) -> None:
        if perf_counter() - started > 0.5:
            place.progress(min(fraction, 1.0), text)

    started = perf_counter()
    try:
        return remember(slot, key, lambda: compute(report), keep=keep, slow=True)
    finally:
        if perf_counter() - started > 0.5:
            place.empty()


def callback(key: str, call: Callable[[], None]) -> Callable[[], None]:
    """A stand-in for a widget's callback. Streamlit never drops those, nor the data they use."""
    st.session_state.setdefault("callbacks", {})[key] = call
    return lambda: st.session_state.get("callbacks", {}).get(key, lambda: None)()


def forget() -> None:
    st.session_state.pop("memory", None)
    st.session_state.pop("callbacks", None)
