"""A fit as plain text, for a console."""

from collections.abc import Callable

import numpy as np

from logreg_app.analysis import findings
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.handover.methods import estimator, outcome, uncertainty
from logreg_app.analysis.wording import NOTHING, p_text, ratio_text, shortened
from logreg_app.text import tr

MOST_TERMS_SHOWN = 60


def summary(fitted: Fitted) -> str:
    opening = [outcome(fitted), estimator(fitted), *uncertainty(fitted)]
    parts = ["\n".join(map(str, opening))]
    if fitted.can_predict:
        parts.append(table(fitted))
        parts.append(f"{tr('Log-likelihood')}: {fitted.log_likelihood:,.2f}")
    parts.append("\n".join(map(str, findings.notes(fitted))))
    return "\n\n".join(parts)


def table(fitted: Fitted) -> str:
    found = fitted.coefficients.dropna(axis=1, how="all").assign(per=fitted.steps)
    writers: dict[str, Callable[[float], str]] = {
        "estimate": number_text,
        "std_error": number_text,
        "p_value": p_text,
    }
    if (fitted.steps != 1).any():
        writers["per"] = number_text
    writers |= dict.fromkeys(("odds_ratio", "odds_ratio_lower", "odds_ratio_upper"), ratio_text)
    columns = {name: found[name].map(write) for name, write in writers.items() if name in found}
    return (
        found[[]]
        .assign(**columns)
        .rename(index=shortened)
        .to_string(max_rows=MOST_TERMS_SHOWN, index_names=False)
    )


def number_text(value: float) -> str:
    return NOTHING if np.isnan(value) else f"{value:.5g}"
