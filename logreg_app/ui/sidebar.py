"""What every page shares: the data set, the model in force, the link and the language."""

import streamlit as st

from logreg_app.datasets.synthetic import SHAPES
from logreg_app.settings import selection
from logreg_app.settings.schema import defaults
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.text import LANGUAGES, code_span, language, tr
from logreg_app.ui import controls, share, state
from logreg_app.ui.files import upload


def draw() -> None:
    settings = state.settings()
    titles = selection.titles()
    controls.choice("data", tr("Data set"), titles, settings.data, lambda d: state.update(data=d))
    if settings.experiment:
        label, about = tr("Leave the experiment"), tr("Your own data set and settings come back.")
        st.button(
            label, "leave-experiment", about, state.leave_experiment, icon=":material/science:"
        )
    if settings.data in SHAPES:
        _shape_controls()
    elif file := _file_caption():
        st.caption(file)
    with st.container(horizontal=True, vertical_alignment="center"):
        share.button()
        st.segmented_control(
            tr("Language"),
            list(LANGUAGES),
            default=language.get(),
            required=True,
            format_func=LANGUAGES.__getitem__,
            label_visibility="collapsed",
            **controls.bind("language", language.get(), lambda code: state.update(language=code)),
        )
    if parts := _model_in_force():
        st.caption(tr("Model: {parts}", parts=" · ".join(parts)))
        plain = defaults("degree", "interactions", "logs", "curves", "lam", "firth")
        controls.button(tr("Back to the plain model"), plain, "plain", icon=":material/undo:")


def contents() -> object:
    """All that the sidebar and its menu depend on. While it stays equal, they need no redrawing."""
    s = state.settings()
    source = s.data, s.experiment, s.size, s.noise, s.balance, s.seed, _file_caption()
    return source, _model_in_force(), s.done, language.get(), share.is_open() and s


def _file_caption() -> str | None:
    if state.settings().data == UPLOAD and (file := upload.loaded()):
        return tr("{file}: {rows:,} rows", file=code_span(file.name), rows=file.table.rows)
    return None


def _shape_controls() -> None:
    if panel := controls.folded(tr("Size, noise and balance"), "shape"):
        with panel:
            controls.slider("size", tr("Rows"), step=10)
            controls.slider("noise", tr("Noise"), step=0.05)
            controls.slider("balance", tr("Share of positive rows"), step=0.05)
            controls.number("seed", tr("Seed"), help=tr("Another seed draws another sample."))


def _model_in_force() -> list[str]:
    """Terms and penalty are set on one page and act on all, so every page shows them."""
    s = state.settings()
    parts = [tr("degree {degree}", degree=s.degree)] if s.degree > 1 else []
    if added := len(s.interactions) + len(s.logs) + len(s.curves):
        parts.append(tr("added terms: {count}", count=added))
    if s.lam:
        parts.append(f"λ = {s.lam:g} ({s.penalty.upper()})")
    if s.firth:
        parts.append(tr("Firth's correction"))
    return parts
