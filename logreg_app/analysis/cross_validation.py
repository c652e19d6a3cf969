"""Quality on held-out rows. Each fold learns its Recipe and θ from the other folds alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from logreg import Status
from logreg.cached import cached_property
from logreg.checks import Array
from logreg.solver.lambda_path import fit_path
from logreg_app.analysis.fitted import Fitted, fit_terms
from logreg_app.analysis.folds import Folds, Progress
from logreg_app.design.choices import Choices
from logreg_app.design.features import Positions
from logreg_app.design.prepare import Design, prepare
from logreg_app.design.subsets import with_rows
from logreg_app.errors import DataError
from logreg_app.reader.table import Table
from logreg_app.scoring.quality import Quality, scores
from logreg_app.text import Message


@dataclass(frozen=True, eq=False)
class CrossValidation(Quality):
    """Each row in use, scored by the fit that did not see it."""

    fold: Positions
    folds: int
    separated_folds: int
    unseen_rows: int
    notes: tuple[Message, ...]

    @cached_property
    def fold_aucs(self) -> Array:
        return np.array([self.among(self.fold == number).auc for number in range(self.folds)])

    @cached_property
    def auc(self) -> float:
        """The mean over folds: pooling would rank scores of different fits against each other."""
        return float(self.fold_aucs.mean())

    @property
    def auc_spread(self) -> float:
        return float(self.fold_aucs.std(ddof=1))


def validate(
    fitted: Fitted, folds: int = 5, seed: int = 0, progress: Progress | None = None
) -> CrossValidation:
    """Held-out scores of the rows to which the model gives a probability."""
    if fitted.status != Status.quasi_separated or fitted.fit.separated_rows is None:
        return cross_validate(fitted.design, fitted.choices, folds, seed, progress)
    determined = with_rows(fitted.design, ~fitted.fit.separated_rows)
    if min(determined.row_counts.positives, determined.row_counts.negatives) < 2:
        raise DataError(
            "The data gives too few cases a probability to test on held-out rows. "
            "Use Firth's correction or a penalty."
        )
    result = cross_validate(determined, fitted.choices, folds, seed, progress)
    note = Message(
        "Left out of these figures, since the data gives them no probability: {count:,} of "
        "{cases:,} cases. Firth's correction takes them in.",
        count=fitted.cases - determined.cases,
        cases=fitted.cases,
    )
    return replace(result, notes=(note, *result.notes))


def cross_validate(
    design: Design,
    choices: Choices,
    folds: int = 5,
    seed: int = 0,
    progress: Progress | None = None,
) -> CrossValidation:
    """The design gives the rows and the terms, and `choices` the way to fit them."""
    split = Folds(design, folds, seed)
    z = np.empty(len(split.y))
    separated = unseen = 0
    previous: dict[str | None, float] = {}
    for fold in split.each(progress):
        names = (None, *fold.terms)
        start = np.array([previous.get(name, 0.0) for name in names]) if previous else None
        fit = fit_terms(*fold.training, choices, start)
        if fit.status == Status.converged:
            previous = dict(zip(names, fit.theta, strict=True))
        else:
            separated += 1
            if previous:  # with no minimum, θ remembers its start, which saw the held-out rows
                fit, previous = fit_terms(*fold.training, choices), {}
        z[fold.is_held_out] = scores(fit.theta, fold.held_out.X)
        unseen += fold.unseen
        del fold  # before the next one is built
    notes = (*split.notes, *fold_notes(split.count, separated, unseen))
    return CrossValidation(
        split.y, z, split.of_row, split.count, separated, unseen, notes, weights=split.weights
    )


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
    progress: Callable[[float, HeldOutPath], object] | None = None,
) -> HeldOutPath:
    """After each fold, `progress` gets the share that is done and the path over those folds."""
    split = Folds(prepare(table, choices), folds, seed)
    cases = np.bincount(split.of_row, split.weights)
    training, held_out = [], []
    for fold in split.each(None):
        X, y, weights = fold.training
        fits = fit_path(X, y, lams, choices.penalty, choices.standardise, weights)
        thetas = np.array([fit.theta for fit in fits])
        training.append(fold.training.costs(thetas))
        held_out.append(fold.held_out.costs(thetas))
        del fold, X
        path = HeldOutPath(
            lams=np.array(lams, dtype=float),
            training=np.mean(training, axis=0),
            held_out=np.average(held_out, axis=0, weights=cases[: len(held_out)]),
            folds=len(held_out),
            notes=tuple(split.notes),
        )
        if progress:
            progress(path.folds / split.count, path)
    return path
