"""Single cases without which an estimate would be much different."""

from dataclasses import replace

import numpy as np
import pandas as pd

from logreg.blocks import Indices
from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.stats.influence import Influence, influence
from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.fitted import Fitted, fit_terms
from logreg_app.design.subsets import weights_of
from logreg_app.text import Message

LARGE_SHIFT = 1.0  # in standard errors
SMALL_SHIFT = 0.2  # up to here one Newton step is close enough
ROWS_REFITTED = 10
ROWS_DRAWN = 200


def influence_table(fitted: Fitted) -> pd.DataFrame:
    """For one case of each row. `shift` is the most that it moves a slope, in standard errors."""
    design = fitted.design
    index = pd.Index(design.table.row_numbers[design.rows], name="row")
    if not fitted.has_inference:
        return pd.DataFrame(np.nan, index, Influence._fields)
    found = influence(fitted.fit, design.X, design.y, design.weights)
    return pd.DataFrame(found._asdict(), index, copy=False)


def refitted_shift(fitted: Fitted, place: int) -> float:
    """The shift without one case of this row. Infinite if an estimate is lost with it."""
    checkpoint()
    design, weights = fitted.design, weights_of(fitted.design).copy()
    weights[place] -= 1
    fit = fit_terms(design.X, design.y, weights, fitted.choices, fitted.fit.theta)
    errors = np.sqrt(fitted.covariance.diagonal())
    known = np.flatnonzero(errors[1:] > 0) + 1
    if (
        not replace(fitted, fit=fit).can_predict
        or np.isin(known, fit.redundant + fit.unbounded).any()
    ):
        return np.inf
    return float((np.abs(fit.theta - fitted.fit.theta) / errors)[known].max(initial=0.0))


def _largest(values: Array, count: int) -> Indices:
    return np.argpartition(values, -min(count, len(values)))[-count:].copy()


def check_influence(fitted: Fitted) -> Check:
    table = influence_table(fitted)
    distances, shifts = table["cooks_distance"].to_numpy(), table["shift"].to_numpy(copy=True)
    # One Newton step falls short just where it matters, so the largest shifts are found exactly.
    most_moving = _largest(shifts, ROWS_REFITTED)
    for place in most_moving.tolist():
        if shifts[place] > SMALL_SHIFT:
            shifts[place] = refitted_shift(fitted, place)
    flagged = shifts > LARGE_SHIFT
    notable = np.unique(
        np.r_[most_moving, np.flatnonzero(flagged), _largest(distances, ROWS_DRAWN)]
    )
    table = table.iloc[notable].assign(shift=shifts[notable], flagged=flagged[notable])
    table = table.sort_values(["flagged", "cooks_distance"], ascending=False)
    rows = table.index[table["flagged"]].unique().tolist()
    picture = table.drop(columns="leverage").head(ROWS_DRAWN)
    shift = float(table["shift"].max())
    if not rows:
        sentence = Message(
            "No single case decides the result. Leaving one out would move a coefficient by "
            "about {shift:.2f} standard errors at most.",
            shift=shift,
        )
        return Check("influence", Verdict.clear, sentence, picture)
    if np.isinf(shift):
        sentence = Message(
            "Some estimates rest on a single case, such as the only event in a level, and would "
            "not exist without it. See these rows of the file: {rows}.",
            rows=table.index[np.isinf(table["shift"])].unique().tolist(),
        )
        return Check("influence", Verdict.found, sentence, picture, undermines=True)
    sentence = Message(
        "Leaving out a single case would move a coefficient by about {shift:.2f} standard errors. "
        "Look for slips of typing, or very rare values, in these rows of the file: {rows}.",
        shift=shift,
        rows=rows,
    )
    return Check("influence", Verdict.found, sentence, picture, undermines=True)
