"""The data set that every page shows, at each stage: table, choices, design, fit.

Each raises DataError when its stage cannot be reached, and the shell shows the message.
"""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import streamlit as st

from logreg_app.analysis.result import Analysis, fit_design
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import Design, prepare
from logreg_app.reader.table import Table
from logreg_app.scoring.model import Model
from logreg_app.settings import names, selection
from logreg_app.settings.schema import COLUMN_CHOICES
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.settings.version_1 import migration
from logreg_app.text import Message, language
from logreg_app.ui import state
from logreg_app.ui.cache import remember
from logreg_app.ui.files import upload
from logreg_app.ui.work import estimate

LARGE_CELLS = 20_000


def table() -> Table:
    """The table, with the settings put into its words."""
    found = _table()
    if st.session_state.get("named for") != _naming_key():
        _name_columns(found)
        st.session_state["named for"] = _naming_key()
    return found


def _naming_key() -> Hashable:
    settings = state.settings()
    return table_key(), settings.by_position, *(getattr(settings, name) for name in names.NAMING)


def _name_columns(table: Table) -> None:
    settings, misfits = names.named(state.settings(), table, selection.aliases(state.settings()))
    if settings.by_position is not None:
        settings, outside = migration.migrated(settings, table)
        misfits += outside
    if misfits:
        state.notify(Message("These settings do not fit this table: {names}.", names=misfits))
    state.restate(settings)


def _table() -> Table:
    settings = state.settings()
    if settings.data == UPLOAD:
        return upload.table()
    if settings.data in EXAMPLES:
        return EXAMPLES[settings.data].table()
    return remember("synthetic", table_key(), lambda: selection.synthetic_table(settings))


def table_key() -> Hashable:
    s = state.settings()
    if s.data == UPLOAD:
        return upload.table().digest, s.lines
    if s.data in EXAMPLES:
        return s.data
    return s.data, s.size, s.noise, s.balance, s.seed, s.edits, language.get()


def title() -> str:
    """The file's name, or the built-in set's."""
    data, file = state.settings().data, upload.loaded()
    return file.name if file and data == UPLOAD else selection.titles()[data]


def is_large() -> bool:
    """Whether work on this table can take long enough to need a spinner."""
    source = table()
    return source.rows * len(source.names) * state.settings().degree ** 2 > LARGE_CELLS


def choices() -> Choices:
    """What the visitor asked for. The design's own choices have every guess made."""
    source, s = table(), state.settings()
    key = table_key(), *(getattr(s, name) for name in COLUMN_CHOICES)
    columns = remember("choices", key, lambda: selection.choices_for(source, s), slow=is_large())
    return replace(
        columns,
        degree=s.degree,
        binary_powers=s.binary_powers,
        lam=s.lam,
        penalty=s.penalty,
        standardise=s.standardise,
        firth=s.firth,
    )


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
        fit = partial(fit_design, design(), chosen)
        seconds = fitting_seconds(design(), chosen, 3)
        fits[chosen] = remember("fit", (table_key(), chosen), fit, slow=is_large(), seconds=seconds)
    return fits[chosen]


def model() -> Model:
    fitted = analysis()
    return remember("model", analysis_key(), lambda: fitted.model, slow=is_large())


def fitting_seconds(design: Design, chosen: Choices, fits: float) -> float:
    """How long so many fits of this model may take."""
    return estimate.fitting(
        len(design.X),
        design.X.shape[1],
        fits * (4 if chosen.firth else 1),
        l1=bool(chosen.lam) and chosen.penalty == "l1",
        lam=chosen.lam or chosen.firth,
        degree=chosen.degree,
    )
