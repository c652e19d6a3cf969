"""Regularization: curved boundaries, and the penalty that keeps them honest."""

from dataclasses import replace

import numpy as np
import streamlit as st

from logreg.checks import Array
from logreg.solver.lambda_path import fit_path
from logreg_app.analysis.cross_validation import HeldOutPath, held_out_path
from logreg_app.charts.lessons import boundary, penalty
from logreg_app.errors import DataError
from logreg_app.lessons import overfitting
from logreg_app.lessons.overfitting import FitVerdict
from logreg_app.settings.schema import LAMBDAS
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.ui import controls, pipeline, state
from logreg_app.ui.cache import remember, remember_with_progress
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons import frame
from logreg_app.ui.lessons.context import LessonContext


def draw() -> None:
    frame.begin("regularization")
    titles = {"boundary": tr("Boundary and held-out cost"), "paths": tr("Coefficient paths")}
    tab, container = controls.tabs("regularization_tab", titles)
    with container:
        knobs()  # before the Scene, so that a degree that is too high can be lowered again
        (curved_boundary if tab == "boundary" else paths)(LessonContext())
    frame.end("regularization")


def knobs() -> None:
    degree, lam, kind, scaling = st.columns([3, 4, 2.8, 2.4], vertical_alignment="center")
    with degree:
        controls.slider("degree", tr("Polynomial degree"))
    with lam:
        controls.lam()
    with kind:
        controls.penalty()
    with scaling:
        controls.standardise()


def curved_boundary(context: LessonContext) -> None:
    best, lam = context.training.best.theta, context.settings.lam
    picture, curve = st.columns(2, gap="large")
    with picture:
        show(
            boundary.hypothesis(context.projection, best, context.settings.threshold, height=350),
            "curved",
        )
        context.show_score(context.score(best))
    context.explain_fit(offer_penalty=False)  # the λ slider and the verdict offer a better one
    with st.container():
        context.explain_view()
    units = "standardised" if context.settings.standardise else "raw"
    st.markdown(passage("regularization", "held_out") + "\n\n" + passage("regularization", units))
    with curve:
        try:
            path = held_out(context)
        except DataError as error:
            st.info(error.message.markdown())
            return
        show(penalty.validation(path, lam, 350), "held-out")
        verdict(context, path)


def held_out(context: LessonContext) -> HeldOutPath:
    s, lams = context.settings, tuple(sorted({*LAMBDAS, context.settings.lam}))
    choices = replace(context.training.choices, lam=0.0)
    return remember_with_progress(
        "held out",
        (pipeline.table_key(), choices, lams, s.folds, s.fold_seed),
        tr("Testing each λ on held-out rows"),
        lambda report: held_out_path(
            context.design.table, choices, lams, s.folds, s.fold_seed, report
        ),
        keep=16,
    )


def verdict(context: LessonContext, path: HeldOutPath) -> None:
    s, degree, higher = context.settings, overfitting.higher_degree(context.design), None
    if degree:
        key = pipeline.design_key(), s.folds, s.fold_seed
        higher = remember(
            "probe",
            key,
            lambda: overfitting.probe(context.design, degree, s.folds, s.fold_seed),
            keep=8,
        )
    judged, best = overfitting.judge(path, s.lam, higher), float(path.lams[path.best])
    numbers = {"now": path.held_out[path.lams.tolist().index(s.lam)], "lam": best}
    numbers["least"] = path.held_out[path.best]
    if judged == FitVerdict.balanced:
        st.success(
            tr(
                "**A fair fit.** The held-out cost is {now:.3f}. The least is {least:.3f}, "
                "at λ = {lam:g}.",
                **numbers,
            )
        )
    elif judged == FitVerdict.degree_too_low and higher:
        st.warning(
            tr(
                "**Underfitting.** The boundary cannot bend enough: degree {degree} cuts the "
                "held-out cost from {now:.3f} to {better:.3f}.",
                degree=degree,
                now=numbers["now"],
                better=higher.held_out[higher.best],
            )
        )
        changes = {"degree": degree, "lam": float(higher.lams[higher.best])}
        changes |= state.defaults("penalty", "standardise")
        label = tr("Use degree {degree} and λ = {lam:g}", degree=degree, lam=changes["lam"])
        controls.button(label, changes, "cure", type="primary")
    else:
        overfit = tr(
            "**Overfitting.** The model has learned the noise of its training rows. The held-out "
            "cost is {now:.3f}, against {least:.3f} at λ = {lam:g}.",
            **numbers,
        )
        underfit = tr(
            "**Underfitting.** The penalty holds θ too close to zero. The held-out cost is "
            "{now:.3f}, against {least:.3f} at λ = {lam:g}.",
            **numbers,
        )
        st.warning(overfit if judged == FitVerdict.overfit else underfit)
        controls.button(tr("Use λ = {lam:g}", lam=best), {"lam": best}, "cure", type="primary")
    for note in path.notes:
        st.caption(note.markdown())


def paths(context: LessonContext) -> None:
    design, s, lams = context.design, context.settings, LAMBDAS[1:]

    def weights(kind: str) -> Array:
        fits = fit_path(design.X, design.y, lams, kind, s.standardise)
        return context.training.scaling.to_scaled([fit.theta for fit in fits])[:, 1:]

    key = pipeline.design_key(), s.standardise
    both = remember("paths", key, lambda: {k: weights(k) for k in ("l2", "l1")}, keep=8, slow=True)
    terms = design.recipe.terms
    show(penalty.coefficients(lams, both, terms, s.lam), "paths")
    zeros = int(np.sum(context.training.best.theta[1:] == 0))
    st.metric(tr("Coefficients that are exactly zero"), f"{zeros} / {len(terms)}")
    if len(terms) > penalty.PATHS_DRAWN:
        st.caption(tr("The {count} largest coefficients are drawn.", count=penalty.PATHS_DRAWN))
    units = "standardised" if s.standardise else "raw"
    st.markdown(passage("regularization", "paths") + "\n\n" + passage("regularization", units))
