"""The scores of a set of predictions and their charts, each with its name and its meaning."""

import math
from typing import NamedTuple

from logreg_app.analysis.cross_validation import CrossValidation
from logreg_app.charts.results import quality as charts
from logreg_app.charts.theme import Figure
from logreg_app.scoring.quality import Quality
from logreg_app.text import tr


class Score(NamedTuple):
    name: str
    value: str
    meaning: str


class Panel(NamedTuple):
    figure: Figure
    title: str
    meaning: str


def scores(quality: Quality, threshold: float) -> dict[str, Score]:
    about = {
        "accuracy": (tr("Accuracy"), tr("The share of cases predicted rightly.")),
        "baseline": (tr("Baseline"), tr("The accuracy of always naming the larger class.")),
        "precision": (tr("Precision"), tr("Of the cases predicted positive, the share that are.")),
        "recall": (
            tr("Recall"),
            tr("Of the positive cases, the share that are found. Also called sensitivity."),
        ),
        "specificity": (
            tr("Specificity"),
            tr("Of the negative cases, the share that are predicted negative."),
        ),
        "f1": ("F1", tr("Precision and recall in one number, high only when both are.")),
        "log_loss": (tr("Log loss"), tr("The mean cost of a case. Lower is better.")),
        "auc": (
            "AUC",
            tr("The chance that a positive case outscores a negative one: 0.5 is a guess."),
        ),
    }
    values = quality.summary(threshold)
    found = {
        key: Score(name, _written(key, values[key]), meaning)
        for key, (name, meaning) in about.items()
    }
    if isinstance(quality, CrossValidation):
        name, value, meaning = found["auc"]
        spread = tr("After ± stands its standard deviation over the folds.")
        found["auc"] = Score(name, f"{value} ± {quality.auc_spread:.3f}", f"{meaning} {spread}")
    return found


def _written(key: str, value: float) -> str:
    if math.isnan(value):
        return "–"
    return f"{value:.3f}" if key in ("f1", "log_loss", "auc") else f"{value:.1%}"


def panels(quality: Quality, class_names: tuple[str, str], threshold: float) -> dict[str, Panel]:
    counts = quality.confusion(threshold)
    confusion = Panel(
        charts.confusion_chart(counts, class_names),
        tr("Confusion matrix"),
        tr(
            "The diagonal holds the cases predicted rightly; the other two cells are the two "
            "kinds of mistake."
        ),
    )
    if not (counts.positives and counts.negatives):
        return {"confusion": confusion}
    groups = quality.calibration
    return {
        "confusion": confusion,
        "roc": Panel(
            charts.roc_chart(quality.roc, counts),
            tr("ROC curve"),
            tr(
                "A lower threshold catches more positives, and raises more false alarms. Closer "
                "to the top left is better."
            ),
        ),
        "precision-recall": Panel(
            charts.precision_recall_chart(quality.precision_recall, counts),
            tr("Precision and recall"),
            tr(
                "The more of the positives you want to find, the less you can trust each "
                "positive prediction."
            ),
        ),
        "gains": Panel(
            charts.gains_chart(quality.gains, counts),
            tr("Gains"),
            tr(
                "If you can act on only some of the cases, start with the likeliest. The curve "
                "shows how many of the positives you then reach."
            ),
        ),
        "calibration": Panel(
            charts.calibration_chart(groups.predicted, groups.observed, threshold),
            tr("Calibration"),
            tr(
                "On the diagonal, probabilities are honest: of the cases given 70%, about 70% "
                "are positive."
            ),
        ),
    }
