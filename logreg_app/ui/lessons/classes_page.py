"""More classes: one-vs-all beside softmax."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial

import numpy as np
import streamlit as st

from logreg import Status
from logreg.checks import Array
from logreg.model import log_odds
from logreg_app.charts.lessons import classes as charts
from logreg_app.charts.panels import Panel
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.lessons import classes
from logreg_app.lessons.classes import Classifiers
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.training import significant
from logreg_app.settings.schema import LAMBDAS, Settings
from logreg_app.text import Message, code_span, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import percent
from logreg_app.ui import controls, menu, pipeline, state
from logreg_app.ui.cache import remember
from logreg_app.ui.chart.component import Touch
from logreg_app.ui.chart.live import Live, following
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
        both_methods(partial(_example, source), ["classes_lam", "classes_noise"])
    elif classes.class_count(pipeline.design()) < 3:
        st.info(passage("classes", "two_classes"))
        menu.link_to("data")
    else:
        context = LessonContext()
        key = pipeline.design_key()
        both_methods(lambda _: (context.projection, key), ["classes_lam"])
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


def _example(source: str, s: Settings) -> tuple[Projection, Hashable]:
    key = source, s.classes_noise
    return remember("class example", key, lambda: Projection(classes.example(*key))), key


def _fitting_seconds(design: Design) -> float:
    count = min(classes.class_count(design), classes.MOST_CLASSES)
    return estimate.fitting(len(design.y), count * design.X.shape[1], 2)


def both_methods(
    data_at: Callable[[Settings], tuple[Projection, Hashable]], follows: list[str]
) -> None:
    """`data_at` gives the rows for any stop of the sliders, and a key that names them."""

    @lru_cache(1)
    def fitted(s: Settings) -> tuple[Classifiers, Projection, Array]:
        projection, key = data_at(s)
        fit = partial(Classifiers.fitted, projection.design, s.classes_lam)
        seconds = _fitting_seconds(projection.design)
        models = remember("classes", (key, s.classes_lam), fit, seconds=seconds)
        return models, projection, classes.spot_on(projection, s.spot)

    pictures = lru_cache(1)(lambda s: charts.pictures(*fitted(s)))

    def method(number: int, name: str, s: Settings) -> Panel:
        models = fitted(s)[0]
        accuracy = percent(models.accuracy(models.thetas[number]))
        heading = tr("**{method}** · accuracy {accuracy}", method=name, accuracy=accuracy)
        return Panel([pictures(s)[number]], heading)

    def clicked(event: Touch) -> None:
        state.update(spot=(significant(event["x"], 4), significant(event["y"], 4)))

    models, projection, spot = fitted(state.settings())
    followed = partial(Live, follows=follows, seconds=lambda _: _fitting_seconds(projection.design))
    columns = st.columns(2, gap="large")
    for number, name in enumerate((tr("One-vs-all"), "Softmax")):
        panel = followed(f"classes{number}", partial(method, number, name))
        with columns[number]:
            panel.markdown()
            panel.chart(clicked)
    explain_fits(models)
    table, place = st.columns(2, gap="large")
    with table:
        followed("probabilities", lambda s: Panel([], probabilities(*fitted(s)))).markdown()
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


def probabilities(models: Classifiers, projection: Projection, spot: Array) -> str:
    """A table, whose totals are those of the numbers as they are printed."""
    terms = projection.terms_at(*spot)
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
    return "\n".join([passage("classes", "table"), *rows, total])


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
