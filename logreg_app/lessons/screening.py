"""A made-up screening for a rare illness, and the best model of it."""

from functools import lru_cache

from logreg import fit
from logreg.model import log_odds
from logreg_app.datasets import synthetic
from logreg_app.scoring.quality import Quality

PEOPLE = 1000


@lru_cache(maxsize=16)
def screening(ill: int) -> Quality:
    X, y = synthetic.make("clouds", PEOPLE, noise=0.8, balance=ill / PEOPLE)
    return Quality(y, log_odds(fit(X, y).theta, X))
