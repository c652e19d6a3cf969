"""What every lesson page starts from, and the notes that say what its pictures leave out."""

from collections.abc import Hashable

import numpy as np
import streamlit as st

from logreg import Status
from logreg.checks import Array
from logreg.scaling import Scaling
from logreg_app.lessons.descent import cost_surface
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.training import DESCENT_ROWS, Score, Training, merged
from logreg_app.text import Message, code_span, tr
from logreg_app.text.notation import theta_name
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.cache import remember


class LessonContext:
    def __init__(self) -> None:
        analysis = pipeline.analysis(allow_firth=False)
        design, design_key = analysis.design, pipeline.design_key()
        self.settings = state.settings()
        self.slow = pipeline.is_large()
        self.key: Hashable = design_key, analysis.choices
        spread = remember(
            "spread", design_key, lambda: Scaling.learn(design.X, design.weights), slow=self.slow
        )
        self.training = remember("lesson", self.key, lambda: Training(analysis, spread))
        drawn = self.settings.drawn
        self.projection = remember("view", (design_key, drawn), lambda: Projection(design, drawn))
        self.design = design
        self.theta = self.training.theta(self.settings, self.projection)
        self.axes = self.training.axes(self.settings, self.projection)

    def hold_theta(self, *others: int) -> None:
        """Write down the θ that is shown, before a change to what it was guessed from."""
        settings = state.settings()
        if settings.theta_from == "guess":
            held = ((entry, self.theta[entry]) for entry in (0, *self.projection.entries, *others))
            state.update(theta=merged(merged((), held), settings.theta))

    def score(self, theta: Array) -> Score:
        threshold = self.settings.threshold
        key = self.key, theta.tobytes(), threshold
        return remember("score", key, lambda: self.training.score(theta, threshold), slow=self.slow)

    def surface(self, held: Array, inside: Array, *, scaled: bool) -> cost_surface.CostSurface:
        """J over the two chosen entries of θ, in a window that holds `inside`."""
        spans = cost_surface.spans_around(self.training, inside, self.axes, scaled=scaled)
        return remember(
            f"terrain {scaled}",
            (self.key, self.axes, spans, np.delete(held, self.axes).tobytes()),
            lambda: cost_surface.of_training(self.training, held, self.axes, spans, scaled=scaled),
            slow=self.slow,
            share=True,
        )

    def entry_label(self, entry: int) -> str:
        """Markdown that names an entry of θ and its term."""
        term = code_span(self.design.recipe.terms[entry - 1]) if entry else tr("intercept")
        return f"{theta_name(entry)} · {term}"

    def entry_titles(self) -> dict[int, str]:
        terms = (tr("intercept"), *self.design.recipe.terms)
        return {entry: f"{theta_name(entry)} · {term}" for entry, term in enumerate(terms)}

    def explain_rows(self) -> None:
        if self.design.weights is not None:
            st.caption(
                tr("Each row counts once for each of its cases. More cases make a larger mark.")
            )
        if len(self.projection.shown) < len(self.design.y):
            st.caption(
                tr(
                    "The chart shows a sample of {shown:,} of the {rows:,} rows. The fit uses all.",
                    shown=len(self.projection.shown),
                    rows=len(self.design.y),
                )
            )

    def explain_view(self) -> None:
        """Say which rows are drawn and where the other inputs are held, and offer other axes."""
        self.explain_rows()
        projection, names = self.projection, self.design.recipe.input_names
        if len(names) <= 2:
            return
        first, second = projection.drawn
        with st.container(horizontal=True):
            titles = dict(enumerate(names))
            controls.pair("drawn", (first, second), (tr("Across"), tr("Up")), titles, self._draw)
        held = [
            Message("{name} = {value:.4g}", name=name, value=projection.held[index])
            for index, name in enumerate(names)
            if index not in projection.drawn
        ]
        st.caption(
            Message(
                "The boundary is a slice with the other features held at their means: {held}. "
                "A row has values of its own, so it can look misplaced.",
                held=held,
            ).markdown()
        )

    def _draw(self, drawn: tuple[int, ...]) -> None:
        self.hold_theta(*map(self.projection.entry, drawn))
        state.update(drawn=drawn)

    def explain_sample(self) -> None:
        if self.training.is_sampled:
            st.caption(
                tr(
                    "This picture is computed on a sample of {shown:,} of the {rows:,} rows. "
                    "The fit on the other pages uses all.",
                    shown=DESCENT_ROWS,
                    rows=len(self.design.y),
                )
            )

    def choose_axes(self) -> None:
        labels = tr("Map across"), tr("Map up")
        titles = self.entry_titles()
        controls.pair("axes", self.axes, labels, titles, lambda axes: state.update(axes=axes))

    def explain_fit(self, *, offer_penalty: bool = True) -> None:
        """Say so when there is no best θ, and offer the cure."""
        with st.container(key="fit-note"):
            if self.training.has_minimum:
                return
            st.info(no_minimum_message(self.training).markdown(), icon=":material/all_inclusive:")
            if offer_penalty:
                controls.button(tr("Add a penalty, λ = 1"), {"lam": 1.0}, "add-penalty")


def no_minimum_message(training: Training) -> Message:
    if training.best.status == Status.separated:
        return Message(
            "**These classes are separable**: a boundary has every row on its own side. Making θ "
            "larger always lowers J, so J has no minimum. The θ called best here is only one "
            "that separates them."
        )
    if training.best.status == Status.quasi_separated:
        return Message(
            "**Some rows can be separated perfectly**, so J has no minimum: it keeps falling as "
            "the coefficients of {terms} grow. The θ called best here stops part of the way.",
            terms=training.analysis.unbounded_terms,
        )
    return Message("The search for the minimum of J was stopped by rounding error.")
