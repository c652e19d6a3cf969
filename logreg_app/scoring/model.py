"""A fitted model on its own: enough to score new rows, with none of the training data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logreg.blocks import row_blocks
from logreg.checks import Array
from logreg.model import log_odds, sigmoid
from logreg.stats.distributions import critical_value
from logreg_app.design.features import NO_LEVEL, Feature, NumberFeature
from logreg_app.design.recipe import Recipe
from logreg_app.errors import DataError
from logreg_app.reader.names import find_column, find_label, find_levels
from logreg_app.reader.read import Source, as_table
from logreg_app.reader.readings import read_column
from logreg_app.reader.table import Column, FileFormat, Table
from logreg_app.scoring.matching import match_columns
from logreg_app.scoring.new_rows import out_of_range, read_feature, remark
from logreg_app.scoring.predictions import Predictions, class_names, equals
from logreg_app.scoring.quality import scores
from logreg_app.text import Message

Case = Mapping[str, float | str]
UNDETERMINED = Message(
    "The training data does not determine a probability for this case, as when its level "
    "occurred in one class only. Firth's correction gives one."
)
UNLIKE_ANY = Message(
    "Some features always went together in the training rows, and here they do not. The "
    "probability depends on which of them the model left out, so do not trust it."
)


class Direction(NamedTuple):
    """A change of θ that the data leaves open."""

    change: Array
    tolerance: float  # how far rounding alone may move z


def is_moved(X: Array, directions: tuple[Direction, ...]) -> NDArray[np.bool_]:
    moved = np.zeros(len(X), dtype=bool)
    for change, tolerance in directions:
        moved |= np.abs(log_odds(change, X)) > tolerance
    return moved


class Explanation(NamedTuple):
    """One case's probability with its 95% interval. NaN stands for what is not known."""

    log_odds: float
    probability: float
    lower: float
    upper: float
    typical_log_odds: float
    contributions: dict[str, float]  # they add up to log_odds − typical_log_odds
    notes: tuple[Message, ...]


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe
    theta: Array
    target: str
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    unnamed_columns: tuple[str, ...] = ()  # all the training file's columns, if it had no header
    threshold: float = 0.5
    count: str | None = None  # the column that says how many cases a row stands for
    values: tuple[tuple[str, str, str | None], ...] = ()  # as in Choices
    readings: tuple[tuple[str, str], ...] = ()
    undetermined: tuple[Direction, ...] = ()  # a row that these move has no probability
    redundant: tuple[Direction, ...] = ()  # a row that these move is unlike any in training
    root: Array | None = None  # θ's covariance is root @ root.T

    @property
    def class_names(self) -> tuple[str, str]:
        return class_names(self.positive, self.negative)

    @property
    def event(self) -> str:
        """What the probability is of."""
        label = self.class_names[1]
        return f"{self.target}{equals(label)}{label}"

    def threshold_or(self, other: float | None) -> float:
        if other is not None and not 0 <= other <= 1:
            raise DataError("The threshold must lie between 0 and 1.")
        return self.threshold if other is None else float(other)

    def predict(
        self, source: Source, threshold: float | None = None, file_format: FileFormat | None = None
    ) -> pd.DataFrame:
        """The file's cells as typed, with probability, predicted_class and note added."""
        return self.score(as_table(source, file_format, every_line=True)).frame(
            self.threshold_or(threshold)
        )

    def score(self, table: Table) -> Predictions:
        features = self.recipe.features
        names, notes = match_columns(
            table, [f.name for f in features], self.target, self.unnamed_columns
        )
        columns = {wanted: self.read(wanted, table.columns[name]) for wanted, name in names.items()}
        largest = self.recipe.largest_input
        read = [read_feature(columns[f.name], f, largest) for f in features]
        values = [found for found, _ in read]
        remarks = [each for _, found in read for each in found] + [
            remark(where, Message("{column} is 0 or less, so it has no logarithm.", column=name))
            for name, where in self.undefined(values).items()
        ]
        scorable = np.ones(table.rows, dtype=bool)
        for each in remarks:
            if each.stops_scoring:
                scorable[each.rows] = False

        z, unlike = np.full(table.rows, np.nan), np.zeros(table.rows, dtype=bool)
        rows = np.flatnonzero(scorable)
        for block in row_blocks(len(rows), self.recipe.term_count):
            chosen = rows[block]
            inputs = self.recipe.encode((column[chosen] for column in values), len(chosen))
            X = self.recipe.expand(inputs)
            z[chosen], unlike[chosen] = self.log_odds(X), is_moved(X, self.redundant)
        if (unlike := unlike & ~np.isnan(z)).any():
            remarks.append(remark(unlike, UNLIKE_ANY)._replace(stops_scoring=False))
        if (undetermined := scorable & np.isnan(z)).any():
            remarks.append(remark(undetermined, UNDETERMINED))

        y = weights = None
        if self.target in names:
            position = find_levels(columns[self.target], self.positive + self.negative)
            y = np.where(position == NO_LEVEL, np.nan, position < len(self.positive))
            if self.count and (count := find_column(table.names, self.count)):
                weights = self.read(self.count, table.columns[count]).numbers
                y[~(weights > 0)] = np.nan
        warnings = (*notes, *out_of_range(features, values))
        classes = self.positive, self.negative
        return Predictions(table, z, y, *classes, tuple(remarks), warnings, weights)

    def read(self, name: str, column: Column) -> Column:
        """A second file's column, read as the training file's column of this name was."""
        cells = {cell: reading for of, cell, reading in self.values if of == name}
        return read_column(column, cells, [rule for of, rule in self.readings if of == name])

    def undefined(self, values: list[NDArray[Any]]) -> dict[str, NDArray[np.bool_]]:
        """The features whose term has no value on some rows, given an array for each."""
        pairs = zip(self.recipe.main_terms, values, strict=True)
        found = {term.feature.name: term.is_undefined(column) for term, column in pairs}
        return {name: where for name, where in found.items() if where.any()}

    def log_odds(self, X: Array) -> Array:
        """z for rows of terms: NaN where the training data does not determine it."""
        return np.where(is_moved(X, self.undetermined), np.nan, scores(self.theta, X))

    def margin(self, gradients: Array) -> Array:
        """Half the 95% interval of quantities that move with θ as these rows say."""
        if self.root is None:
            return np.full(len(gradients), np.nan)
        return critical_value(0.95) * np.hypot.reduce(gradients @ self.root, axis=1, initial=0.0)

    @property
    def typical_case(self) -> dict[str, float | str]:
        return {feature.name: feature.typical for feature in self.recipe.features}

    def explain(self, case: Case) -> Explanation:
        """A case's probability, and how far each feature takes it from the typical case's."""
        X = np.array([self.terms_of(case), self.terms_of(self.typical_case)])
        z, typical = self.log_odds(X).tolist()
        is_unlike = is_moved(X, self.redundant)[0]
        margin = np.nan if is_unlike else self.margin(np.c_[1, X[:1]])[0]
        probability, lower, upper = sigmoid([z, z - margin, z + margin]).tolist()
        amounts = self.theta * np.r_[0, X[0] - X[1]]
        groups = () if np.isnan(z - typical) else self.recipe.groups
        contributions = {group.label: float(amounts[group.entries].sum()) for group in groups}
        notes = [UNDETERMINED] if np.isnan(z) else [UNLIKE_ANY] if is_unlike else []
        notes += [
            Message("{column} is outside the range of the training rows.", column=f.name)
            for f in self.recipe.features
            if isinstance(f, NumberFeature) and not f.low <= self.case_value(case, f) <= f.high
        ]
        return Explanation(z, probability, lower, upper, typical, contributions, tuple(notes))

    def terms_of(self, case: Case) -> Array:
        """The value of each term for one typed case."""
        values = [np.array([self.case_value(case, feature)]) for feature in self.recipe.features]
        if names := list(self.undefined(values)):
            raise DataError("{column} is 0 or less, so it has no logarithm.", column=names[0])
        return self.recipe.expand(self.recipe.encode(values, 1))[0]

    def case_value(self, case: Case, feature: Feature) -> float:
        value = case.get(feature.name)
        if value is None:
            raise DataError("{column} is missing.", column=feature.name)
        if isinstance(feature, NumberFeature):
            number = float(pd.to_numeric(value, errors="coerce"))
            if np.isnan(number):
                raise DataError(
                    "{column} holds {text}, which is not a number.",
                    column=feature.name,
                    text=str(value),
                )
            if abs(number) > self.recipe.largest_input:
                raise DataError("{column} is too large to compute with.", column=feature.name)
            return number
        level = find_label(feature.levels, str(value))
        if level is None:
            raise DataError(
                "{column} has the level {label}, which the model has not seen.",
                column=feature.name,
                label=str(value),
            )
        return feature.levels.index(level)
