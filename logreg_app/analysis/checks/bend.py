"""Number features whose relation with the log-odds is not the shape that the model gives it."""

from dataclasses import replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from logreg import Status
from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.model import hypothesis
from logreg.stats.added_terms import AddedTerms
from logreg.stats.distributions import ChiSquaredTest, chi_square_tail
from logreg.stats.profile import Profile
from logreg_app.analysis.checks.check import FALSE_ALARMS, LARGE_GAP, Check, Verdict
from logreg_app.analysis.cures import as_categories, use_curve
from logreg_app.analysis.estimates.bins import bin_means, bin_numbers
from logreg_app.analysis.fitted import Fitted, fit_terms
from logreg_app.analysis.wording import p_phrase
from logreg_app.design.chosen_terms import learn_knots
from logreg_app.design.features import Feature
from logreg_app.design.prepare import Design
from logreg_app.design.subsets import values_of, weights_of
from logreg_app.design.terms.main import MainTerm
from logreg_app.design.terms.spline import natural_spline
from logreg_app.text import Message

FEWEST_VALUES = 3  # for a bend. A curve needs one more.


class Bend(NamedTuple):
    p: float
    probabilities: Array  # with the curve
    feature: Feature


def check_bends(fitted: Fitted) -> Check:
    design = fitted.design
    tried, best = best_curve(fitted)
    if best is None:
        why = Message(
            "There is no bend to test. That takes a number feature with three or more values, "
            "which the model does not already bend."
        )
        return Check("bend", Verdict.skipped, why)

    p, curved, feature = best
    name, values = feature.name, values_of(design, feature)
    weights, straight = weights_of(design), fitted.training.probabilities
    picture = bin_means(
        bin_numbers(values, weights),
        weights,
        value=values,
        observed=design.y,
        fitted=straight,
        curved=curved,
    )
    if p >= FALSE_ALARMS / tried:  # Bonferroni's allowance for trying several
        sentence = Message(
            "A curve fits no number feature clearly better, allowing for the {count} tried. "
            "The nearest is {column} ({p}).",
            count=tried,
            column=name,
            p=p_phrase(p),
        )
        return Check("bend", Verdict.clear, sentence, picture, feature=name)
    gap = float((picture["curved"] - picture["fitted"]).abs().max())
    figures = {"column": name, "p": p_phrase(p), "points": 100 * gap}
    if len(np.unique(values)) == FEWEST_VALUES:
        cure = as_categories(fitted.choices, name)
        sentence = Message(
            "{column} has only three values, and treating them as categories fits clearly better "
            "({p}). That moves the average probability at a value by up to {points:.1f} "
            "percentage points.",
            **figures,
        )
    else:
        cure = use_curve(fitted.choices, name)
        sentence = Message(
            "The relation with {column} is bent: a curve fits clearly better ({p}). It moves the "
            "average probability of a group of cases by up to {points:.1f} percentage points.",
            **figures,
        )
    return Check("bend", Verdict.found, sentence, picture, None, gap > LARGE_GAP, cure, name)


def best_curve(fitted: Fitted) -> tuple[int, Bend | None]:
    """How many features can take a curve, and the one whose curve has the least p-value."""
    design = fitted.design
    terms = [
        term
        for term in design.recipe.main_terms
        if term.has_powers and len(np.unique(values_of(design, term.feature))) >= FEWEST_VALUES
    ]
    tried, best = len(terms), None
    for floor, term in sorted(zip(p_floors(fitted, terms), terms, strict=True), key=itemgetter(0)):
        if best and floor > best.p:  # so this curve cannot be the best, nor can the rest
            break
        if (found := try_curve(fitted, term)) is None:
            tried -= 1
        elif best is None or found.p < best.p:
            best = found
    return tried, best


def p_floors(fitted: Fitted, terms: list[MainTerm]) -> list[float]:
    """The least that each curve's p-value could be. It is 0 where only a fit can tell."""
    if fitted.choices.firth or len(terms) < 2:
        return [0.0] * len(terms)
    added = AddedTerms(fitted.uncertainty, fitted.design.y, fitted.design.weights)
    curves = (curve_columns(fitted.design, term) for term in terms)
    return [chi_square_tail(added.most_chi_squared(curve), curve.shape[1]) for curve in curves]


def curve_columns(design: Design, term: MainTerm) -> Array:
    """What a curve adds to the term."""
    checkpoint()
    values = values_of(design, term.feature)
    if len(different := np.unique(values)) == FEWEST_VALUES:
        return 1.0 * (values == different[1])[:, None]
    curve = natural_spline(values, learn_knots(values, design.weights))
    return curve[:, [0, 2]] if term.is_input else curve  # a straight line stands for one column


def try_curve(fitted: Fitted, term: MainTerm) -> Bend | None:
    design = fitted.design
    curve = curve_columns(design, term)
    X, added = np.hstack([design.X, curve]), np.arange(curve.shape[1]) + len(fitted.terms)
    start = np.r_[fitted.fit.theta, np.zeros(len(added))]
    fit = fit_terms(X, design.y, design.weights, fitted.choices, start)
    if not replace(fitted, fit=fit).can_predict:
        return None
    if fitted.choices.firth or fit.status != Status.converged:
        test = Profile(fit, X, design.y, design.weights, fitted.choices.firth).test(added.tolist())
    else:  # both minima are known
        df = len(added) - len(fit.redundant) + len(fitted.fit.redundant)
        test = ChiSquaredTest.of(2 * fitted.cases * (fitted.fit.cost - fit.cost), df)
    return Bend(test.p_value, hypothesis(fit.theta, X), term.feature) if test.df else None
