"""More classes: one-vs-all beside softmax."""

from functools import partial

import numpy as np
import streamlit as st

from logreg import Status
from logreg.checks import Array
from logreg.model import log_odds
from logreg_app.charts.lessons import classes as charts
from logreg_app.errors import DataError
from logreg_app.lessons import classes
from logreg_app.lessons.classes import Classifiers
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.training import significant
from logreg_app.settings.schema import LAMBDAS
from logreg_app.text import Message, code_span, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import percent
from logreg_app.ui import controls, menu, pipeline, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import Touch, show
from logreg_app.ui.chart.live import following, lagging
from logreg_app.ui.files.upload import NoFile
from logreg_app.ui.lessons.shared import frame
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.work import estimate

SEPARABLE = (Status.separated, Status.quasi_separated)


def draw() -> None:
    frame.lesson("classes", {"compare": tr("One-vs-all and softmax")}, lambda _: compare())


@following()
def compare() -> None:
    s = state.settings()
    source = s.classes_data or ("own" if _has_several_classes() else "penguins")
    knobs(source)
    if source != "own":
        key = source, s.classes_noise
        projection = remember("class example", key, lambda: Projection(classes.example(*key)))
        both_methods(projection, key)
    elif classes.class_count(pipeline.design()) < 3:
        st.info(passage("classes", "two_classes"))
        menu.link_to("data")
    else:
        context = LessonContext()
        both_methods(context.projection, pipeline.design_key())
        context.explain_view()
    for column, name in zip(st.columns(2, gap="large"), ("one_vs_all", "softmax"), strict=True):
        column.markdown(passage("classes", name))


def _has_several_classes() -> bool:
    try:
        return classes.class_count(pipeline.design()) > 2
    except (DataError, NoFile):  # the examples need no file
        return False


def knobs(source: str) -> None:
    titles = {
        "penguins": tr("Penguin species"),
        "triangle": tr("Three clouds"),
        "row": tr("Three in a row"),
        "own": tr("Your data and target"),
    }
    data, lam, noise = st.columns(3, gap="medium", vertical_alignment="center")
    with data:
        label = tr("Classes to tell apart")
        controls.choice(
            "classes_data", label, titles, source, lambda name: state.update(classes_data=name)
        )
    with lam:
        controls.ladder("classes_lam", tr("Penalty λ"), LAMBDAS, help=passage("classes", "penalty"))
    if source in classes.CENTRES:
        with noise:
            controls.slider("classes_noise", tr("Spread of the clouds"), step=0.05)


def both_methods(projection: Projection, key: object) -> None:
    s, design = state.settings(), projection.design
    count = min(classes.class_count(design), classes.MOST_CLASSES)
    models = remember(
        "classes",
        (key, s.classes_lam),
        lambda: Classifiers.fitted(design, s.classes_lam),
        seconds=estimate.fitting(len(design.y), count * design.X.shape[1], 2),
    )
    spot = classes.spot_on(projection, s.spot)

    def clicked(event: Touch) -> None:
        state.update(spot=(significant(event["x"], 4), significant(event["y"], 4)))

    methods = zip(
        st.columns(2, gap="large"),
        (tr("One-vs-all"), "Softmax"),
        models.thetas,
        charts.pictures(models, projection, spot),
        strict=True,
    )
    for number, (column, name, thetas, picture) in enumerate(methods):
        with column:
            accuracy = percent(models.accuracy(thetas))
            heading = tr("**{method}** · accuracy {accuracy}", method=name, accuracy=accuracy)
            lagging(f"accuracy{number}").markdown(heading)
            show(picture, f"classes{number}", clicked)
    explain_fits(models)
    table, place = st.columns(2, gap="large")
    with table, lagging("probabilities"):
        probabilities(models, projection.terms_at(*spot))
    with place:
        st.caption(passage("classes", "regions" if projection.is_flat else "curves"))
        with st.container(horizontal=True):
            for side, name in enumerate(projection.names):
                step = significant(np.ptp(projection.spans[side]) / 50, 1)
                controls.real(
                    f"spot{side}", code_span(name), spot[side], partial(_move, spot, side), step
                )


def _move(spot: Array, side: int, value: float) -> None:
    moved = [float(spot[0]), float(spot[-1])]
    moved[side] = value
    state.update(spot=tuple(moved))


def probabilities(models: Classifiers, terms: Array) -> None:
    """The totals are those of the numbers as they are printed."""
    separate, together = models.listed(terms)
    winners = [log_odds(thetas.T, terms).argmax() for thetas in models.thetas]

    def cell(shown: Array, method: int, k: int) -> str:
        return f"**{shown[k]:.3f}**" if k == winners[method] else f"{shown[k]:.3f}"

    rows = [
        f"| {name} | {cell(separate, 0, k)} | {cell(together, 1, k)} |"
        for k, label in enumerate(models.labels)
        for name in [code_span(label).replace("|", r"\|")]
    ]
    total = f"| {tr('Total')} | {separate.sum():.3f} | {together.sum():.3f} |"
    st.markdown("\n".join([passage("classes", "table"), *rows, total]))


def explain_fits(models: Classifiers) -> None:
    """Say so when a model has no best θ, and offer the cure."""
    statuses = [each.status for each in models.one_vs_all]
    apart = [
        label for label, status in zip(models.labels, statuses, strict=True) if status in SEPARABLE
    ]
    causes = []
    if apart:
        cause = Message(
            "**One-vs-all has no minimum** for {labels}: a boundary can separate some or all of "
            "the rows perfectly.",
            labels=apart,
        )
        causes.append(cause.markdown())
    if models.softmax.status in SEPARABLE:
        causes.append(tr("**Softmax has no minimum**: larger weights can always lower its cost."))
    if Status.not_converged in (*statuses, models.softmax.status):
        causes.append(tr("Rounding error stopped a search before it reached the minimum."))
    with st.container(key="fit-note"):
        if causes:
            st.info(
                " ".join([*causes, passage("classes", "unsettled")]),
                icon=":material/all_inclusive:",
            )
            if not state.settings().classes_lam:
                controls.button(tr("Use {changes}", changes="λ = 1"), {"classes_lam": 1.0}, "cure")
