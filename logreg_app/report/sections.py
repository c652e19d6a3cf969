"""What the report says, section by section."""

from collections.abc import Iterable, Iterator

import pandas as pd

from logreg_app.analysis import findings
from logreg_app.analysis.checks.check import Check, Verdict
from logreg_app.analysis.cross_validation import CrossValidation
from logreg_app.analysis.estimates.effects import average_effect, partners
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.handover.journal import journal_table
from logreg_app.charts.results.checks import picture
from logreg_app.charts.results.effect import effect_chart
from logreg_app.charts.results.estimates import forest, ranked, ranking, tabled
from logreg_app.report import account, captions, odds_table, scores
from logreg_app.report.markup import Markup, chart, table, tag
from logreg_app.report.tables import effect_table, tests_table
from logreg_app.scoring.predictions import class_names
from logreg_app.text import Message, tr

MOST_EFFECTS = 6


def paragraph(sentences: Iterable[Message], **attributes: str) -> Markup:
    return tag("p", " ".join(map(str, sentences)), **attributes)


def rows_used(fitted: Fitted) -> Iterator[Markup]:
    notes = (*fitted.design.notes, *findings.left_out(fitted))
    yield tag("ul", *(tag("li", note) for note in notes))


def odds_ratios(fitted: Fitted, checks: Iterable[Check]) -> Iterator[Markup]:
    for check in checks:
        if check.undermines:
            yield paragraph([check.sentence], class_="warning")
    journal = journal_table(fitted)
    yield odds_table.as_html(journal)
    if entries := tabled(journal, findings.by_strength(fitted)):
        figure = forest(journal, fitted.coefficients, entries)
        yield chart(figure, captions.forest_caption(fitted, len(entries)))
    figures = (f"{name} = {value}" for name, value in account.fit_figures(fitted).items())
    yield tag("p", " · ".join(figures))
    if test := account.overall_test(fitted):
        yield tag("p", test)


def what_matters(fitted: Fitted, tests: pd.DataFrame) -> Iterator[Markup]:
    if fitted.has_inference:
        yield chart(ranking(tests), " ".join(map(str, captions.ranking_caption(fitted, tests))))
        yield tests_table(tests)


def effects(fitted: Fitted, tests: pd.DataFrame) -> Iterator[Markup]:
    design = fitted.design
    names = [feature.name for feature in design.recipe.features if feature.input_names]
    order = {name: rank for rank, name in enumerate(ranked(tests).index)}
    shown = sorted(names, key=lambda name: order.get(name, len(order)))[:MOST_EFFECTS]
    yield tag("p", captions.effect_caption(fitted))
    if len(shown) < len(names):
        some = Message(
            "Shown for {count} of the {total} features.", count=len(shown), total=len(names)
        )
        yield paragraph([some])
    for name in shown:
        effect = average_effect(fitted, name, next(iter(partners(design, name)), None))
        figure = chart(effect_chart(effect, fitted.model.event, height=280))
        notes = paragraph(effect.notes, class_="small")
        yield tag("div", tag("h3", name), figure, notes, effect_table(effect), class_="together")


def check_list(checks: Iterable[Check]) -> Iterator[Markup]:
    verdicts = {
        Verdict.found: tr("needs attention"),
        Verdict.clear: tr("clear"),
        Verdict.skipped: tr("not checked"),
    }
    for check in checks:
        verdict = tag("span", verdicts[check.verdict], class_=f"verdict {check.verdict}")
        words = tag("div", tag("h3", check.title, " ", verdict), tag("p", check.sentence))
        figure = picture(check)
        yield tag("div", words, chart(figure) if figure else "", class_="together pair")


def held_out(fitted: Fitted, validation: CrossValidation, threshold: float) -> Iterator[Markup]:
    how = Message(
        "Each case is predicted by a model that never saw it, in {folds} folds. It counts as "
        "predicted positive from a probability of {threshold:g} up.",
        folds=validation.folds,
        threshold=threshold,
    )
    yield paragraph([how, *validation.notes])
    training = scores.scores(fitted.training, threshold)
    rows = (
        (score.name, score.value, training[key].value)
        for key, score in scores.scores(validation, threshold).items()
    )
    yield table((tr("Score"), tr("Held-out rows"), tr("Training rows")), rows)
    names = class_names(fitted.design.positive, fitted.design.negative)
    figures = (
        chart(panel.figure, tag("b", panel.title), " ", panel.meaning)
        for panel in scores.panels(validation, names, threshold).values()
    )
    yield tag("div", *figures, class_="pair")
