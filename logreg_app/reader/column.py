"""One column of a table, seen as typed, as numbers and as labels."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logreg.blocks import row_blocks
from logreg.cached import cached_property
from logreg_app.reader.numerals import MISSING, MISSING_NUMBER, currency_of, is_among

FEW_VALUES = 12
PLAIN_NUMBER = re.compile(r"[-+]?([0-9]{1,15}(\.[0-9]*)?|\.[0-9]+)(e[-+][0-9]+)?")
_WHOLE_WITH_POINT = re.compile(r"-?(0|[1-9][0-9]*)\.0")

Index = NDArray[np.integer[Any]] | slice


def number_label(value: float) -> str:
    return repr(float(value) + 0.0).removesuffix(".0")


def tidy(text: str) -> str:
    """The text without stray or invisible spaces."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\0\u200b\ufeff]", "", text)).split())


def brief(text: str) -> str:
    """A cell, cut to a length that a sentence can hold."""
    return text if len(text) <= 60 else f"{text[:59]}…"


def text_key(text: str) -> str:
    """The form under which two spellings are one label: Yes and yes, but not 250.1 and 250.10."""
    key = unicodedata.normalize("NFKC", tidy(text)).casefold()
    if key.endswith(".") and key[-2:-1].isalpha():
        return key[:-1]
    return key[:-2] if _WHOLE_WITH_POINT.fullmatch(key) else key


def label_key(text: str) -> str:
    """The form under which a label is looked up, where 2.50 finds 2.5 too."""
    key = text_key(text)
    return number_label(float(key)) if PLAIN_NUMBER.fullmatch(key) else key


def _label_order(key: tuple[str, str]) -> tuple[float, tuple[str, str]]:
    return float(key[0]) if PLAIN_NUMBER.fullmatch(key[0]) else np.inf, key


class Strays(NamedTuple):
    rows: NDArray[np.intp]
    texts: list[str]


