"""How far the choices lead: to a design, a question or an error. The controls work in each case."""

from dataclasses import dataclass

from logreg.cached import cached_property
from logreg_app.design.choices import COUNTING, Choices
from logreg_app.design.guesses.defaults import Review, review_columns
from logreg_app.design.prepare import Design
from logreg_app.errors import DataError, Question
from logreg_app.reader.readings import read_as
from logreg_app.reader.table import Table
from logreg_app.settings import selection
from logreg_app.ui import pipeline, state
from logreg_app.ui.cache import remember
from logreg_app.ui.work.panel import section


@dataclass(frozen=True)
class Overview:
    table: Table  # with the visitor's readings applied
    target: str | None
    choices: Choices  # resolved if there is a design
    design: Design | None
    problem: DataError | None

    @cached_property
    def reviews(self) -> dict[str, Review]:
        target, counting = self.target or "", self.choices.counting
        return remember(
            "reviews",
            (reading_key(), target, counting, self.choices.values),
            lambda: review_columns(self.table, target, counting),
        )

    @cached_property
    def features(self) -> tuple[str, ...]:
        if self.choices.features is not None:
            return self.choices.features
        # To choose a possible count as a feature would answer the question about it.
        answers = self.problem.answers if isinstance(self.problem, Question) else []
        undecided = {answer.get(role) for answer in answers for role in COUNTING}
        return tuple(n for n, review in self.reviews.items() if review.use and n not in undecided)


def reading_key() -> object:
    return pipeline.table_key(), state.settings().values, state.settings().readings


def current() -> Overview:
    source, settings = pipeline.table(), state.settings()
    choices, problem = None, None
    try:
        with section():
            choices = pipeline.choices()
            design = pipeline.design()
            return Overview(design.table, design.target, design.choices, design, None)
    except DataError as error:
        problem = error
    table = remember(
        "as read", reading_key(), lambda: read_as(source, settings.values, settings.readings)
    )
    if choices is None:
        return Overview(table, None, Choices(), None, problem)
    key = pipeline.table_key(), choices
    target = remember("target", key, lambda: selection.target_of(table, settings))
    return Overview(table, target, choices, None, problem)
