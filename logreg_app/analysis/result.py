"""All that can be said of a fit, in one place. Each part is computed when it is asked for."""

from dataclasses import dataclass, replace

import pandas as pd

from logreg.cached import cached_property
from logreg.checks import Array
from logreg_app.analysis import findings
from logreg_app.analysis.checks.check import Check
from logreg_app.analysis.checks.influence import influence_table
from logreg_app.analysis.checks.run import run_checks
from logreg_app.analysis.cross_validation import CrossValidation, validate
from logreg_app.analysis.estimates.comparison import Comparison, compare
from logreg_app.analysis.estimates.effects import Effect, average_effect
from logreg_app.analysis.estimates.features import (
    crude_coefficients,
    inflation_factors,
    likelihood_ratio_tests,
)
from logreg_app.analysis.fitted import Fitted, fit_terms
from logreg_app.analysis.folds import Progress
from logreg_app.analysis.handover.summary import summary
from logreg_app.design.choices import Choices, check_options
from logreg_app.design.chosen_terms import number_named
from logreg_app.design.prepare import Design
from logreg_app.reader.read import Source
from logreg_app.reader.table import FileFormat
from logreg_app.report.document import report

FITTING_CHOICES = ("lam", "penalty", "standardise", "firth", "per", "intervals")


@dataclass(frozen=True, eq=False, repr=False)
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
    def notes(self) -> list[str]:
        return [str(note) for note in findings.notes(self)]

    def summary(self) -> str:
        return summary(self)

    def __repr__(self) -> str:
        return self.summary()

    @cached_property
    def tests(self) -> pd.DataFrame:
        return likelihood_ratio_tests(self)

    @cached_property
    def crude(self) -> pd.DataFrame:
        return crude_coefficients(self)

    @cached_property
    def vif(self) -> "pd.Series[float]":
        return inflation_factors(self)["vif"]

    @cached_property
    def influence(self) -> pd.DataFrame:
        return influence_table(self)

    @cached_property
    def checks(self) -> tuple[Check, ...]:
        return tuple(run_checks(self))

    def effect(self, feature: str, by: str | None = None) -> Effect:
        return average_effect(self, feature, by)

    def compare(self, other: "Analysis", folds: int = 5, seed: int = 0) -> Comparison:
        return compare(self, other, folds, seed)

    def cross_validate(
        self, folds: int = 5, seed: int = 0, progress: Progress | None = None
    ) -> CrossValidation:
        return validate(self, folds, seed, progress)

    def report(
        self, source: str = "", folds: int = 5, seed: int = 0, threshold: float = 0.5
    ) -> str:
        """One HTML page that works offline. `source` names the data in its heading."""
        return report(self, self.tests, self.checks, source, folds, seed, threshold)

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
