"""Logistic regression in numpy alone. X has no column of ones; theta[0] is the intercept."""

from logreg.convergence import Trace, gradient_descent
from logreg.features import polynomial_features
from logreg.loss import cost, gradient
from logreg.model import hypothesis, predict, sigmoid
from logreg.softmax import softmax_hypothesis
from logreg.solver.firth import firth
from logreg.solver.multinomial import fit_softmax
from logreg.solver.result import Fit, Status
from logreg.solver.solve import fit

__all__ = [
    "Fit",
    "Status",
    "Trace",
    "cost",
    "firth",
    "fit",
    "fit_softmax",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "polynomial_features",
    "predict",
    "sigmoid",
    "softmax_hypothesis",
]
