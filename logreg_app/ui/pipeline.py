"""The data set that every page shows, at each stage: table, choices, design, fit.

Each raises DataError when its stage cannot be reached, and the shell shows the message.
"""

from collections.abc import Hashable
from dataclasses import replace

import streamlit as st

from logreg_app.analysis.result import Analysis, fit_design
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import Design, prepare
from logreg_app.reader.table import Table
from logreg_app.settings import selection
from logreg_app.settings.schema import COLUMN_CHOICES, UPLOAD
from logreg_app.text import Message, language
from logreg_app.ui import state, upload
from logreg_app.ui.cache import remember

LARGE_CELLS = 20_000


def table() -> Table:
    settings = state.settings()
    if settings.data == UPLOAD:
        return upload.table()
    if settings.data in EXAMPLES:
        return EXAMPLES[settings.data].table()
    return remember("synthetic", table_key(), lambda: selection.synthetic_table(settings))


def table_key() -> Hashable:
    s = state.settings()
    if s.data == UPLOAD:
        return upload.table().digest
    if s.data in EXAMPLES:
        return s.data
    return s.data, s.size, s.noise, s.balance, s.seed, s.edits, language.get()


def is_large() -> bool:
    """Whether work on this table can take long enough to need a spinner."""
    source = table()
    return source.rows * len(source.names) * state.settings().degree ** 2 > LARGE_CELLS


def choices() -> Choices:
    """What is modelled, by name, with every guess made."""
    s = state.settings()
    key = table_key(), *(getattr(s, name) for name in COLUMN_CHOICES)
    columns = remember("choices", key, _column_choices, slow=is_large())
    return replace(
        columns,
        degree=s.degree,
        lam=s.lam,
        penalty=s.penalty,
        standardise=s.standardise,
        firth=s.firth,
    )


def drop_misfits() -> None:
    """Put back the settings that point outside the table, and say so."""
    while names := selection.misfits(table(), state.settings()):
        state.notify(Message("These settings do not fit this table: {names}.", names=names))
        st.session_state["settings"] = replace(state.settings(), **state.defaults(*names))


def _column_choices() -> Choices:
    drop_misfits()
    return selection.choices_for(table(), state.settings())


def design_key() -> Hashable:
    return table_key(), replace(choices(), lam=0.0, penalty="l2", standardise=True, firth=False)


def design() -> Design:
    return remember("design", design_key(), lambda: prepare(table(), choices()), slow=is_large())


def analysis_key() -> Hashable:
    return table_key(), choices()


def analysis(*, allow_firth: bool = True) -> Analysis:
    """The fit. The lessons teach the minimum of J, so they ask for it without Firth's."""
    chosen = choices() if allow_firth else replace(choices(), firth=False)
    # The fits of an earlier design go with it, or they would keep its matrices alive.
    fits = remember("fits", design_key(), dict[Choices, Analysis])
    if chosen not in fits:
        while len(fits) >= 4:
            del fits[next(iter(fits))]
        key = table_key(), chosen
        fits[chosen] = remember("fit", key, lambda: fit_design(design(), chosen), slow=is_large())
    return fits[chosen]
