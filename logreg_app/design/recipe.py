"""The way from a file's columns to a model's terms, learned once and then applied to any rows."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from logreg.cached import cached_property
from logreg.checks import Array
from logreg_app.design.choices import Choices
from logreg_app.design.chosen_terms import learn_terms
from logreg_app.design.features import CategoryFeature, Feature, NumberFeature, Positions
from logreg_app.design.guesses.defaults import MANY_LEVELS
from logreg_app.design.terms.main import Key, MainTerm
from logreg_app.design.terms.product import Term
from logreg_app.errors import DataError
from logreg_app.limits import MAX_TERMS, check_size
from logreg_app.reader.names import distinct
from logreg_app.reader.table import Table

INTERCEPT = "intercept"
MANY_ROWS = 100_000  # worth a second thread
LARGEST_TERM = 1e140  # sums of squared terms must stay finite

Item = TypeVar("Item")
Result = TypeVar("Result")


def _each(work: Callable[[Item], Result], items: Iterable[Item], rows: int) -> list[Result]:
    """On two threads where rows are many, as numpy works outside Python's lock."""
    with ThreadPoolExecutor(2) as pool:
        return list((pool.map if rows > MANY_ROWS else map)(work, items))


class Group(NamedTuple):
    """A feature or an interaction, as one thing to test."""

    label: str
    features: frozenset[str]
    entries: list[int]  # indices into θ


@dataclass(frozen=True)
class Recipe:
    """Features give inputs, which are numbers and 0/1 dummies. Terms make X's columns of those."""

    features: tuple[Feature, ...]
    term_list: tuple[Term, ...]  # first each feature's own term, in order, and then the products
    degree: int = 1

    @classmethod
    def learn(
        cls, table: Table, choices: Choices, rows: Positions, weights: Array | None = None
    ) -> "Recipe":
        """Levels, fill values and knots from the given rows alone. The choices must be resolved."""
        references = dict(choices.references)

        def feature(name: str) -> Feature:
            column = table.columns[name]
            if column.is_number and name not in choices.categorical:
                return NumberFeature.learn(column, rows, weights, choices.missing == "fill")
            if column.is_number and column.count_labels(MAX_TERMS + 2) > MAX_TERMS + 1:
                raise DataError(
                    "{column} has over {most:,} different values, too many to be categories. "
                    "Use it as a number, or leave it out.",
                    column=name,
                    most=MAX_TERMS,
                )
            return CategoryFeature.learn(column, rows, weights, references.get(name))

        features = _each(feature, choices.features or (), len(rows))
        terms = learn_terms(features, table, choices, rows, weights)
        return cls(tuple(features), terms, choices.degree)

    def check(self, rows: int, weights: Array | None = None) -> None:
        """Refuse what would be too large to build or to compute with."""
        cases = rows if weights is None else int(weights.sum())
        for feature in self.features:
            if isinstance(feature, NumberFeature):
                if feature.reach > self.largest_input:
                    raise DataError(
                        "{column} has values too large to compute with at degree {degree}. "
                        "Use larger units for it, or a lower degree.",
                        column=feature.name,
                        degree=self.most_factors,
                    )
            elif len(feature.levels) > max(MANY_LEVELS, cases / 2):
                raise DataError(
                    "{column} has {count:,} different values in {rows:,} rows, like a name or an "
                    "id, so there is nothing general to learn from it. Leave it out.",
                    column=feature.name,
                    count=len(feature.levels),
                    rows=cases,
                )
        check_size(rows, self.term_count)

    @property
    def main_terms(self) -> list[MainTerm]:
        return [term for term in self.term_list if isinstance(term, MainTerm)]

    @cached_property
    def most_factors(self) -> int:
        return max(len(term.key) for term in self.term_list)

    @property
    def largest_input(self) -> float:
        return LARGEST_TERM ** (1 / self.most_factors)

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
        """X's columns, counted without naming them: there may be far too many."""
        return sum(term.width for term in self.term_list)

    @cached_property
    def terms(self) -> tuple[str, ...]:
        """The name of each column of X."""
        return distinct((name for term in self.term_list for name in term.names), [INTERCEPT])

    @cached_property
    def spans(self) -> dict[Key, slice]:
        """Each term's columns of X."""
        ends = accumulate(term.width for term in self.term_list)
        return {
            t.key: slice(end - t.width, end) for t, end in zip(self.term_list, ends, strict=True)
        }

    @cached_property
    def input_spans(self) -> dict[str, slice]:
        """Each feature's columns of the inputs."""
        ends = accumulate(len(feature.input_names) for feature in self.features)
        pairs = zip(self.features, ends, strict=True)
        return {f.name: slice(end - len(f.input_names), end) for f, end in pairs}

    @cached_property
    def groups(self) -> tuple[Group, ...]:
        """The entries of θ, by the features that they involve: age² is with age."""
        groups: dict[frozenset[str], Group] = {}
        labels = {feature.name for feature in self.features}
        for key, span in self.spans.items():
            features = frozenset(key)
            if features not in groups:
                label = "*".join(dict.fromkeys(key))
                if len(features) > 1 and label in labels:
                    (label,) = distinct([label], labels)
                labels.add(label)
                groups[features] = Group(label, features, [])
            groups[features].entries.extend(range(span.start + 1, span.stop + 1))
        return tuple(group for group in groups.values() if group.entries)

    def encode(self, values: Iterable[NDArray[Any]], rows: int) -> Array:
        """Inputs from one array a feature: its numbers, or the positions of its levels."""
        by_feature = dict(zip(self.input_spans, values, strict=True))
        return self._written(lambda feature: by_feature[feature.name], rows)

    def inputs(self, table: Table, rows: Positions) -> Array:
        """Inputs for rows of the table that this was learned from. NaN marks an unseen level."""
        return self._written(lambda each: each.values(table.columns[each.name], rows), len(rows))

    def _written(self, values_of: Callable[[Feature], NDArray[Any]], rows: int) -> Array:
        inputs = np.empty((rows, len(self.input_is_dummy)), order="F")

        def write(feature: Feature) -> None:
            feature.write(values_of(feature), inputs[:, self.input_spans[feature.name]])

        _each(write, self.features, rows)
        return inputs

    def expand(self, inputs: Array) -> Array:
        """X for these inputs."""
        if all(term.is_input for term in self.term_list):
            return inputs
        X = np.empty((len(inputs), self.term_count), order="F")
        built: dict[str | Key, Array] = {n: inputs[:, span] for n, span in self.input_spans.items()}
        with np.errstate(under="ignore"):
            for term, (key, span) in zip(self.term_list, self.spans.items(), strict=True):
                built[key] = X[:, span]
                term.write(built, built[key])
        return X
