"""Polynomial terms, which let a linear model draw a curved boundary."""

from itertools import combinations_with_replacement
from math import comb

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array, as_features, check_count


def polynomial_count(n: int, degree: int) -> int:
    """How many terms n features give, without building them."""
    check_count(degree, "degree", 1)
    return comb(n + degree, degree) - 1


def _factors(n: int, degree: int) -> list[tuple[int, ...]]:
    """The features that each term multiplies: (0, 0, 1) is x1²·x2."""
    check_count(degree, "degree", 1)
    sizes = range(1, degree + 1)
    return [term for size in sizes for term in combinations_with_replacement(range(n), size)]


def polynomial_features(X: ArrayLike, degree: int) -> Array:
    """Every product of up to `degree` features: x1, x2, x1², x1·x2, x2², …"""
    X = as_features(X)
    column_of = {term: j for j, term in enumerate(_factors(X.shape[1], degree))}
    terms = np.empty((len(X), len(column_of)), order="F")
    try:
        with np.errstate(over="raise", under="ignore"):
            for term, j in column_of.items():
                lower = terms[:, column_of[term[:-1]]] if len(term) > 1 else 1.0
                np.multiply(lower, X[:, term[-1]], out=terms[:, j])
    except FloatingPointError:
        raise ValueError(f"X is too large to be raised to the power {degree}") from None
    return terms
