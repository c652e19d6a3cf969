"""Whether the smaller class has enough cases for the number of terms."""

import pandas as pd

from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.cures import FIRTH
from logreg_app.analysis.fitted import Fitted
from logreg_app.scoring.predictions import class_names
from logreg_app.text import Message

ENOUGH, FAR_TOO_FEW = 10, 5  # cases of the smaller class for each term


def check_events(fitted: Fitted) -> Check:
    design, counts = fitted.design, fitted.design.row_counts
    terms = max(len(fitted.terms) - 1 - len(fitted.fit.redundant), 1)
    cases = [counts.negatives, counts.positives]
    picture = pd.DataFrame({"cases": cases}, list(class_names(design.positive, design.negative)))
    each = min(cases) / terms
    figures = Message(
        "Cases in the smaller class: {cases:,}. Terms: {terms:,}. That is {each:,.1f} a term",
        cases=min(cases),
        terms=terms,
        each=int(10 * each) / 10,  # 9.96 must not read as 10
    )
    if each >= ENOUGH:
        sentence = Message("{figures}, and the usual rule asks for 10.", figures=figures)
        return Check("events", Verdict.clear, sentence, picture, ENOUGH * terms)
    if fitted.choices.firth or fitted.choices.lam:
        sentence = Message(
            "{figures}, below the usual 10. This fit is shrunk, which helps, but its estimates "
            "rest on little.",
            figures=figures,
        )
        return Check("events", Verdict.found, sentence, picture, ENOUGH * terms)
    sentence = Message(
        "{figures}, below the usual 10. Odds ratios then tend to lie too far from 1. Use fewer "
        "features, or Firth's correction.",
        figures=figures,
    )
    is_grave = each < FAR_TOO_FEW
    return Check("events", Verdict.found, sentence, picture, ENOUGH * terms, is_grave, FIRTH)