@dataclass(frozen=True, eq=False)
class Column:
    """Row i holds spellings[index[i]], so that work is done once for each distinct spelling.

    Where few cells repeat, `spellings` is simply every cell, and `index` is the whole slice.
    """

    name: str
    spellings: pa.Array | pa.ChunkedArray
    index: Index
    values: NDArray[np.float64] = field(default_factory=lambda: np.empty(0))  # of each spelling
    is_number: bool = False
    unit: str = ""  # written after each number
    decimal: str = "."
    is_plain: bool = True  # no number has a currency, a unit or a thousands separator
    doubtful: str | None = None  # a cell such as 1.200, where nothing settles the decimal mark
    kept: frozenset[str] = frozenset()  # labels that are never missing, and never merged
    order: tuple[str, ...] = ()  # the labels as a Stata file or a Categorical declares them
    rules: frozenset[str] = frozenset()  # those of readings.py, by which it was read
    written: "Column | None" = None  # the column before the user's readings, if there are any

    def with_values(self, values: NDArray[np.float64]) -> Self:
        """A number column if these values leave only a few words over, or else a text column."""
        if np.isinf(values).any():
            values = np.where(np.isinf(values), np.nan, values)
        column = replace(self, values=values, is_number=True)
        return column if column._is_mostly_numbers() else column.as_text()

    def as_text(self) -> Self:
        """The same cells as categories, so that a word among numbers is a label too."""
        if isinstance(self.index, slice):
            spellings, index = distinct(self.cells())
            values = np.empty(len(spellings))
            values[index] = self.values
            return replace(self, spellings=spellings, index=index, values=values, is_number=False)
        return replace(self, is_number=False)

    @property
    def texts(self) -> pa.Array | pa.ChunkedArray:
        """The spellings as text, which those of a DataFrame's numbers are not."""
        return self.spellings.cast(pa.string()).fill_null("")

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        """How many rows have each spelling."""
        size = len(self.spellings)
        return np.bincount(self.by_row(np.arange(size)), minlength=size)

    def by_row(self, by_spelling: NDArray[Any]) -> NDArray[Any]:
        """For each row, the entry of its spelling."""
        if isinstance(self.index, slice):
            return by_spelling
        if not by_spelling.any():  # as for gaps, in most columns
            return np.zeros(len(self.index), by_spelling.dtype)
        entries = np.empty(len(self.index), by_spelling.dtype)
        # `take` widens the whole index that it is given and, unless it may clip, copies `out`.
        for rows in row_blocks(len(entries)):
            by_spelling.take(self.index[rows], out=entries[rows], mode="clip")
        return entries

    def cells(self, start: int = 0, stop: int | None = None) -> pa.Array:
        if isinstance(self.index, slice):
            return self.spellings[start:stop].cast(pa.string())
        return self.spellings.take(self.index[start:stop])

    @property
    def numbers(self) -> NDArray[np.float64]:
        """NaN where a cell is missing, infinite or a word."""
        return self.by_row(self.values)

    @cached_property
    def span(self) -> tuple[float, float]:
        """The lowest and the highest number."""
        return float(np.fmin.reduce(self.values)), float(np.fmax.reduce(self.values))

    @property
    def currency(self) -> NDArray[np.object_]:
        """That of each spelling, or else ""."""
        around, index = distinct(pc.utf8_trim(self.texts, "0123456789.,"))
        return currency_of(around)[index]

    @cached_property
    def currencies(self) -> tuple[str, ...]:
        """Those that stand beside its numbers."""
        if self.is_plain:
            return ()
        return tuple(sorted(set(self.currency[~np.isnan(self.values)]) - {""}))

    @cached_property
    def missing(self) -> NDArray[np.bool_]:
        """The rows with nothing to use. In a number column, the strays are among them."""
        return self.by_row(self._is_gap)

    @cached_property
    def strays(self) -> Strays:
        """The words and infinities in a number column."""
        rows = np.flatnonzero(self.by_row(self._is_word & self.is_number))
        where = rows if isinstance(self.index, slice) else self.index[rows]
        return Strays(rows, self.spellings.take(where).to_pylist())

    @property
    def labels(self) -> tuple[str, ...]:
        return self._levels[0]

    @property
    def codes(self) -> NDArray[np.int32]:
        """Each row's position in `labels`, or -1 where it is missing."""
        return self.by_row(self._levels[1])

    def holds(self, labels: Collection[str]) -> NDArray[np.bool_]:
        """The rows that have one of these labels."""
        is_wanted = np.array([label in labels for label in self.labels] + [False])
        return self.by_row(is_wanted[self._levels[1]])  # The code −1 picks the last entry.

    def count_labels(self, at_most: int) -> int:
        """len(labels), capped. Quick even where nearly every cell differs."""
        if self.is_number:
            for values in self.values[: 20 * at_most], self.values:
                numbers = values[~np.isnan(values)]
                count = len({*numbers.tolist()} if len(numbers) < 100 else np.unique(numbers))
                if count >= at_most or len(values) == len(self.values):
                    break
            return min(count, at_most)
        keys = set()
        for position in np.flatnonzero(~self._is_gap):
            keys.add(self._key(self.spellings[position].as_py()))
            if len(keys) == at_most:
                break
        return len(keys)

    @cached_property
    def merged(self) -> dict[str, list[str]]:
        """The labels that are spelled in more ways than one, with those spellings."""
        found: dict[str, set[str]] = {}
        if not self.is_number:
            for text, code in zip(self.texts.to_pylist(), self._levels[1].tolist(), strict=True):
                if code >= 0:
                    found.setdefault(self.labels[code], set()).add(tidy(text))
        return {label: sorted(cells) for label, cells in found.items() if len(cells) > 1}

    @cached_property
    def _is_gap(self) -> NDArray[np.bool_]:
        if self.is_number:
            return np.isnan(self.values)
        is_gap = is_among(self.spellings, MISSING)
        if self.kept:
            is_gap &= ~np.array([text in self.kept for text in self.spellings.to_pylist()])
        return is_gap

    def _key(self, text: str) -> tuple[str, str]:
        return text_key(text), text if text in self.kept else ""

    @cached_property
    def _is_word(self) -> NDArray[np.bool_]:
        is_word = np.isnan(self.values)
        if is_word.any():
            texts = self.spellings.filter(is_word).cast(pa.string())
            is_word[is_word.copy()] = ~is_among(texts, MISSING_NUMBER)
        return is_word

    def _is_mostly_numbers(self) -> bool:
        words = np.count_nonzero(self.by_row(self._is_word))
        if not words:
            return not np.isnan(self.values).all()
        numbers = np.count_nonzero(self.by_row(~np.isnan(self.values)))
        if 4 * words > numbers + 2:
            return False
        # The 3+ in a column of 0, 1, 2 and 3+ is a category, not a slip.
        repeated = len(set(self.strays.texts)) <= words / 3
        return not (
            repeated and 50 * words > numbers and self.count_labels(FEW_VALUES) < FEW_VALUES
        )

    @cached_property
    def _levels(self) -> tuple[tuple[str, ...], NDArray[np.int32]]:
        """The sorted labels, and the code of each spelling."""
        present = ~self._is_gap
        codes = np.full(len(present), -1, np.int32)
        if self.is_number:
            values, codes[present] = np.unique(self.values[present], return_inverse=True)
            return tuple(map(number_label, values.tolist())), codes
        texts = self.spellings.filter(present).to_pylist()
        keys = [self._key(text) for text in texts]
        declared = {text_key(label): place for place, label in enumerate(self.order)}
        ordered = sorted(set(keys), key=lambda k: (declared.get(k[0], np.inf), _label_order(k)))
        code_of = {key: code for code, key in enumerate(ordered)}
        codes[present] = [code_of[key] for key in keys]
        counts = self.counts[present] if len(code_of) < len(keys) else np.ones(len(keys))
        commonest = {keys[i]: texts[i] for i in np.argsort(-counts, kind="stable")[::-1]}
        labels = (
            key[0] if PLAIN_NUMBER.fullmatch(key[0]) else tidy(commonest[key]) for key in code_of
        )
        return tuple(labels), codes


def distinct(cells: pa.Array | pa.ChunkedArray) -> tuple[pa.Array, NDArray[np.integer[Any]]]:
    """The distinct cells in order of appearance, and each row's position among them."""
    encoded = pc.dictionary_encode(cells)
    chunks = encoded.chunks if isinstance(encoded, pa.ChunkedArray) else [encoded]
    spellings = chunks[-1].dictionary  # All the chunks share it.
    indices = [chunk.indices.to_numpy() for chunk in chunks]
    smallest = np.min_scalar_type(len(spellings))
    return spellings, np.concatenate(indices, dtype=smallest, casting="unsafe")
