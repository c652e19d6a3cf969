"""From a table and choices to X and y."""

from dataclasses import dataclass

from logreg.checks import Array
from logreg_app.design.choices import Choices, resolve
from logreg_app.design.features import Positions
from logreg_app.design.recipe import Recipe
from logreg_app.design.row_selection import RowCounts, select_rows
from logreg_app.errors import DataError
from logreg_app.limits import check_name
from logreg_app.reader.table import Table


@dataclass(frozen=True, eq=False)
class Design:
    """The rows in use, in the file's units. `choices` are the resolved ones behind them."""

    table: Table
    choices: Choices
    recipe: Recipe
    inputs: Array
    X: Array
    y: Array
    rows: Positions
    row_counts: RowCounts

    @property
    def target(self) -> str:
        return self.choices.target or ""

    @property
    def positive(self) -> tuple[str, ...]:
        return self.row_counts.positive

    @property
    def negative(self) -> tuple[str, ...]:
        return self.row_counts.negative


def prepare(table: Table, choices: Choices) -> Design:
    """Choose the rows, learn the Recipe from them and build the terms. No fit is made."""
    choices = resolve(table, choices)
    rows, y, row_counts = select_rows(table, choices)
    recipe = Recipe.learn(table, choices, rows)
    recipe.check(len(rows))
    for name in choices.target or "", *(choices.features or ()):
        check_name(name)
    if not recipe.input_is_dummy:
        raise DataError(
            "Each chosen feature has one value in all the rows used: {columns}. "
            "Choose a feature that varies.",
            columns=choices.features,
        )
    inputs = recipe.inputs(table, rows)
    return Design(table, choices, recipe, inputs, recipe.expand(inputs), y, rows, row_counts)
