"""Every column in a row of its own, which shows what it holds and sets what is done with it."""

import math
from collections.abc import Callable
from pathlib import Path

import streamlit as st

from logreg_app.design.account.column_summary import Summary, summarise
from logreg_app.design.choices import COUNTING
from logreg_app.design.features import CategoryFeature
from logreg_app.limits import MAX_TERMS
from logreg_app.reader.column import brief
from logreg_app.reader.table import Column
from logreg_app.settings import roles
from logreg_app.text import code_span, tr
from logreg_app.ui import controls, state
from logreg_app.ui.cache import remember
from logreg_app.ui.data import value_reading
from logreg_app.ui.data.choosers import short_titles
from logreg_app.ui.data.overview import Overview, reading_key

STYLE = Path(__file__).with_suffix(".css")
PER_PAGE = 15
CONTROL_WIDTH = 155


def draw(view: Overview) -> None:
    st.subheader(tr("Every column"), anchor=False)
    names = view.table.names
    shown = names if len(names) <= PER_PAGE else _page(view)
    key = reading_key(), view.choices.values, shown
    summaries = remember("summaries", key, lambda: [summarise(view.table, n) for n in shown])
    st.html(STYLE)
    with st.container(gap=None):
        for name, summary in zip(shown, summaries, strict=True):
            _row(view, view.table.columns[name], names.index(name), summary)


def _page(view: Overview) -> tuple[str, ...]:
    """The names that fit the search, a page at a time."""
    with st.container(horizontal=True, vertical_alignment="bottom"):
        wanted = st.text_input(tr("Find a column"), key="find-column", type="search", width=260)
        found = tuple(name for name in view.table.names if wanted.casefold() in name.casefold())
        usual = [name for name in found if name in view.reviews and view.reviews[name].usable]
        more = tuple(dict.fromkeys([*view.features, *usual]))
        fewer = tuple(name for name in view.features if wanted.casefold() not in name.casefold())
        label = tr("Use these {count:,}", count=len(usual))
        controls.button(label, {"features": more}, "use-found", disabled=len(more) > MAX_TERMS)
        controls.button(tr("Leave them out"), {"features": fewer}, "drop-found")
    if not found:
        st.caption(tr("No column has that in its name."))
    pages = math.ceil(len(found) / PER_PAGE)
    page = st.pagination(pages, key=f"column-page-{pages}") if pages > 1 else 1
    return found[(page - 1) * PER_PAGE : page * PER_PAGE]


def _row(view: Overview, column: Column, place: int, summary: Summary) -> None:
    role = roles.role_of(column, view.target, view.features, view.choices)

    def store(new: str) -> None:
        state.update(**roles.with_role(state.settings(), column, role, new, view.features))

    with st.container(horizontal=True, vertical_alignment="center", key=f"column-row-{place}"):
        st.text(brief(column.name), width=170)
        st.markdown(_description(view, column, role, summary), width="stretch")
        with st.container(horizontal=True, vertical_alignment="center", width="content"):
            if role == roles.CATEGORY:
                _reference(view, column, place)
            elif role == roles.NUMBER and summary.may_be_categories:
                changes = roles.with_role(
                    state.settings(), column, role, roles.CATEGORY, view.features
                )
                controls.button(tr("Treat as categories"), changes, f"categories-{place}")
            titles = _role_titles(view, column, role, summary)
            label = tr("Role of {column}", column=code_span(brief(column.name)))
            _compact(f"role-{place}", label, titles, role, store)
            value_reading.control(column, place)


def _description(view: Overview, column: Column, role: str, summary: Summary) -> str:
    lines = [note.markdown() for note in (summary.holds, *summary.notes)]
    review = view.reviews.get(column.name)
    if role == roles.LEFT_OUT and review and review.reason:
        lines[0] += f" · {review.reason.markdown()}"
    return "  \n".join(lines)


def _role_titles(view: Overview, column: Column, role: str, summary: Summary) -> dict[str, str]:
    titles = {
        roles.OUTCOME: tr("Outcome"),
        roles.NUMBER: tr("Number"),
        roles.CATEGORY: tr("Category"),
        "count": tr("Count of cases"),
        "trials": tr("Trials"),
        "non_events": tr("Non-events"),
        roles.LEFT_OUT: tr("Left out"),
    }
    if role == roles.OUTCOME:  # it gives way when another column becomes the outcome
        return {role: titles[role]}
    review = view.reviews.get(column.name)
    possible = dict.fromkeys(COUNTING, column.is_number) | {
        roles.NUMBER: summary.has_numbers,
        roles.CATEGORY: review is None or review.usable,
    }
    return {key: title for key, title in titles.items() if possible.get(key, True) or key == role}


def _reference(view: Overview, column: Column, place: int) -> None:
    def store(label: str) -> None:
        references = dict(state.settings().references) | {column.name: label}
        state.update(references=tuple(sorted(references.items())))

    for feature in view.design.recipe.features if view.design else ():
        if feature.name == column.name and isinstance(feature, CategoryFeature):
            levels = set(feature.levels)
            titles = short_titles([label for label in column.labels if label in levels])
            titles = {level: tr("Reference: {level}", level=t) for level, t in titles.items()}
            label = tr("Reference level of {column}", column=code_span(brief(column.name)))
            if feature.levels[0] in titles:
                _compact(f"reference-{place}", label, titles, feature.levels[0], store, 190)


def _compact(
    key: str,
    label: str,
    titles: dict[str, str],
    shown: str,
    store: Callable[[str], None],
    width: int = CONTROL_WIDTH,
) -> None:
    st.selectbox(
        label,
        titles,
        list(titles).index(shown),
        titles.__getitem__,
        label_visibility="collapsed",
        width=width,
        **controls.bind(key, shown, store, titles),
    )
