"""Quality on held-out rows. Each fold learns its Recipe and θ from the other folds alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg import Status
from logreg.checks import Array
from logreg.loss import Objective
from logreg.model import log_odds
from logreg.solver.lambda_path import fit_path
from logreg.stats import metrics
from logreg.stats.folds import stratified_folds
from logreg_app.analysis.fit import fit_terms
from logreg_app.design.choices import Choices, resolve
from logreg_app.design.recipe import Recipe
from logreg_app.design.row_selection import select_rows
from logreg_app.errors import DataError
from logreg_app.reader.table import Table
from logreg_app.scoring.quality import Quality
from logreg_app.text import Message

Progress = Callable[[float], object]


class Fold(NamedTuple):
    terms: tuple[str, ...]
    X: Array
    y: Array
    held_out: NDArray[np.bool_]  # among the rows used
    held_out_X: Array
    unseen: int  # held-out rows with a level that the other folds lack


class Folds:
    """The rows in use, dealt into folds that each hold both classes."""

    def __init__(self, table: Table, choices: Choices, folds: int, seed: int) -> None:
        if folds < 2:
            raise DataError("Cross-validation needs at least 2 folds.")
        self.table, self.choices = table, resolve(table, choices)
        self.rows, self.y, row_counts = select_rows(table, self.choices)
        Recipe.learn(table, self.choices, self.rows).check(len(self.rows))

        rare_rows = min(row_counts.positives, row_counts.negatives)
        rare_labels = (
            row_counts.positive if rare_rows == row_counts.positives else row_counts.negative
        )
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
        self.of_row = stratified_folds(self.y, self.count, seed)

    def each(self, progress: Progress | None) -> Iterator[Fold]:
        for number in range(self.count):
            yield self.build(self.of_row == number)
            if progress:
                progress((number + 1) / self.count)

    def build(self, held_out: NDArray[np.bool_]) -> Fold:
        recipe = Recipe.learn(self.table, self.choices, self.rows[~held_out])
        inputs = recipe.inputs(self.table, self.rows[~held_out])
        new = recipe.inputs(self.table, self.rows[held_out])
        # An unseen level takes the average of the known ones. Dropping its row would flatter
        # the model, and calling it the reference level would make that choice matter.
        unseen = np.isnan(new)
        if unseen.any():
            np.copyto(new, inputs.mean(axis=0), where=unseen)
        X, held_out_X = recipe.expand(inputs), recipe.expand(new)
        unseen_rows = int(unseen.any(axis=1).sum())
        return Fold(recipe.terms, X, self.y[~held_out], held_out, held_out_X, unseen_rows)


@dataclass(frozen=True, eq=False)
class CrossValidation(Quality):
    """Each row in use, scored by the fit that did not see it."""

    fold: NDArray[np.int64]
    folds: int
    separated_folds: int
    unseen_rows: int
    notes: tuple[Message, ...]

    @cached_property
    def fold_aucs(self) -> Array:
        groups = (self.fold == number for number in range(self.folds))
        return np.array([metrics.auc(self.y[rows], self.log_odds[rows]) for rows in groups])

    @cached_property
    def auc(self) -> float:
        """The mean over folds: pooling would rank scores of different fits against each other."""
        return float(self.fold_aucs.mean())

    @property
    def auc_spread(self) -> float:
        return float(self.fold_aucs.std(ddof=1))


def cross_validate(
    table: Table, choices: Choices, folds: int = 5, seed: int = 0, progress: Progress | None = None
) -> CrossValidation:
    split = Folds(table, choices, folds, seed)
    z = np.empty(len(split.y))
    separated = unseen = 0
    previous: dict[str | None, float] = {}
    for fold in split.each(progress):
        names = (None, *fold.terms)
        start = np.array([previous.get(name, 0.0) for name in names]) if previous else None
        fit = fit_terms(fold.X, fold.y, choices, start)
        if fit.status == Status.converged:
            previous = dict(zip(names, fit.theta, strict=True))
        else:
            separated += 1
            if previous:  # with no minimum, θ remembers its start, which saw the held-out rows
                fit, previous = fit_terms(fold.X, fold.y, choices), {}
        z[fold.held_out] = log_odds(fit.theta, fold.held_out_X)
        unseen += fold.unseen
        del fold  # before the next one is built
    notes = (*split.notes, *fold_notes(split.count, separated, unseen))
    return CrossValidation(split.y, z, split.of_row, split.count, separated, unseen, notes)


def fold_notes(folds: int, separated: int, unseen: int) -> Iterator[Message]:
    if separated:
        yield Message(
            "In {count} of {folds} folds the training rows were separable. The classes predicted "
            "there hold, but log loss and calibration depend on where the fit stopped. "
            "Firth's correction or a penalty settles that.",
            count=separated,
            folds=folds,
        )
    if unseen:
        yield Message(
            "Held-out rows with a level that their training rows lacked: {count:,}. "
            "They were scored with the average of the known levels.",
            count=unseen,
        )


@dataclass(frozen=True, eq=False)
class HeldOutPath:
    """Mean log loss for each λ, without the λ term."""

    lams: Array
    training: Array
    held_out: Array
    held_out_error: Array  # the standard error of that mean, over the folds
    folds: int
    notes: tuple[Message, ...]

    @property
    def best(self) -> int:
        return int(self.held_out.argmin())


def held_out_path(
    table: Table,
    choices: Choices,
    lams: Sequence[float] | Array,
    folds: int = 5,
    seed: int = 0,
    progress: Progress | None = None,
) -> HeldOutPath:
    split = Folds(table, choices, folds, seed)
    training, held_out = [], []
    for fold in split.each(progress):
        fits = fit_path(fold.X, fold.y, lams, choices.penalty, choices.standardise)
        new_y = split.y[fold.held_out]
        thetas = np.array([fit.theta for fit in fits])
        training.append(Objective(fold.X, fold.y).costs(thetas))
        held_out.append(Objective(fold.held_out_X, new_y).costs(thetas))
        del fold
    return HeldOutPath(
        lams=np.array(lams, dtype=float),
        training=np.mean(training, axis=0),
        held_out=np.average(held_out, axis=0, weights=np.bincount(split.of_row)),
        held_out_error=np.std(held_out, axis=0, ddof=1) / np.sqrt(split.count),
        folds=split.count,
        notes=tuple(split.notes),
    )
