"""The average predicted probability, with every case given the same value of one feature."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.model import log_odds, logit, sigmoid
from logreg.stats.distributions import quantiles
from logreg_app.analysis.estimates.bins import bin_means, bin_numbers
from logreg_app.analysis.estimates.steps import round_step
from logreg_app.analysis.estimates.support import Support
from logreg_app.analysis.fitted import Fitted
from logreg_app.design.chosen_terms import feature_named
from logreg_app.design.features import Feature, Positions, every_nth_case
from logreg_app.design.prepare import Design
from logreg_app.design.recipe import Recipe
from logreg_app.design.subsets import values_of, weights_of, with_features
from logreg_app.errors import DataError
from logreg_app.scoring.model import is_moved
from logreg_app.text import Message

MOST_CURVES = 6
MOST_CELLS = 100_000_000  # of X, over all points; beyond it a sample of the cases is averaged
UNUSUAL = 0.2  # the mean of Support.excess


class Curve(NamedTuple):
    at: str | float | None  # the value of the feature that the effect is split by
    predicted: pd.DataFrame  # value, probability, lower, upper, unusual, round
    observed: pd.DataFrame  # value, cases, events, rate


@dataclass(frozen=True, eq=False)
class Effect:
    feature: str
    is_levels: bool
    by: str | None
    curves: tuple[Curve, ...]
    notes: tuple[Message, ...]

    @property
    def table(self) -> pd.DataFrame:
        tables = {curve.at: curve.predicted.set_index("value") for curve in self.curves}
        return tables[None] if self.by is None else pd.concat(tables, names=["by"])


class Point(NamedTuple):
    shown: str | float
    value: float  # as Recipe.encode takes it
    is_round: bool = True  # worth a row in a table


def partners(design: Design, name: str) -> list[str]:
    """The features that share a term with this one."""
    shared = {other for key in design.recipe.spans if name in key for other in key} - {name}
    return [feature.name for feature in design.recipe.features if feature.name in shared]


def average_effect(fitted: Fitted, name: str, by: str | None = None) -> Effect:
    design = fitted.design
    feature = feature_named(design.recipe.features, name)
    partner = None if by is None else feature_named(design.recipe.features, by)
    if partner is feature:
        raise DataError("An effect can only be split by another feature.")
    weights = weights_of(design)
    values = values_of(design, feature)
    points = levels(feature) or grid(values)
    parts = splits(design, partner, weights) if partner else {None: np.arange(len(values))}
    average = Average(
        fitted, [partner, feature] if partner else [feature], len(points) * len(parts)
    )
    curves = []
    for at, rows in parts.items():
        held = [at.value] if at else []
        predicted = pd.DataFrame(
            [(point.shown, *average.at(*held, point.value), point.is_round) for point in points],
            columns=["value", "probability", "lower", "upper", "unusual", "round"],
        )
        observed = observed_rates(feature, values[rows], design.y[rows], weights[rows])
        curves.append(Curve(at.shown if at else None, predicted, observed))

    notes = average.notes
    if partner and len(partner.labels) > MOST_CURVES:
        notes.append(
            Message(
                "The {count} commonest levels of {column} are shown.",
                count=MOST_CURVES,
                column=partner.name,
            )
        )
    if any(curve.predicted["probability"].isna().any() for curve in curves):
        notes.append(Message("Where the data does not determine a probability, none is shown."))
    if any(curve.predicted["unusual"].any() for curve in curves):
        notes.append(
            Message(
                "Changing {columns} while the other features stay as they are makes cases unlike "
                "any in the data, and perhaps impossible ones. Where it does, trust the observed "
                "rates more than the model.",
                columns=[feature.name, *([partner.name] if partner else [])],
            )
        )
    return Effect(
        feature.name, bool(feature.labels), partner.name if partner else None, (*curves,), (*notes,)
    )


def levels(feature: Feature) -> list[Point]:
    return list(map(Point, feature.labels, feature.level_values))


def grid(values: Array) -> list[Point]:
    """Both ends, some round values between them, and enough others for a smooth line."""
    low, high = float(values.min()), float(values.max())
    step = round_step((high - low) / 5, values, (5, 2, 1))
    fifths = range(math.ceil(5 * low / step), math.floor(5 * high / step) + 1)
    is_round = {float(f"{k * step / 5:.15g}"): k % 5 == 0 for k in fifths}
    points = sorted(value for value in {low, high, *is_round} if low <= value <= high)
    return [Point(value, value, is_round.get(value, False)) for value in points]


def splits(design: Design, feature: Feature, weights: Array) -> dict[Point | None, Positions]:
    """The commonest levels, or the middle of each third of a number, with the rows there."""
    values = values_of(design, feature)
    if feature.labels:
        level = feature.level_of(values)
        commonest = np.argsort(-np.bincount(level, weights), kind="stable")[:MOST_CURVES]
        return {levels(feature)[j]: np.flatnonzero(level == j) for j in sorted(commonest)}
    third = bin_numbers(values, weights, 3)
    parts = [np.flatnonzero(third == j) for j in np.unique(third)]
    middles = [float(quantiles(values[rows], 0.5, weights[rows])) for rows in parts]
    return dict(zip(map(Point, middles, middles), parts, strict=True))


def observed_rates(feature: Feature, values: Array, y: Array, weights: Array) -> pd.DataFrame:
    bins = feature.level_of(values) if feature.labels else bin_numbers(values, weights)
    table = bin_means(bins, weights, value=values, rate=y)
    if feature.labels:
        table["value"] = [feature.labels[level] for level in table.index]
    table["events"] = (table["rate"] * table["cases"]).round().astype(np.int64)
    return table[["value", "cases", "events", "rate"]].reset_index(drop=True)


class Average:
    """The cases to average over: all that have a probability, or a sample if that is too slow."""

    def __init__(self, fitted: Fitted, held: list[Feature], points: int) -> None:
        design, self.model = fitted.design, fitted.model
        weights = weights_of(design)
        self.notes: list[Message] = []
        if fitted.fit.separated_rows is not None:
            weights = weights * ~fitted.fit.separated_rows
        rows = np.flatnonzero(weights)
        weights = weights[rows]
        most = max(MOST_CELLS // (points * (design.X.shape[1] + 10)), 200)
        if len(rows) > most:
            rows = every_nth_case(rows, weights, most)
            weights = np.ones(len(rows))
        if weights.sum() < design.cases:
            self.notes.append(
                Message(
                    "The average is over {count:,} of the {cases:,} cases.",
                    count=int(weights.sum()),
                    cases=design.cases,
                )
            )
        self.held, self.shares, self.X = held, weights / weights.sum(), _take(design.X, rows)
        sample = replace(design, X=self.X, inputs=_take(design.inputs, rows))
        columns = _input_columns(design.recipe, held)
        self.support = Support(design.inputs, design.weights, columns, sample.inputs)
        # Only the terms of the held features and their partners are built again for each point.
        names = [feature.name for feature in held]
        part = with_features(sample, *names, *(p for name in names for p in partners(design, name)))
        self.recipe, self.inputs = part.recipe, part.inputs
        self.changing = np.r_[tuple(design.recipe.spans[key] for key in part.recipe.spans)]

    def at(self, *values: float) -> tuple[float, float, float, bool]:
        """The mean probability, its interval by the delta method, and whether it is unusual."""
        checkpoint()
        recipe, inputs, X = self.recipe, self.inputs, self.X
        for feature, value in zip(self.held, values, strict=True):
            feature.write(np.full(len(X), value), inputs[:, recipe.input_spans[feature.name]])
        X[:, self.changing] = recipe.expand(inputs)
        z = log_odds(self.model.theta, X)
        z[is_moved(X, self.model.undetermined)] = np.nan
        h, rest = sigmoid(z), sigmoid(-z)
        slopes, mean = self.shares * h * rest, min(self.shares @ h, 1.0)
        # On the scale of log-odds, so that the interval stays between 0 and 1.
        margin = self.model.margin(np.r_[slopes.sum(), slopes @ X][None])[0]
        margin /= mean * (self.shares @ rest) or np.nan
        lower, upper = sigmoid(logit(mean) + np.array([-margin, margin])).tolist()
        excess = self.support.excess(inputs[0, _input_columns(recipe, self.held)])
        return float(mean), lower, upper, bool(self.shares @ excess > UNUSUAL)


def _take(matrix: Array, rows: Positions) -> Array:
    """A copy in which each column is in one piece, and so quick to write."""
    return matrix.T.take(rows, axis=1).T


def _input_columns(recipe: Recipe, features: list[Feature]) -> Positions:
    return np.r_[tuple(recipe.input_spans[feature.name] for feature in features)]
