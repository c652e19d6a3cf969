"""Call the fit that the choices ask for."""

import logreg
from logreg import Fit
from logreg.checks import Array
from logreg_app.design.choices import Choices


def fit_terms(X: Array, y: Array, choices: Choices, start: Array | None = None) -> Fit:
    if choices.firth:
        return logreg.firth(X, y)
    return logreg.fit(
        X, y, choices.lam, penalty=choices.penalty, start=start, standardise=choices.standardise
    )
