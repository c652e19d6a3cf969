"""How a descent went, in words, and a cure if it failed."""

from decimal import ROUND_DOWN, ROUND_UP, Context
from functools import partial

import streamlit as st

from logreg.convergence import Outcome, Trace, largest_stable_alpha
from logreg_app.lessons.descent import advice
from logreg_app.lessons.descent.diagnosis import Diagnosis, diagnose
from logreg_app.lessons.training import Training
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import cost_text
from logreg_app.ui.cache import remember
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.lessons.verdicts import cure

QUICK_CELLS = 20_000  # rows × terms; above this, the search for a cure waits to be asked


def outcome_text(trace: Trace) -> str:
    return {
        Outcome.converged: tr("converged"),
        Outcome.unfinished: tr("still going down"),
        Outcome.oscillating: tr("not settled"),
        Outcome.diverged: tr("diverged"),
        Outcome.no_minimum: tr("no minimum to reach"),
    }[trace.status]


def draw(context: LessonContext, trace: Trace) -> None:
    training, s = context.training, context.settings
    diagnosis = diagnose(training.objective, training.minimum, trace)
    with st.container(key="diagnosis"):
        if diagnosis == Diagnosis.converged:
            text = tr(
                "**Converged.** From step {step}, J stays within 0.0001 of its minimum, {least}.",
                step=trace.settled_at(training.minimum),
                least=cost_text(training.minimum.cost),
            )
            st.success(text, icon=":material/check_circle:")
            return
        st.warning(_trouble(training, trace, diagnosis), icon=":material/troubleshoot:")
        key = context.key, s.start, s.alpha, s.steps
        if training.objective.X.size > QUICK_CELLS and st.session_state.get("cure for") != key:
            asked = {"cure for": key}
            st.button(tr("Look for a cure"), "seek", on_click=st.session_state.update, args=[asked])
            return
        find = partial(advice.cure, diagnosis, training, s)
        changes = remember("cure", key, find, slow=context.slow, share=True)
        if not changes:
            st.caption(tr("No cure was found. Try a lower degree, or fewer features."))
            return
        cure.offer(changes)
        if "lam" in changes:
            reason = "penalty_cure" if training.has_minimum else "penalty_minimum"
            st.caption(passage("gradient", reason))


def _trouble(training: Training, trace: Trace, diagnosis: Diagnosis) -> str:
    if diagnosis == Diagnosis.no_minimum:
        return tr(
            "**No minimum.** A boundary can separate the classes, in whole or in part. Larger "
            "weights along it always lower J, so descent never arrives."
        )
    if diagnosis == Diagnosis.minimum_unknown:
        return tr(
            "**No verdict.** Rounding error stopped the search for the minimum of J, so there is "
            "nothing exact to compare this descent with."
        )
    safe = _rounded(training.safe_alpha, ROUND_DOWN)
    if diagnosis == Diagnosis.unequal_scales:
        return tr(
            "**The features are on very different scales**, from each other or from 1. J is "
            "a narrow valley: an α above {safe:g} can bounce between its walls, and a smaller "
            "one crawls along its floor.",
            safe=safe,
        )
    if diagnosis == Diagnosis.alpha_too_large:
        return tr(
            "**α is too large.** A step jumps so far across the valley that J goes up. With any "
            "α up to {safe:g}, every step goes down.",
            safe=safe,
        )
    if diagnosis == Diagnosis.cannot_settle:
        edge = largest_stable_alpha(training.objective, training.minimum)
        return tr(
            "**α is too large.** J has not gone up yet, but θ will not settle. Near the minimum, "
            "any α above {edge:g} jumps across it and lands higher up.",
            edge=_rounded(edge, ROUND_UP),
        )
    return tr(
        "**Not there yet.** Every step has gone down, but J is still {gap:.2g} above its minimum.",
        gap=trace.costs[-1] - training.minimum.cost,
    )


def _rounded(bound: float, direction: str) -> float:
    """To two digits, on the side where the sentence about it stays true."""
    return float(Context(2, direction).create_decimal(bound))
