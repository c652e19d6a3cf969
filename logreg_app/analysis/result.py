"""All that can be said of a fit, in one place. Each part is computed when it is asked for."""

from dataclasses import dataclass, replace

import pandas as pd

from logreg import Status
from logreg.checks import Array
from logreg_app.analysis.cross_validation import CrossValidation, cross_validate
from logreg_app.analysis.fitted import Fitted, fit_terms
from logreg_app.analysis.folds import Progress
from logreg_app.design.choices import Choices, check_options
from logreg_app.design.chosen_terms import number_named
from logreg_app.design.prepare import Design
from logreg_app.design.subsets import with_rows
from logreg_app.reader.read import Source
from logreg_app.reader.table import FileFormat
from logreg_app.text import Message

FITTING_CHOICES = ("lam", "penalty", "standardise", "firth", "per", "intervals")


@dataclass(frozen=True, eq=False)
class Analysis(Fitted):
    @property
    def target(self) -> str:
        return self.design.target

    @property
    def positive(self) -> list[str]:
        return list(self.design.positive)

    @property
    def features(self) -> list[str]:
        return [feature.name for feature in self.design.recipe.features]

    @property
    def rows_used(self) -> int:
        return self.design.row_counts.used

    @property
    def cases(self) -> int:
        return self.design.cases

    def cross_validate(
        self, folds: int = 5, seed: int = 0, progress: Progress | None = None
    ) -> CrossValidation:
        """Held-out scores of the rows to which the model gives a probability."""
        if self.status != Status.quasi_separated or self.fit.separated_rows is None:
            return cross_validate(self.design, self.choices, folds, seed, progress)
        determined = with_rows(self.design, ~self.fit.separated_rows)
        result = cross_validate(determined, self.choices, folds, seed, progress)
        note = Message(
            "Left out of these figures, since the data gives them no probability: {count:,} of "
            "{cases:,} cases. Firth's correction takes them in.",
            count=self.cases - determined.cases,
            cases=self.cases,
        )
        return replace(result, notes=(note, *result.notes))

    def predict(
        self, source: Source, threshold: float | None = None, file_format: FileFormat | None = None
    ) -> pd.DataFrame:
        return self.model.predict(source, threshold, file_format)


def fit_design(design: Design, choices: Choices, start: Array | None = None) -> Analysis:
    """Fit a prepared design. Only the FITTING_CHOICES are read from `choices`."""
    choices = replace(design.choices, **{name: getattr(choices, name) for name in FITTING_CHOICES})
    check_options(choices)
    features = design.recipe.features
    per = tuple((number_named(features, name).name, step) for name, step in choices.per)
    fit = fit_terms(design.X, design.y, design.weights, choices, start)
    return Analysis(design, replace(choices, per=per), fit)
