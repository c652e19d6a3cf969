"""From a table and choices to X and y."""

from dataclasses import dataclass

from logreg.cached import cached_property
from logreg.checks import Array
from logreg_app.design.account.notes import design_notes
from logreg_app.design.choices import Choices
from logreg_app.design.counts import case_weights
from logreg_app.design.features import Positions
from logreg_app.design.recipe import Recipe
from logreg_app.design.resolve import settle
from logreg_app.design.row_selection import RowCounts, select_rows
from logreg_app.errors import DataError
from logreg_app.limits import check_name
from logreg_app.reader.table import Table
from logreg_app.text import Message


@dataclass(frozen=True, eq=False)
class Design:
    """The rows in use, in the file's units.

    `table` has the user's readings applied, and `choices` are `asked` with every guess made.
    `rows` never fall, but a row of events and trials comes twice: as positive, and as negative.
    """

    table: Table
    choices: Choices
    recipe: Recipe
    inputs: Array
    X: Array
    y: Array
    rows: Positions
    row_counts: RowCounts
    weights: Array | None  # the cases that each row stands for, or None for one each
    asked: Choices

    @property
    def cases(self) -> int:
        return self.row_counts.cases

    @cached_property
    def notes(self) -> tuple[Message, ...]:
        """All that was guessed, merged, converted or dropped on the way from the file."""
        return tuple(design_notes(self.table, self.asked, self.choices, self.rows, self.row_counts))

    @property
    def target(self) -> str:
        return self.choices.target or ""

    @property
    def positive(self) -> tuple[str, ...]:
        return self.row_counts.positive

    @property
    def negative(self) -> tuple[str, ...]:
        return self.row_counts.negative


def prepare(table: Table, asked: Choices) -> Design:
    """Choose the rows, learn the Recipe from them and build the terms. No fit is made."""
    table, choices = settle(table, asked)
    rows, y, row_counts = select_rows(table, choices)
    weights = case_weights(table, choices, rows, y)
    recipe = Recipe.learn(table, choices, rows, weights)
    recipe.check(len(rows), weights)
    for name in choices.target or "", *(choices.features or ()):
        check_name(name)
    if not recipe.input_is_dummy:
        raise DataError(
            "Each chosen feature has one value in all the rows used: {columns}. "
            "Choose a feature that varies.",
            columns=choices.features,
        )
    inputs = recipe.inputs(table, rows)
    X = recipe.expand(inputs)
    return Design(table, choices, recipe, inputs, X, y, rows, row_counts, weights, asked)
