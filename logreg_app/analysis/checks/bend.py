"""Number features whose relation with the log-odds is not the shape that the model gives it."""

from dataclasses import replace

import numpy as np

from logreg import Status
from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.model import hypothesis
from logreg.stats.distributions import ChiSquaredTest
from logreg.stats.profile import Profile
from logreg_app.analysis.checks.check import FALSE_ALARMS, LARGE_GAP, Check, Verdict
from logreg_app.analysis.cures import as_categories, use_curve
from logreg_app.analysis.estimates.bins import bin_means, bin_numbers
from logreg_app.analysis.fitted import Fitted, fit_terms
from logreg_app.analysis.wording import p_phrase
from logreg_app.design.chosen_terms import learn_knots
from logreg_app.design.subsets import values_of, weights_of
from logreg_app.design.terms.spline import natural_spline
from logreg_app.text import Message

FEWEST_VALUES = 3  # for a bend. A curve needs one more.


def check_bends(fitted: Fitted) -> Check:
    design = fitted.design
    tried, best = 0, None
    for term in design.recipe.main_terms:
        values = values_of(design, term.feature)
        if term.has_powers and len(np.unique(values)) >= FEWEST_VALUES:
            if (found := try_curve(fitted, values, term.is_input)) is None:
                continue
            tried += 1
            if best is None or found[0] < best[0]:
                best = *found, term.feature.name, values
    if best is None:
        why = Message(
            "There is no bend to test. That takes a number feature with three or more values, "
            "which the model does not already bend."
        )
        return Check("bend", Verdict.skipped, why)

    p, curved, name, values = best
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


def try_curve(fitted: Fitted, values: Array, has_line: bool) -> tuple[float, Array] | None:
    """The p-value of adding a curve in these values, and the probabilities with it."""
    checkpoint()
    design = fitted.design
    curve = natural_spline(values, learn_knots(values, design.weights))
    if has_line:  # the straight line is already among the terms, and stands for one column
        curve = curve[:, [0, 2]]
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
    return (test.p_value, hypothesis(fit.theta, X)) if test.df else None
