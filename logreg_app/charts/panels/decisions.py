"""Decisions: what a threshold does to the mistakes."""

from logreg.stats.metrics import Confusion
from logreg_app.charts.lessons.decisions import scores
from logreg_app.charts.panels import Panel
from logreg_app.charts.results.quality import confusion_chart, roc_chart
from logreg_app.charts.theme import Figure
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.screening import screening
from logreg_app.scoring.predictions import class_names
from logreg_app.scoring.quality import Quality
from logreg_app.settings.schema import Settings
from logreg_app.text import sums, tr
from logreg_app.text.lessons import passage


def mistakes(settings: Settings, projection: Projection, quality: Quality) -> Panel:
    counts = quality.confusion(settings.threshold)
    words = passage("decisions", "mistakes_sums", **_shares(counts))
    return Panel(_scores_and_counts(settings, projection, quality), words)


def roc(settings: Settings, projection: Projection, quality: Quality) -> Panel:
    counts = quality.confusion(settings.threshold)
    figures = [*_scores_and_counts(settings, projection, quality), roc_chart(quality.roc, counts)]
    words = passage("decisions", "roc_sums", auc=f"{quality.auc:.3f}", **_shares(counts))
    return Panel(figures, words)


def rare(settings: Settings) -> Panel:
    quality, names = screening(settings.ill), (tr("healthy"), tr("ill"))
    counts = quality.confusion(settings.alarm)
    strips = scores(quality.probabilities, quality.y, settings.alarm, names)
    words = passage("decisions", "rare_sums", **_shares(counts))
    return Panel([strips, confusion_chart(counts, names)], words)


def _scores_and_counts(
    settings: Settings, projection: Projection, quality: Quality
) -> list[Figure]:
    design, shown = projection.design, projection.shown
    names = class_names(design.positive, design.negative)
    h, y = quality.probabilities[shown], quality.y[shown]
    return [
        scores(h, y, settings.threshold, names, projection.areas),
        confusion_chart(quality.confusion(settings.threshold), names),
    ]


def _shares(counts: Confusion) -> dict[str, str]:
    hits, misses = counts.true_positives, counts.false_negatives
    alarms, quiet = counts.false_positives, counts.true_negatives
    return {
        "accuracy": sums.share([hits, quiet], [counts.rows]),
        "baseline": sums.share([max(counts.positives, counts.negatives)], [counts.rows]),
        "recall": sums.share([hits], [hits, misses]),
        "precision": sums.share([hits], [hits, alarms]),
        "alarms": sums.share([alarms], [alarms, quiet]),
    }
