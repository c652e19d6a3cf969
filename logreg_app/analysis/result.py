"""A fitted design and what can be said about it. All but the fit is computed when asked for."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from logreg import Fit, Status
from logreg.checks import Array
from logreg.model import log_odds
from logreg.stats import inference
from logreg_app.analysis.cross_validation import CrossValidation, Progress, cross_validate
from logreg_app.analysis.fit import fit_terms
from logreg_app.design.choices import Choices, check_options
from logreg_app.design.prepare import Design
from logreg_app.design.recipe import INTERCEPT
from logreg_app.errors import DataError
from logreg_app.reader.read import Source
from logreg_app.reader.table import FileFormat
from logreg_app.scoring.model import Model
from logreg_app.scoring.quality import Quality


@dataclass(frozen=True, eq=False)
class Analysis:
    design: Design
    choices: Choices
    fit: Fit

    @property
    def status(self) -> Status:
        return self.fit.status

    @property
    def rows_used(self) -> int:
        return len(self.design.y)

    @property
    def terms(self) -> tuple[str, ...]:
        """One name for each entry of θ."""
        return (INTERCEPT, *self.design.recipe.terms)

    @property
    def redundant_terms(self) -> list[str]:
        return [self.terms[index] for index in self.fit.redundant]

    @property
    def unbounded_terms(self) -> list[str]:
        return [self.terms[index] for index in self.fit.unbounded]

    @property
    def has_inference(self) -> bool:
        """Whether standard errors mean anything: a penalty biases θ towards 0 on purpose."""
        return not self.choices.lam and self.status in (Status.converged, Status.quasi_separated)

    @cached_property
    def uncertainty(self) -> inference.Uncertainty:
        return inference.uncertainty(self.fit, self.design.X)

    @property
    def covariance(self) -> Array:
        if not self.has_inference:
            return np.full((len(self.terms),) * 2, np.nan)
        return self.uncertainty.covariance

    @cached_property
    def likelihood(self) -> inference.Likelihood:
        return inference.likelihood(self.fit, self.design.X, self.design.y)

    @property
    def log_likelihood(self) -> float:
        return self.likelihood.log_likelihood

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """One row a term, in the file's units. NaN stands where a number would mean nothing."""
        wald = inference.wald(self.fit.theta, self.covariance)
        estimate = self.fit.theta.copy()
        estimate[[*self.fit.redundant, *self.fit.unbounded]] = np.nan
        if self.status not in (Status.converged, Status.quasi_separated):
            estimate[:] = np.nan
        with np.errstate(over="ignore", under="ignore"):
            columns = {
                "estimate": estimate,
                "std_error": wald.std_error,
                "z": wald.z,
                "p_value": wald.p,
                "ci_lower": wald.lower,
                "ci_upper": wald.upper,
                "odds_ratio": np.exp(estimate),
                "odds_ratio_lower": np.exp(wald.lower),
                "odds_ratio_upper": np.exp(wald.upper),
            }
        return pd.DataFrame(columns, index=pd.Index(self.terms, name="term"))

    @cached_property
    def training(self) -> Quality:
        """Scores on the very rows that were fitted, which flatter the model."""
        return Quality(self.design.y, log_odds(self.fit.theta, self.design.X))

    def cross_validate(
        self, folds: int = 5, seed: int = 0, progress: Progress | None = None
    ) -> CrossValidation:
        return cross_validate(self.design.table, self.choices, folds, seed, progress)

    @cached_property
    def model(self) -> Model:
        """All that prediction needs, without the rows."""
        if self.status != Status.converged:
            raise DataError(
                "This fit has no finite estimates, so its probabilities would be arbitrary. "
                "Use Firth's correction (firth=True) or a penalty (lam=1)."
            )
        design, table = self.design, self.design.table
        unnamed = () if table.has_header else tuple(table.names)
        return Model(
            design.recipe, self.fit.theta, design.target, design.positive, design.negative, unnamed
        )

    def predict(
        self, source: Source, threshold: float = 0.5, file_format: FileFormat | None = None
    ) -> pd.DataFrame:
        return self.model.predict(source, threshold, file_format)


def fit_design(design: Design, choices: Choices, start: Array | None = None) -> Analysis:
    """Fit a prepared design. Only lam, penalty, standardise and firth are read from `choices`."""
    choices = replace(
        design.choices,
        lam=choices.lam,
        penalty=choices.penalty,
        standardise=choices.standardise,
        firth=choices.firth,
    )
    check_options(choices)
    return Analysis(design, choices, fit_terms(design.X, design.y, choices, start))
