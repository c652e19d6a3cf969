"""Two models side by side, always on the cases that both can use."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.checks import Array
from logreg.solver.collinearity import find_null_space
from logreg.solver.design_matrix import DesignMatrix
from logreg.stats.distributions import ChiSquaredTest
from logreg_app.analysis.cross_validation import cross_validate
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.wording import p_phrase
from logreg_app.design.prepare import Design
from logreg_app.design.subsets import weights_of, with_rows
from logreg_app.errors import DataError
from logreg_app.limits import need_memory
from logreg_app.text import Message

CLEAR_AIC = 2.0


class Comparison(NamedTuple):
    cases: int
    table: pd.DataFrame  # first and second: parameters, log_likelihood, aic, held_out_auc
    test: ChiSquaredTest | None  # where one model is the other with terms added
    sentences: tuple[Message, ...]


def compare(first: Fitted, second: Fitted, folds: int = 5, seed: int = 0) -> Comparison:
    need_memory(2 * (first.design.X.nbytes + second.design.X.nbytes))
    one, two = on_shared_rows(first, second)
    sentences = [Message("Both models are fitted to the same {cases:,} cases.", cases=one.cases)]
    if one is not first or two is not second:
        sentences.append(
            Message(
                "By themselves they use {first:,} and {second:,}, but figures from different "
                "cases cannot be compared.",
                first=first.cases,
                second=second.cases,
            )
        )
    is_likelihood = one.is_maximum_likelihood and two.is_maximum_likelihood
    table = pd.DataFrame(
        {
            "parameters": [model.likelihood.parameters for model in (one, two)],
            "log_likelihood": [one.log_likelihood, two.log_likelihood],
            "aic": [one.likelihood.aic, two.likelihood.aic] if is_likelihood else np.nan,
            "held_out_auc": np.nan,
        },
        ["first", "second"],
    )
    test = nested_test(one, two) if is_likelihood else None
    if is_likelihood:
        sentences += verdicts(test, two.likelihood.aic - one.likelihood.aic)
    else:
        sentences.append(
            Message("AIC and the likelihood-ratio test need two finite fits with no penalty.")
        )
    try:
        aucs = [cross_validate(m.design, m.choices, folds, seed).auc for m in (one, two)]
    except DataError as error:
        sentences.append(error.message)
    else:
        table["held_out_auc"] = aucs
        sentences.append(
            Message(
                "On the same folds, held-out AUC is {first:.3f} for the first model and "
                "{second:.3f} for the second.",
                first=aucs[0],
                second=aucs[1],
            )
        )
    return Comparison(one.cases, table, test, tuple(sentences))


def on_shared_rows(first: Fitted, second: Fitted) -> tuple[Fitted, Fitted]:
    a, b = first.design, second.design
    in_b, in_a = np.isin(a.rows, b.rows), np.isin(b.rows, a.rows)
    is_same = a.target == b.target and np.array_equal(a.table.row_numbers, b.table.row_numbers)
    if not (is_same and np.array_equal(outcomes(a)[:, in_b], outcomes(b)[:, in_a])):
        raise DataError(
            "Two models can be compared only if they predict the same outcome, with the same "
            "positive class and counts, from the same table."
        )
    if len(np.unique(a.y[in_b])) < 2:
        raise DataError("The rows that both models can use do not hold both classes.")
    return (
        first if in_b.all() else first.refit(with_rows(a, in_b)),
        second if in_a.all() else second.refit(with_rows(b, in_a)),
    )


def outcomes(design: Design) -> Array:
    return np.array([design.y, weights_of(design)])


def nested_test(one: Fitted, two: Fitted) -> ChiSquaredTest | None:
    """The models are nested if the smaller one's terms add nothing to the larger one's."""
    small, large = sorted((one, two), key=lambda model: model.likelihood.parameters)
    df = large.likelihood.parameters - small.likelihood.parameters
    both = DesignMatrix.of(np.hstack([large.design.X, small.design.X]))
    rank = len(find_null_space(both, np.arange(both.width)).kept)
    if not df or rank > large.likelihood.parameters:
        return None
    return ChiSquaredTest.of(2 * (large.log_likelihood - small.log_likelihood), df)


def verdicts(test: ChiSquaredTest | None, aic_change: float) -> Iterator[Message]:
    if test is None:
        yield Message(
            "Neither model is the other with terms added, so there is no likelihood-ratio test."
        )
    else:
        figures = {"statistic": test.chi_squared, "df": test.df, "p": p_phrase(test.p_value)}
        if test.p_value < 0.05:
            yield Message(
                "The larger model fits better than chance would explain "
                "(χ² = {statistic:,.2f}, df = {df}, {p}).",
                **figures,
            )
        else:
            yield Message(
                "Chance could explain what the larger model gains "
                "(χ² = {statistic:,.2f}, df = {df}, {p}).",
                **figures,
            )
    if abs(aic_change) < CLEAR_AIC:
        yield Message("Their AICs differ by less than 2, too little to choose by.")
    elif aic_change < 0:
        yield Message("AIC favours the second model, by {gap:,.1f}.", gap=-aic_change)
    else:
        yield Message("AIC favours the first model, by {gap:,.1f}.", gap=aic_change)
