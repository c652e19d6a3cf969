"""Whether the fitted probabilities match the share of positives, from the lowest to the highest."""

import pandas as pd

from logreg.stats import metrics
from logreg_app.analysis.checks.check import FALSE_ALARMS, LARGE_GAP, Check, Verdict
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.wording import p_phrase
from logreg_app.text import Message

GROUPS = 10


def check_calibration(fitted: Fitted) -> Check:
    rows = fitted.training
    if fitted.fit.separated_rows is not None:
        rows = rows.among(~fitted.fit.separated_rows)
    curve = metrics.calibration_curve(rows.y, rows.probabilities, GROUPS, rows.weights)
    picture = pd.DataFrame(dict(zip(("predicted", "observed", "cases"), curve, strict=True)))
    if len(picture) < 3:
        why = Message("The model gives too few different probabilities to test their calibration.")
        return Check("calibration", Verdict.skipped, why)
    test = metrics.hosmer_lemeshow(rows.y, rows.probabilities, GROUPS, rows.weights)
    figures = Message(
        "Hosmer–Lemeshow χ² = {statistic:,.2f}, df = {df}, {p}",
        statistic=test.chi_squared,
        df=test.df,
        p=p_phrase(test.p_value),
    )
    if test.p_value >= FALSE_ALARMS:
        sentence = Message(
            "The fitted probabilities do not clearly differ from the observed rates ({test}).",
            test=figures,
        )
        return Check("calibration", Verdict.clear, sentence, picture)
    gap = float((picture["predicted"] - picture["observed"]).abs().max())
    sentence = Message(
        "The fitted probabilities differ from the observed rates by up to {points:.1f} percentage "
        "points, more than chance would explain ({test}). A curve or an interaction may be "
        "missing.",
        points=100 * gap,
        test=figures,
    )
    return Check("calibration", Verdict.found, sentence, picture, undermines=gap > LARGE_GAP)
