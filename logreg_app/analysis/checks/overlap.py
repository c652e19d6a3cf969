"""Features that say so nearly the same that their separate effects are poorly known."""

from dataclasses import replace

import numpy as np
import pandas as pd

from logreg_app.analysis import redundancy
from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.cures import leave_out
from logreg_app.analysis.estimates.features import inflation_factors
from logreg_app.analysis.fitted import Fitted
from logreg_app.text import Message

HIGH_VIF = 10.0


def shared_vif(fitted: Fitted) -> "pd.Series[float]":
    """A feature's VIF is a product over its terms. This is each term's share, the largest first."""
    table = inflation_factors(fitted).dropna()
    return (table["vif"] ** (1 / table["df"])).sort_values(ascending=False, kind="stable")


def check_overlap(fitted: Fitted) -> Check:
    """The VIF knows only the terms that were kept, so an exact overlap is added to it."""
    near, tangles = check_vif(fitted), redundancy.tangles(fitted)
    if not tangles.left_out:
        return near
    exact = Message(
        "Some features overlap exactly: the others fix {terms}. The notes under the table say "
        "which estimates that changes.",
        terms=[fitted.terms[entry] for entry in tangles.left_out],
    )
    cure = redundancy.other_reference(fitted)
    if near.verdict == Verdict.found:
        both = Message("{near} {exact}", near=near.sentence, exact=exact)
        return replace(near, sentence=both, cure=cure or near.cure)
    return Check("overlap", Verdict.found, exact, undermines=bool(tangles.off_reference), cure=cure)


def check_vif(fitted: Fitted) -> Check:
    vif = shared_vif(fitted)
    if len(vif) < 2:
        why = Message("Overlap can be measured once two or more features have estimates.")
        return Check("overlap", Verdict.skipped, why)
    picture, worst, largest = vif.to_frame("vif"), str(vif.index[0]), float(vif.iloc[0])
    if largest < HIGH_VIF:
        sentence = Message(
            "No feature with an estimate overlaps much with the others. The largest variance "
            "inflation factor (VIF) is {vif:.1f}, and trouble starts near 10.",
            vif=largest,
        )
        return Check("overlap", Verdict.clear, sentence, picture, HIGH_VIF)
    sentence = Message(
        "{column} says nearly the same as the other features together. Its variance inflation "
        "factor (VIF) is {vif:,.0f}, which makes its standard error about {times:,.1f} times as "
        "large. Predictions hold, but do not read these odds ratios one by one: {columns}.",
        column=worst,
        vif=largest,
        times=np.sqrt(largest),
        columns=list(vif.index[vif >= HIGH_VIF]),
    )
    cure = leave_out(fitted.choices, worst)
    return Check("overlap", Verdict.found, sentence, picture, HIGH_VIF, True, cure)
