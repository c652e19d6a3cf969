"""Whether the model overfits or underfits, in words, and a cure if it does."""

import streamlit as st

from logreg_app.lessons.overfitting import FitVerdict, Judgement
from logreg_app.text import tr
from logreg_app.ui.lessons import cure


def draw(judgement: Judgement, guessing: float) -> None:
    verdict, now, better = judgement
    if not better:
        if verdict == FitVerdict.balanced:
            text = tr(
                "**A fair fit.** The held-out cost is {now:.3f}, against {guessing:.3f} for "
                "guessing, and no other λ does clearly better.",
                now=now.held_out,
                guessing=guessing,
            )
            st.success(text)
        else:
            text = tr(
                "**No better than guessing.** The held-out cost is {now:.3f}, and ignoring the "
                "features costs {guessing:.3f}. No other λ does clearly better.",
                now=now.held_out,
                guessing=guessing,
            )
            st.warning(text)
        return
    cause = {
        FitVerdict.overfit: tr(
            "**Overfitting.** The cost is {training:.3f} on the training rows, but {now:.3f} on "
            "held-out rows."
        ),
        FitVerdict.too_much_penalty: tr(
            "**Underfitting.** The model is held back even on its training rows, which cost "
            "{training:.3f}. Held-out rows cost {now:.3f}."
        ),
        FitVerdict.degree_too_low: tr(
            "**Underfitting.** The boundary cannot bend enough: even the training rows cost "
            "{training:.3f}. Held-out rows cost {now:.3f}."
        ),
    }[verdict].format(training=now.training, now=now.held_out)
    st.warning(tr("{cause} The button cuts that to {cost:.3f}.", cause=cause, cost=better.held_out))
    cure.offer(judgement.changes)
