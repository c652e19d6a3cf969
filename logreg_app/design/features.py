"""One column of a file as a model sees it: a number, or a category with one dummy a level."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg.checks import Array
from logreg.stats.distributions import quantiles
from logreg_app.reader.column import number_label
from logreg_app.reader.names import distinct
from logreg_app.reader.table import Column, label_key

Positions = NDArray[np.intp]
MISSING_LEVEL = "(missing)"
NO_LEVEL = -1
TYPICAL_SAMPLE = 10_000


@dataclass(frozen=True)
class NumberFeature:
    name: str
    low: float
    high: float
    typical: float  # a value from the middle, at which the column is held or a form starts
    fill: float | None = None
    unit: str = ""
    is_binary: bool = False  # it takes no value but `low` and `high`
    currencies: tuple[str, ...] = ()

    @classmethod
    def learn(
        cls, column: Column, rows: Positions, weights: Array | None, fill: bool
    ) -> "NumberFeature":
        values = pick(column.numbers, rows)
        if fill:
            known = ~np.isnan(values)
            values, weights = values[known], None if weights is None else weights[known]
        if not len(values):  # one fold can miss a column's few numbers
            values, weights = np.ones(1), None
        sample = np.sort(every_nth_case(values, weights, TYPICAL_SAMPLE))
        typical = float(sample[len(sample) // 2])
        median = None
        if fill:
            with np.errstate(over="ignore", invalid="ignore"):  # the Recipe refuses such sizes
                median = float(quantiles(values, 0.5, weights))
        low, high = float(values.min()), float(values.max())
        fills = np.array([median] if median is not None and len(values) < len(rows) else [])
        is_binary = all(((v == low) | (v == high)).all() for v in (sample, fills, values))
        return cls(
            column.name, low, high, typical, median, column.unit, is_binary, column.currencies
        )

    @property
    def reach(self) -> float:
        return max(-self.low, self.high)

    @property
    def input_names(self) -> tuple[str, ...]:
        return (self.name,)

    @property
    def level_values(self) -> tuple[float, ...]:
        """A number with two values is shown like a category. Any other has no levels."""
        return tuple(sorted({self.low, self.high})) if self.is_binary else ()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(map(number_label, self.level_values))

    def level_of(self, values: Array) -> Positions:
        return (values > self.low).astype(np.intp)

    def is_outside(self, values: Array) -> NDArray[np.bool_]:
        """Where values lie beyond the training range. NaN does not."""
        return (values < self.low) | (values > self.high)

    def filled(self, values: Array) -> Array:
        return values if self.fill is None else np.where(np.isnan(values), self.fill, values)

    def values(self, column: Column, rows: Positions) -> Array:
        return self.filled(pick(column.numbers, rows))

    def write(self, values: Array, out: Array) -> None:
        out[:, 0] = self.filled(values)


@dataclass(frozen=True)
class CategoryFeature:
    """The first level is the reference, and has no dummy."""

    name: str
    levels: tuple[str, ...]
    typical: str  # the commonest level
    missing_level: str | None = None

    @classmethod
    def learn(
        cls, column: Column, rows: Positions, weights: Array | None, reference: str | None
    ) -> "CategoryFeature":
        """Levels come from the given rows alone, and missing cells among them are one more."""
        counts = np.bincount(pick(column.codes, rows) + 1, weights, len(column.labels) + 1)
        seen = {column.labels[code]: counts[code + 1] for code in np.flatnonzero(counts[1:])}
        missing_level = None
        if counts[0]:
            (missing_level,) = distinct([MISSING_LEVEL], taken=map(label_key, column.labels))
            seen[missing_level] = counts[0]
        levels = sorted(seen, key=lambda level: level != reference)
        return cls(column.name, tuple(levels), max(seen, key=seen.__getitem__), missing_level)

    @property
    def input_names(self) -> tuple[str, ...]:
        return tuple(f"{self.name}={level}" for level in self.levels[1:])

    @property
    def is_binary(self) -> bool:
        return len(self.levels) <= 2

    @property
    def level_values(self) -> tuple[float, ...]:
        return tuple(range(len(self.levels)))

    @property
    def labels(self) -> tuple[str, ...]:
        return self.levels

    def level_of(self, values: NDArray[Any]) -> Positions:
        return values

    def values(self, column: Column, rows: Positions) -> Positions:
        """The level of each row of the column that this was learned from, or NO_LEVEL."""
        position: dict[str | None, int] = {level: index for index, level in enumerate(self.levels)}
        labels = (*column.labels, self.missing_level)  # the code −1 picks the last
        by_code = np.array([position.get(label, NO_LEVEL) for label in labels], dtype=np.intp)
        return by_code[pick(column.codes, rows)]

    def write(self, positions: NDArray[Any], out: Array) -> None:
        """Put the dummies in `out`: NaN in the rows that have no level."""
        for level, dummy in enumerate(out.T, 1):
            dummy[:] = positions == level
        out[positions == NO_LEVEL] = np.nan


Feature = NumberFeature | CategoryFeature


def pick(values: NDArray[Any], rows: Positions) -> NDArray[Any]:
    """values[rows], without a copy when that is each of them once, in order."""
    is_all = len(rows) == len(values) and (rows[1:] > rows[:-1]).all()
    return values if is_all else values[rows]


def every_nth_case(values: NDArray[Any], weights: Array | None, most: int) -> NDArray[Any]:
    """The values of at most `most` cases, evenly spaced. A row of weight 3 is three cases."""
    if weights is None:
        return values[:: len(values) // most + 1]
    ends = np.cumsum(weights)
    return values[np.searchsorted(ends, np.arange(0, ends[-1], ends[-1] // most + 1), "right")]
