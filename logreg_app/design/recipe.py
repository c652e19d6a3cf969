"""The way from a file's columns to a model's terms, learned once and then applied to any rows."""

from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg import polynomial_features
from logreg.checks import Array
from logreg.features import polynomial_count, polynomial_powers
from logreg_app.design.choices import Choices
from logreg_app.design.defaults import MANY_LEVELS
from logreg_app.design.features import CategoryFeature, Feature, NumberFeature, Positions, pick
from logreg_app.errors import DataError
from logreg_app.limits import MAX_TERMS, check_size
from logreg_app.reader.names import distinct
from logreg_app.reader.table import Table

INTERCEPT = "intercept"
MANY_ROWS = 100_000  # worth a second thread
LARGEST_TERM = 1e140  # sums of squared terms must stay finite


@dataclass(frozen=True)
class Recipe:
    """Inputs are number columns and 0/1 dummies. Terms are the inputs, then higher powers."""

    features: tuple[Feature, ...]
    degree: int = 1

    @classmethod
    def learn(cls, table: Table, choices: Choices, rows: Positions) -> "Recipe":
        """Levels and fill values from the given rows alone. The choices must be resolved."""
        references = dict(choices.references)
        features: list[Feature] = []
        for name in choices.features or ():
            column = table.columns[name]
            if column.is_number and name not in choices.categorical:
                features.append(NumberFeature.learn(column, rows, choices.missing == "fill"))
            else:
                if column.is_number and column.count_labels(MAX_TERMS + 2) > MAX_TERMS + 1:
                    raise DataError(
                        "{column} has over {most:,} different values, too many to be categories. "
                        "Use it as a number, or leave it out.",
                        column=name,
                        most=MAX_TERMS,
                    )
                features.append(CategoryFeature.learn(column, rows, references.get(name)))
        return cls(tuple(features), choices.degree)

    def check(self, rows: int) -> None:
        """Refuse what would be too large to build or to compute with."""
        for feature in self.features:
            if isinstance(feature, NumberFeature):
                if feature.reach > self.largest_input:
                    raise DataError(
                        "{column} has values too large to compute with at degree {degree}. "
                        "Use larger units for it, or a lower degree.",
                        column=feature.name,
                        degree=self.degree,
                    )
            elif len(feature.levels) > max(MANY_LEVELS, rows / 2):
                raise DataError(
                    "{column} has {count:,} different values in {rows:,} rows, like a name or an "
                    "id, so there is nothing general to learn from it. Leave it out.",
                    column=feature.name,
                    count=len(feature.levels),
                    rows=rows,
                )
        check_size(rows, self.term_count)

    @property
    def largest_input(self) -> float:
        return LARGEST_TERM ** (1 / self.degree)

    @cached_property
    def input_names(self) -> tuple[str, ...]:
        names = (name for feature in self.features for name in feature.input_names)
        return distinct(names, taken=[INTERCEPT])

    @cached_property
    def input_columns(self) -> tuple[str, ...]:
        return tuple(feature.name for feature in self.features for _ in feature.input_names)

    @cached_property
    def input_is_dummy(self) -> tuple[bool, ...]:
        return tuple(isinstance(f, CategoryFeature) for f in self.features for _ in f.input_names)

    @cached_property
    def number_inputs(self) -> list[int]:
        return [index for index, dummy in enumerate(self.input_is_dummy) if not dummy]

    @property
    def term_count(self) -> int:
        """Counted without listing the terms, of which there may be far too many."""
        dummies = [len(f.levels) - 1 for f in self.features if isinstance(f, CategoryFeature)]
        return sum(dummies) + polynomial_count(len(self.features) - len(dummies), self.degree)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        if self.degree == 1:
            return self.input_names
        names = [self.input_names[index] for index in self.number_inputs]
        products = (
            "*".join(n if p == 1 else f"{n}^{p}" for n, p in zip(names, powers, strict=True) if p)
            for powers in polynomial_powers(len(names), self.degree)[len(names) :]
        )
        return self.input_names + distinct(products, taken=self.input_names)

    def encode(self, values: Iterable[NDArray[Any]], rows: int) -> Array:
        """Inputs from one array a feature: its numbers, or the positions of its levels."""
        inputs = np.empty((rows, len(self.input_is_dummy)), order="F")
        outs = np.hsplit(
            inputs, np.cumsum([len(f.input_names) for f in self.features[:-1]], dtype=int)
        )
        with ThreadPoolExecutor(2) as pool:
            each = pool.map if rows > MANY_ROWS else map
            list(each(lambda f, value, out: f.write(value, out), self.features, values, outs))
        return inputs

    def inputs(self, table: Table, rows: Positions) -> Array:
        """Inputs for rows of the table that this was learned from. NaN marks an unseen level."""
        values = (
            pick(table.columns[feature.name].numbers, rows)
            if isinstance(feature, NumberFeature)
            else feature.positions(table.columns[feature.name], rows)
            for feature in self.features
        )
        return self.encode(values, len(rows))

    def expand(self, inputs: Array) -> Array:
        """The terms X for these inputs."""
        numbers = self.number_inputs
        if self.degree == 1 or not numbers:
            return inputs
        if len(numbers) == inputs.shape[1]:
            return polynomial_features(inputs, self.degree)
        powers = polynomial_features(inputs[:, numbers], self.degree)
        return np.hstack([inputs, powers[:, len(numbers) :]])
