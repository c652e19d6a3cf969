"""Type one case, and see its probability and where that comes from."""

import math

import numpy as np
import streamlit as st

from logreg import sigmoid
from logreg.checks import Array
from logreg.model import classify
from logreg_app.charts.panels import Panel
from logreg_app.charts.results.estimates import contributions
from logreg_app.design.features import Feature, NumberFeature
from logreg_app.errors import DataError
from logreg_app.reader.column import number_label
from logreg_app.scoring.model import Explanation
from logreg_app.settings.fields import REAL
from logreg_app.settings.schema import Settings
from logreg_app.text import Message, code_span, tr
from logreg_app.ui import controls
from logreg_app.ui.chart.component import show
from logreg_app.ui.chart.live import Live
from logreg_app.ui.data.choosers import short_titles
from logreg_app.ui.predict.scorer import Scorer

FIELDS_SHOWN = 24
BARS_DRAWN = 14

Case = dict[str, float | str]


def draw(scorer: Scorer) -> None:
    case = _typed_case(scorer)
    answer = st.container()  # above the fields, so that a phone shows it first
    left, right = st.columns([2, 3], gap="large")
    with left:
        _form(scorer, case)
    try:
        explanation = scorer.model.explain(case)
    except DataError as error:
        answer.warning(error.message.markdown(), icon=":material/warning:")
        return
    if not math.isnan(explanation.probability):
        with answer:
            _answer(scorer, explanation)
    with right:
        for note in explanation.notes:
            st.warning(note.markdown(), icon=":material/warning:")
        _contributions(explanation)


def _typed_case(scorer: Scorer) -> Case:
    """The typical case, with the typed values that this model has a use for."""
    numbers, levels = dict(scorer.settings.case_numbers), dict(scorer.settings.case_levels)
    case = dict(scorer.model.typical_case)
    for feature in scorer.model.recipe.features:
        if isinstance(feature, NumberFeature):
            case[feature.name] = numbers.get(feature.name, case[feature.name])
        elif levels.get(feature.name) in feature.levels:
            case[feature.name] = levels[feature.name]
    return case


def _form(scorer: Scorer, case: Case) -> None:
    features, typical = scorer.model.recipe.features, scorer.model.typical_case
    shown = list(features)
    if len(features) > FIELDS_SHOWN:
        typed_first = sorted(features, key=lambda f: case[f.name] == typical[f.name])
        shown = st.multiselect(
            tr("Features to set; the others keep their values"),
            features,
            typed_first[:8],
            lambda feature: feature.name,
            key=f"fields-{hash(features)}",
            max_selections=FIELDS_SHOWN,
        )
    for start in range(0, len(shown), 2):
        for feature, column in zip(shown[start : start + 2], st.columns(2), strict=False):
            with column:
                _field(scorer, feature, case[feature.name])
    scorer.threshold_slider()
    if case != typical:
        cleared = {"case_numbers": (), "case_levels": ()}
        st.button(
            tr("Back to the typical case"), "typical", on_click=lambda: scorer.update(**cleared)
        )


def _field(scorer: Scorer, feature: Feature, value: float | str) -> None:
    def store(new: float | str | None) -> None:
        if new is None:
            return
        name = "case_levels" if isinstance(new, str) else "case_numbers"
        new = new if isinstance(new, str) else min(max(new, REAL.low), REAL.high)
        typed = dict(getattr(scorer.settings, name)) | {feature.name: new}
        scorer.update(**{name: tuple(typed.items())})

    label = code_span(feature.name)
    binding = controls.bind(f"case-{hash(feature)}", value, store)
    if not isinstance(feature, NumberFeature):
        levels, titles = feature.levels, short_titles(feature.levels)
        st.selectbox(label, levels, levels.index(str(value)), titles.__getitem__, **binding)
        return
    if value in (both := feature.level_values):
        st.selectbox(label, both, both.index(value), number_label, **binding)
        return
    step = 10.0 ** math.floor(math.log10((feature.high - feature.low) / 10 or 1))
    if all(known.is_integer() for known in (feature.low, feature.high, feature.typical)):
        step = max(step, 1.0)
    span = tr("From {low:g} to {high:g} in training.", low=feature.low, high=feature.high)
    st.number_input(label, value=float(value), step=step, format="%g", help=span, **binding)


def _answer(scorer: Scorer, explanation: Explanation) -> None:
    model, h = scorer.model, explanation.probability

    def predicted(s: Settings) -> Panel:
        return Panel([], code_span(model.class_names[int(classify(np.array(h), s.threshold))]))

    with st.container(horizontal=True, gap="large"):
        label = tr("Probability of {label}", label=code_span(model.event))
        st.metric(label, _percentage(h), width="content")
        if not math.isnan(explanation.lower):
            low, high = _percentage(explanation.lower), _percentage(explanation.upper)
            st.metric(
                tr("95% interval"),
                tr("{low} to {high}", low=low, high=high),
                help=tr("How far the probability could be off, given the rows behind the model."),
                width="content",
            )
        panel = Live("predicted", predicted, ["threshold"], now=predicted(scorer.settings))
        panel.place(width="content").metric(tr("Predicted class"), panel.now.words)


def _percentage(h: float) -> str:
    """A logistic model is never certain, so rounding must not make it look so."""
    return "< 0.01%" if h < 1e-4 else "> 99.99%" if h > 1 - 1e-4 else f"{h:.2%}"


def _contributions(explanation: Explanation) -> None:
    amounts = {name: amount for name, amount in explanation.contributions.items() if amount}
    if not amounts:
        if explanation.contributions:
            st.caption(
                tr(
                    "No value here moves the probability from that of a typical case, which has "
                    "a middle value of each number and the commonest level of each category. "
                    "Change one to see what it does."
                )
            )
        return
    show(contributions(*_largest(amounts)), "contributions")
    sums = Message(
        "A typical case has log-odds of {typical:.2f}, a probability of {h:.1%}. Each bar is how "
        "far a feature moves this case from there. Together they bring it to {z:.2f}.",
        typical=explanation.typical_log_odds,
        h=float(sigmoid(explanation.typical_log_odds)),
        z=explanation.log_odds,
    )
    st.caption(sums.markdown())


def _largest(amounts: dict[str, float]) -> tuple[list[str], Array]:
    """The largest contributions first, then the rest as one."""
    names = sorted(amounts, key=lambda name: -abs(amounts[name]))
    values = np.array([amounts[name] for name in names])
    if len(names) <= BARS_DRAWN + 1:
        return names, values
    rest = values[BARS_DRAWN:].sum()
    return [*names[:BARS_DRAWN], tr("the other features")], np.r_[values[:BARS_DRAWN], rest]
