"""Type one case, and see its probability and where that comes from."""

import math

import numpy as np
import streamlit as st

from logreg import sigmoid
from logreg.checks import Array
from logreg.model import classify
from logreg_app.charts.results.estimates import contributions
from logreg_app.design.features import Feature, NumberFeature
from logreg_app.design.recipe import INTERCEPT
from logreg_app.scoring.model import Model
from logreg_app.text import Message, code_span, tr
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show

FIELDS_SHOWN = 24
BARS_DRAWN = 14


def draw(model: Model) -> None:
    features = model.recipe.features
    # Typed values are a visitor's data, so they stay out of Settings and its links.
    earlier = st.session_state.get("case", {})
    typed = st.session_state["case"] = {f: earlier.get(f, f.typical) for f in features}
    left, right = st.columns([2, 3], gap="large")
    with left:
        _form(features, typed)
    with right:
        amounts = model.theta * np.r_[1, model.terms_of({f.name: typed[f] for f in features})]
        _answer(model, float(amounts.sum()))
        show(contributions(*_largest(model, amounts)), "contributions")
        st.caption(
            tr(
                "Each bar is a coefficient times this case's value. The bars add up to z, and the "
                "sigmoid turns z into the probability."
            )
        )
        if beyond := [
            feature.name
            for feature in features
            if isinstance(feature, NumberFeature)
            and not feature.low <= typed[feature] <= feature.high
        ]:
            outside = Message(
                "Outside the range of the training rows, where the model is only guessing: "
                "{columns}.",
                columns=beyond,
            )
            st.warning(outside.markdown(), icon=":material/warning:")


def _form(features: tuple[Feature, ...], typed: dict[Feature, float | str]) -> None:
    shown = list(features)
    if len(features) > FIELDS_SHOWN:
        shown = st.multiselect(
            tr("Features to set; the others keep their values"),
            features,
            features[:8],
            lambda feature: feature.name,
            key=f"fields-{hash(features)}",
            max_selections=FIELDS_SHOWN,
        )
    for start in range(0, len(shown), 2):
        for feature, column in zip(shown[start : start + 2], st.columns(2), strict=False):
            with column:
                _field(feature, typed[feature])
    controls.threshold()


def _field(feature: Feature, value: float | str) -> None:
    def store(new: float | str | None) -> None:
        if new is not None:
            st.session_state["case"][feature] = new

    label = code_span(feature.name)
    binding = controls.bind(f"case-{hash(feature)}", value, store)
    if not isinstance(feature, NumberFeature):
        st.selectbox(label, feature.levels, feature.levels.index(str(value)), **binding)
        return
    step = 10.0 ** math.floor(math.log10((feature.high - feature.low) / 10 or 1))
    if all(known.is_integer() for known in (feature.low, feature.high, feature.typical)):
        step = max(step, 1.0)
    span = tr("From {low:g} to {high:g} in training.", low=feature.low, high=feature.high)
    st.number_input(label, value=float(value), step=step, format="%g", help=span, **binding)


def _answer(model: Model, z: float) -> None:
    h = sigmoid(z)
    predicted = model.class_names[int(classify(h, state.settings().threshold))]
    with st.container(horizontal=True, gap="large"):
        label = tr("Probability of {label}", label=code_span(model.event))
        st.metric(label, _percentage(float(h)), width="content")
        st.metric(tr("Predicted class"), code_span(predicted), width="content")
        st.metric("z", f"{z:.4g}", width="content")


def _percentage(h: float) -> str:
    """A logistic model is never certain, so rounding must not make it look so."""
    return "< 0.01%" if h < 1e-4 else "> 99.99%" if h > 1 - 1e-4 else f"{h:.2%}"


def _largest(model: Model, amounts: Array) -> tuple[list[str], Array]:
    """The intercept and the largest contributions, in the model's order, then the rest as one."""
    order = [j + 1 for j in np.argsort(-np.abs(amounts[1:])).tolist() if amounts[j + 1]]
    drawn, rest = [0, *sorted(order[:BARS_DRAWN])], order[BARS_DRAWN:]
    names = [(INTERCEPT, *model.recipe.terms)[index] for index in drawn]
    if not rest:
        return names, amounts[drawn]
    return [*names, tr("the other terms")], np.r_[amounts[drawn], amounts[rest].sum()]
