"""Regularization: curved boundaries, and the penalty that keeps them honest."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg.features import polynomial_count
from logreg.scaling import Scaling
from logreg.solver.lambda_path import fit_path
from logreg_app.analysis.cross_validation import HeldOutPath, held_out_path
from logreg_app.analysis.result import fit_design
from logreg_app.charts.lessons import boundary, penalty
from logreg_app.charts.panels import Panel
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import Design, prepare
from logreg_app.errors import DataError
from logreg_app.lessons import overfitting
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.training import Score, Training
from logreg_app.settings.schema import LAMBDAS, Settings
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.cache import remember, remember_with_progress
from logreg_app.ui.chart.component import show
from logreg_app.ui.chart.live import Live, following, lagging
from logreg_app.ui.lessons.shared import frame, score
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.lessons.verdicts import fit as verdict
from logreg_app.ui.work import estimate
from logreg_app.ui.work.panel import Preview, section

PENALTIES = ("l2", "l1")
TAUGHT = ("bending", "held_out", "penalty")


def draw() -> None:
    titles = {"boundary": tr("Boundary and held-out cost"), "paths": tr("Each weight against λ")}
    frame.lesson("regularization", titles, draw_tab)


@following()
def draw_tab(tab: str) -> None:
    knobs()  # before the context, so that a degree that is too high can be lowered again
    with section():
        (curved_boundary if tab == "boundary" else weight_paths)(LessonContext())


def knobs() -> None:
    with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
        controls.slider("degree", tr("Polynomial degree"))
        controls.lam()
        controls.penalty()
        controls.standardise()


def refitted(context: LessonContext, s: Settings) -> tuple[Training, Projection]:
    """The lesson under another λ or another degree."""
    if s.degree == context.settings.degree:
        return context.training.refitted(s.lam, standardise=s.standardise), context.projection
    choices = replace(context.training.choices, degree=s.degree)
    design = prepare(context.design.table, choices)
    spread = Scaling.learn(design.X, design.weights)
    return Training(fit_design(design, choices), spread), Projection(design, s.drawn)


def refitting_seconds(context: LessonContext, s: Settings) -> float:
    rows, inputs = context.design.inputs.shape
    terms = max(polynomial_count(inputs, s.degree), context.design.X.shape[1])
    l1 = bool(s.lam) and s.penalty == "l1"
    return estimate.fitting(rows, terms, 3, l1=l1, lam=s.lam, degree=s.degree)


def curved_boundary(context: LessonContext) -> None:
    best, lam = context.training.best.theta, context.settings.lam
    threshold = context.settings.threshold

    def fitted(projection: Projection, theta: Array, scored: Score) -> Panel:
        chart = boundary.hypothesis(projection, theta, threshold, height=350)
        return Panel([chart], score.words(scored))

    def refit(s: Settings) -> Panel:
        training, projection = refitted(context, s)
        theta = training.best.theta
        return fitted(projection, theta, training.score(theta, threshold))

    def at(s: Settings) -> Panel:
        choices = replace(context.training.choices, lam=s.lam, degree=s.degree)
        key = pipeline.table_key(), choices, s.drawn, threshold
        return remember("refit", key, partial(refit, s), share=True)

    now = fitted(context.projection, best, context.score(best))
    panel = Live(
        "curved", at, ["lam", "degree"], seconds=partial(refitting_seconds, context), now=now
    )
    picture, curve = st.columns(2, gap="large")
    with picture:
        panel.chart()
        score.metrics(panel)
        st.caption(passage("regularization", "pictures"))
    context.explain_fit(offer_penalty=False)  # the λ slider and the verdict offer a better one
    with st.container():
        context.explain_view()
    units = "standardised" if context.settings.standardise else "raw"
    st.markdown("\n\n".join(passage("regularization", name) for name in (*TAUGHT, units)))
    with curve, section():
        paths = partial(held_out, context.design)
        guessing = overfitting.guessing_cost(context.design)
        try:
            with Preview(curve, partial(curve_so_far, lam, guessing)):
                path = paths(context.training.choices, overfitting.lambdas(lam))
        except DataError as error:
            st.info(error.message.markdown())
            return
        costs = partial(penalty.validation, path, guessing=guessing, height=350)
        Live("held-out", lambda s: Panel([costs(s.lam)]), ["lam"]).chart()
        judgement = overfitting.judge(context.design, context.training.choices, paths)
        with lagging("verdict"):
            verdict.draw(judgement, guessing)
            for note in path.notes:
                st.caption(note.markdown())


def curve_so_far(lam: float, guessing: float, path: HeldOutPath) -> None:
    show(penalty.validation(path, lam, guessing, 350), f"held-out-{path.folds}")
    st.caption(tr("Folds tested so far: {count}. The curve can still change.", count=path.folds))


def held_out(design: Design, choices: Choices, lams: Sequence[float]) -> HeldOutPath:
    s, table, choices = state.settings(), pipeline.table(), replace(choices, lam=0.0)
    return remember_with_progress(
        "held out",
        (pipeline.table_key(), choices, tuple(lams), s.folds, s.fold_seed),
        tr("Testing each λ on held-out rows"),
        lambda report: held_out_path(table, choices, lams, s.folds, s.fold_seed, report),
        keep=32,
        share=True,
        seconds=pipeline.fitting_seconds(
            design, replace(choices, lam=LAMBDAS[1]), s.folds * len(lams)
        ),
    )


def weight_paths(context: LessonContext) -> None:
    design, s, lams = context.design, context.settings, LAMBDAS[1:]

    def weights(kind: str) -> Array:
        fits = fit_path(design.X, design.y, lams, kind, s.standardise, design.weights)
        return context.training.scaling.to_scaled([fit.theta for fit in fits])[:, 1:]

    key = pipeline.design_key(), s.standardise
    models = [replace(context.training.choices, lam=LAMBDAS[1], penalty=kind) for kind in PENALTIES]
    seconds = sum(pipeline.fitting_seconds(design, model, len(lams)) for model in models)
    both = remember(
        "paths",
        key,
        lambda: {k: weights(k) for k in PENALTIES},
        keep=8,
        seconds=seconds,
        share=True,
    )
    terms = design.recipe.terms
    Live("paths", lambda s: Panel(penalty.coefficients(lams, both, terms, s.lam)), ["lam"]).chart()

    def zeros(s: Settings) -> Panel:
        theta = refitted(context, s)[0].best.theta
        return Panel([], f"{np.sum(theta[1:] == 0)} / {len(theta) - 1}")

    count = Live("zeros", zeros, ["lam", "degree"], seconds=partial(refitting_seconds, context))
    count.place().metric(tr("Weights that are exactly zero"), count.now.words)
    if len(terms) > penalty.PATHS_DRAWN:
        st.caption(tr("The {count} largest weights are drawn.", count=penalty.PATHS_DRAWN))
    units = "standardised" if s.standardise else "raw"
    st.markdown(passage("regularization", "paths") + "\n\n" + passage("regularization", units))
