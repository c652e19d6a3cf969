"""How to read each chart, on the page and in the report alike."""

import pandas as pd

from logreg_app.analysis.fitted import Fitted
from logreg_app.charts.results.estimates import MOST_DRAWN, ranked
from logreg_app.text import Message, tr


def forest_caption(fitted: Fitted, terms: int) -> str:
    reading = (
        tr(
            "The adjusted odds ratios. Where a 95% interval crosses the line at 1, the term may "
            "have no effect."
        )
        if fitted.has_inference
        else tr(
            "The adjusted odds ratios. A term on the line at 1 has no effect on the prediction."
        )
    )
    return " ".join([reading, *map(str, _left_off(terms))])


def ranking_caption(fitted: Fitted, tests: pd.DataFrame) -> list[Message]:
    groups = fitted.design.recipe.groups
    sentences = [
        Message(
            "One likelihood-ratio test for each feature, with all its terms at once. By chance "
            "alone χ² is about its degrees of freedom, so those are subtracted. Grey bars have "
            "p of 0.05 or more."
        )
    ]
    if fitted.choices.firth:
        sentences.append(Message("The tests use Firth's penalised likelihood."))
    if any(len(group.features) > 1 for group in groups):
        sentences.append(Message("A feature is tested in the model without its own interactions."))
    if untested := list(tests.index.difference(ranked(tests).index, sort=False)):
        sentences.append(Message("No test can be made for {features}.", features=untested))
    return sentences + _left_off(len(groups) - len(untested))


def effect_caption(fitted: Fitted) -> str:
    sentences = [
        tr(
            "Every case is given the same value of the feature and keeps its other values, and "
            "the predicted probabilities are averaged."
        ),
        tr("The shading or whisker is the 95% interval.") if fitted.has_inference else "",
        tr(
            "Rings are the observed rates, larger where they rest on more cases. They are not "
            "adjusted for the other features, so they need not follow the prediction."
        ),
    ]
    return " ".join(filter(None, sentences))


def _left_off(count: int) -> list[Message]:
    return [Message("The {count} strongest terms are drawn.", count=MOST_DRAWN)] * (
        count > MOST_DRAWN
    )
