"""Single cases without which an estimate would be much different."""

import numpy as np
import pandas as pd

from logreg.stats.influence import influence
from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.fitted import Fitted
from logreg_app.text import Message

LARGE_SHIFT = 1.0  # in standard errors
ROWS_DRAWN = 200


def influence_table(fitted: Fitted) -> pd.DataFrame:
    """For one case of each row. `shift` is the most that it moves a slope, in standard errors."""
    design = fitted.design
    index = pd.Index(design.table.row_numbers[design.rows], name="row")
    table = pd.DataFrame(np.nan, index, ["leverage", "cooks_distance", "shift"])
    if fitted.has_inference:
        leverage, distance, change = influence(fitted.fit, design.X, design.y, design.weights)
        change /= np.sqrt(fitted.covariance.diagonal())
        shift = np.fmax.reduce(np.abs(change, out=change)[:, 1:], axis=1, initial=0.0)
        table[:] = np.column_stack([leverage, distance, shift])
    return table


def check_influence(fitted: Fitted) -> Check:
    table = influence_table(fitted).dropna().sort_values("cooks_distance", ascending=False)
    table["flagged"] = table["shift"] > LARGE_SHIFT
    rows = table.index[table["flagged"]].unique().tolist()
    picture = table[table["flagged"] | (np.arange(len(table)) < ROWS_DRAWN)].head(2 * ROWS_DRAWN)
    picture, shift = picture.drop(columns="leverage"), float(table["shift"].max())
    if not rows:
        sentence = Message(
            "No single case decides the result. Leaving one out would move a coefficient by "
            "about {shift:.2f} standard errors at most.",
            shift=shift,
        )
        return Check("influence", Verdict.clear, sentence, picture)
    sentence = Message(
        "Leaving out a single case would move a coefficient by about {shift:.1f} standard errors. "
        "Look for slips of typing, or very rare values, in these rows of the file: {rows}.",
        shift=shift,
        rows=rows,
    )
    return Check("influence", Verdict.found, sentence, picture, undermines=True)
