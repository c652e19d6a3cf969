"""Whether the model overfits or underfits, in words, and a cure if it does."""

import streamlit as st

from logreg_app.lessons.overfitting import FitVerdict, Judgement
from logreg_app.text import tr
from logreg_app.ui.lessons.verdicts import cure


def draw(judgement: Judgement, guessing: float) -> None:
    verdict, now, better = judgement
    if not better:
        numbers = {"now": _cost(now.held_out), "guessing": guessing}
        if verdict == FitVerdict.balanced:
            fair = tr(
                "**A fair fit.** The held-out cost is {now}, against {guessing:.3f} for "
                "guessing, and no other λ does clearly better."
            )
            st.success(fair.format(**numbers))
        else:
            useless = tr(
                "**No better than guessing.** The held-out cost is {now}, and ignoring the "
                "features costs {guessing:.3f}. No other λ does clearly better."
            )
            st.warning(useless.format(**numbers))
        return
    cause = {
        FitVerdict.overfit: tr(
            "**Overfitting.** Averaged over the turns of hiding rows, the training rows cost "
            "{training}, but the held-out rows {now}."
        ),
        FitVerdict.too_much_penalty: tr(
            "**Underfitting.** The model is held back even on its training rows. Averaged over "
            "the turns of hiding rows, they cost {training}, and the held-out rows {now}."
        ),
        FitVerdict.degree_too_low: tr(
            "**Underfitting.** The boundary cannot bend enough. Averaged over the turns of hiding "
            "rows, even the training rows cost {training}, and the held-out rows {now}."
        ),
    }[verdict].format(training=_cost(now.training), now=_cost(now.held_out))
    st.warning(tr("{cause} The button cuts that to {cost:.3f}.", cause=cause, cost=better.held_out))
    cure.offer(judgement.changes)


def _cost(cost: float) -> str:
    return f"{cost:.3f}" if cost < 1000 else f"{cost:,.0f}"
