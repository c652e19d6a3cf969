"""Features that say so nearly the same that their separate effects are poorly known."""

import numpy as np

from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.cures import leave_out
from logreg_app.analysis.estimates.features import inflation_factors
from logreg_app.analysis.fitted import Fitted
from logreg_app.text import Message

HIGH_VIF = 10.0


def check_overlap(fitted: Fitted) -> Check:
    table = inflation_factors(fitted).dropna()
    if len(table) < 2:
        why = Message("Overlap can be measured once two or more features have estimates.")
        return Check("overlap", Verdict.skipped, why)
    # A feature's VIF is a product over its terms, so each term's share is held to the limit.
    vif = (table["vif"] ** (1 / table["df"])).sort_values(ascending=False, kind="stable")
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
