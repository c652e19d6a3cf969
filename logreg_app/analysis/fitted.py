"""A design with its fit: the estimates, how sure they are, and the model that they make."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

import logreg
from logreg import Fit, Status
from logreg.cached import cached_property
from logreg.checks import Array
from logreg.solver.collinearity import NullSpace, find_null_space
from logreg.stats import inference
from logreg.stats.profile import Profile
from logreg_app.analysis.separation import Cause, find_cause
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import Design
from logreg_app.design.recipe import INTERCEPT
from logreg_app.errors import DataError
from logreg_app.scoring.model import Direction, Model
from logreg_app.scoring.quality import Quality, scores


def fit_terms(
    X: Array, y: Array, weights: Array | None, choices: Choices, start: Array | None = None
) -> Fit:
    """Call the fit that the choices ask for."""
    if choices.firth:
        return logreg.firth(X, y, weights=weights)
    penalty, standardise = choices.penalty, choices.standardise
    return logreg.fit(
        X, y, choices.lam, penalty=penalty, start=start, standardise=standardise, weights=weights
    )


@dataclass(frozen=True, eq=False)
class Fitted:
    design: Design
    choices: Choices
    fit: Fit

    def refit(self, design: Design) -> "Fitted":
        """Another design, fitted in the same way."""
        fit = fit_terms(design.X, design.y, design.weights, self.choices)
        return Fitted(design, self.choices, fit)

    @property
    def status(self) -> Status:
        return self.fit.status

    @property
    def cases(self) -> int:
        return self.design.cases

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
    def can_predict(self) -> bool:
        """Whether the data determines some probabilities, at least."""
        return self.status in (Status.converged, Status.quasi_separated)

    @property
    def has_inference(self) -> bool:
        """Whether standard errors mean anything: a penalty biases θ towards 0 on purpose."""
        return self.can_predict and not self.choices.lam

    @property
    def is_maximum_likelihood(self) -> bool:
        return self.has_inference and not self.choices.firth

    @property
    def intervals(self) -> str:
        return self.choices.intervals or ("profile" if self.choices.firth else "wald")

    @cached_property
    def uncertainty(self) -> inference.Uncertainty:
        return inference.uncertainty(self.fit, self.design.X, self.design.weights)

    @property
    def covariance(self) -> Array:
        if not self.has_inference:
            return np.full((len(self.terms),) * 2, np.nan)
        return self.uncertainty.covariance

    @cached_property
    def profile(self) -> Profile:
        design = self.design
        return Profile(self.fit, design.X, design.y, design.weights, self.choices.firth)

    @cached_property
    def separation(self) -> Cause | None:
        return find_cause(self.design, self.fit)

    @cached_property
    def likelihood(self) -> inference.Likelihood:
        return inference.likelihood(self.fit, self.design.X, self.design.y, self.design.weights)

    @property
    def log_likelihood(self) -> float:
        return self.likelihood.log_likelihood

    @cached_property
    def steps(self) -> Array:
        """For each entry of θ, the change in its term that the odds ratio is given for."""
        per, terms = dict(self.choices.per), self.design.recipe.term_list
        return np.array([1.0, *(term.step(per) for term in terms for _ in range(term.width))])

    @cached_property
    def coefficients(self) -> pd.DataFrame:
        """One row a term, in the file's units. NaN stands where a number would mean nothing."""
        wald = inference.wald(self.fit.theta, self.covariance)
        lower, upper, p = wald.lower, wald.upper, wald.p
        if self.has_inference and self.intervals == "profile":
            lower, upper, p = self.profile.intervals()
        estimate = self.fit.theta.copy()
        estimate[[*self.fit.redundant, *self.fit.unbounded]] = np.nan
        if not self.can_predict:
            estimate[:] = np.nan
        with np.errstate(over="ignore", under="ignore"):
            columns = {
                "estimate": estimate,
                "std_error": wald.std_error,
                "z": wald.z,
                "p_value": p,
                "ci_lower": lower,
                "ci_upper": upper,
                "odds_ratio": np.exp(estimate * self.steps),
                "odds_ratio_lower": np.exp(lower * self.steps),
                "odds_ratio_upper": np.exp(upper * self.steps),
            }
        return pd.DataFrame(columns, index=pd.Index(self.terms, name="term"))

    @cached_property
    def training(self) -> Quality:
        """Scores on the very rows that were fitted, which flatter the model."""
        z = scores(self.fit.theta, self.design.X)
        return Quality(self.design.y, z, weights=self.design.weights)

    @cached_property
    def model(self) -> Model:
        """All that prediction needs, without the rows."""
        if not self.can_predict:
            raise DataError(
                "This fit has no finite estimates, so its probabilities would be arbitrary. "
                "Use Firth's correction (firth=True) or a penalty (lam=1)."
            )
        design, table = self.design, self.design.table
        used = {design.target, self.choices.count, *design.recipe.input_spans}
        return Model(
            design.recipe,
            self.fit.theta,
            design.target,
            design.positive,
            design.negative,
            () if table.has_header else tuple(table.names),
            count=self.choices.count,
            values=tuple(value for value in self.choices.values if value[0] in used),
            readings=tuple(reading for reading in self.choices.readings if reading[0] in used),
            undetermined=self._directions(self.uncertainty.null_space)
            if self.fit.unbounded
            else (),
            redundant=tuple(self.redundancies.values()),
            root=self._in_file_units(self.uncertainty.root).T if self.has_inference else None,
        )

    @cached_property
    def redundancies(self) -> dict[int, Direction]:
        """For each redundant entry of θ, the change of θ with it that moves no row's z."""
        if not (self.fit.redundant and self.can_predict):
            return {}
        null_space = find_null_space(self.uncertainty.terms, np.arange(len(self.terms)))
        return dict(zip(null_space.repeated.tolist(), self._directions(null_space), strict=True))

    def _in_file_units(self, columns: Array) -> Array:
        return self.uncertainty.terms.units.to_original(columns.T)

    def _directions(self, null_space: NullSpace) -> tuple[Direction, ...]:
        X = self.design.X
        changes = self._in_file_units(null_space.directions)
        # What is only rounding is cleared, lest a new row's large value magnify it.
        moves = np.abs(changes) * np.r_[1, np.maximum(X.max(axis=0), -X.min(axis=0))]
        is_rounding = moves <= null_space.allowance[:, None]
        tolerances = 2 * null_space.allowance + moves.sum(axis=1, where=is_rounding)
        return tuple(map(Direction, np.where(is_rounding, 0.0, changes), tolerances.tolist()))
