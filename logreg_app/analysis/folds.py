"""Deal the cases into folds. Each fold learns its Recipe from the other folds alone."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.loss import Objective
from logreg.stats.folds import fold_weights
from logreg_app.design.features import Positions
from logreg_app.design.prepare import Design
from logreg_app.design.recipe import Recipe
from logreg_app.errors import DataError
from logreg_app.text import Message

Progress = Callable[[float], object]


class Part(NamedTuple):
    X: Array
    y: Array
    weights: Array | None

    def costs(self, thetas: Array) -> Array:
        return Objective(self.X, self.y, weights=self.weights).costs(thetas)


class Fold(NamedTuple):
    terms: tuple[str, ...]
    training: Part
    held_out: Part
    is_held_out: NDArray[np.bool_]
    unseen: int  # held-out cases with a level that the other folds lack


class Folds:
    """The cases in use, dealt into folds that each hold both classes."""

    def __init__(self, design: Design, folds: int, seed: int) -> None:
        if folds < 2:
            raise DataError("Cross-validation needs at least 2 folds.")
        self.table, self.choices = design.table, design.choices
        counts = design.row_counts
        rare_rows = min(counts.positives, counts.negatives)
        rare_labels = counts.positive if rare_rows == counts.positives else counts.negative
        if rare_rows < 2:
            raise DataError(
                "The class {labels} has only one row. Testing on held-out rows needs at least "
                "two of each class: one to learn from and one to test on.",
                labels=rare_labels,
            )
        self.count = min(folds, rare_rows)
        self.notes: list[Message] = []
        if self.count < folds:
            self.notes.append(
                Message(
                    "The class {labels} has only {rows} rows, too few for {folds} folds, "
                    "so {rows} folds are used.",
                    labels=rare_labels,
                    rows=rare_rows,
                    folds=folds,
                )
            )
        # A counted row comes once for each fold that holds some of its cases.
        held = fold_weights(design.y, self.count, seed, design.weights)
        places, self.of_row = np.nonzero(held.T)
        self.rows, self.y = design.rows[places], design.y[places]
        self.weights = None if design.weights is None else held[self.of_row, places]

    def each(self, progress: Progress | None) -> Iterator[Fold]:
        for number in range(self.count):
            checkpoint()
            yield self.build(self.of_row == number)
            if progress:
                progress((number + 1) / self.count)

    def take(self, chosen: NDArray[np.bool_]) -> tuple[Positions, Array, Array | None]:
        weights = None if self.weights is None else self.weights[chosen]
        return self.rows[chosen], self.y[chosen], weights

    def build(self, held_out: NDArray[np.bool_]) -> Fold:
        rows, y, weights = self.take(~held_out)
        new_rows, new_y, new_weights = self.take(held_out)
        recipe = Recipe.learn(self.table, self.choices, rows, weights)
        inputs, new = recipe.inputs(self.table, rows), recipe.inputs(self.table, new_rows)
        # An unseen level takes the average of the known ones. Dropping its row would flatter
        # the model, and calling it the reference level would make that choice matter.
        unseen = np.isnan(new)
        if unseen.any():
            np.copyto(new, np.average(inputs, axis=0, weights=weights), where=unseen)
        return Fold(
            recipe.terms,
            Part(recipe.expand(inputs), y, weights),
            Part(recipe.expand(new), new_y, new_weights),
            held_out,
            int(np.sum(unseen.any(axis=1) * (1 if new_weights is None else new_weights))),
        )
