"""Short rows that lost a cell in the middle, so that the rest stand one column too far left."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logreg.interrupt import checkpoint
from logreg_app.reader.column import distinct
from logreg_app.reader.numerals import MISSING_NUMBER, NON_ANSWERS, is_among, is_number
from logreg_app.reader.table import text_column

MOST_OVERLAP = 0.25  # of two columns that can be told apart
GAPS = MISSING_NUMBER | NON_ANSWERS


class Shift(NamedTuple):
    row: int
    cell: str  # the first that is out of place


class Shapes(NamedTuple):
    """What a column's cells look like: 52000 is 00000, 4.25 is 0.0 and Yes is yes. A gap is ""."""

    of_short_rows: list[str]
    of_whole_rows: set[str]
    counts: Counter[str]


def find_shift(cells: pa.Table, short: NDArray[np.intp]) -> Shift | None:
    """The first of the `short` rows whose last cells belong one column further right.

    That takes two such cells, or a word among numbers, or a number among words.
    """
    evidence, starts = np.zeros(len(short)), np.zeros(len(short), int)
    is_open = np.ones(len(short), bool)  # No cell further right is plainly in its place.
    right = _shapes(cells.columns[-1], short)
    for place in reversed(range(cells.num_columns - 1)):
        checkpoint()
        own = _shapes(cells.column(place), short)
        if _are_unlike(own.counts, right.counts):
            votes = _votes(own, right)
            is_open &= votes >= 0
            evidence += votes * is_open
            starts[is_open & (votes > 0)] = place
        if not is_open.any():
            break
        right = own
    if not (shifted := np.flatnonzero(evidence >= 2)).size:
        return None
    row = int(short[shifted[0]])
    return Shift(row, cells.column(int(starts[shifted[0]]))[row].as_py())


def _shapes(cells: pa.ChunkedArray, short: NDArray[np.intp]) -> Shapes:
    column = text_column(cells)
    texts = pc.utf8_lower(pc.utf8_trim_whitespace(column.spellings))
    texts = pc.if_else(is_among(texts, GAPS), "", texts)
    for digits, shape in (r"\.[0-9]+", ".0"), ("[1-9]", "0"):
        texts = pc.replace_substring_regex(texts, digits, shape)
    found, index = distinct(texts)
    shapes, codes = np.asarray(found), column.by_row(index)
    counts = Counter(dict(zip(shapes, np.bincount(codes).tolist(), strict=True)))
    del counts[""]
    whole = np.unique(np.delete(codes, short))
    return Shapes(shapes[codes[short]].tolist(), set(shapes[whole]), counts)


def _are_unlike(one: Counter[str], other: Counter[str]) -> bool:
    ones, others = one.total(), other.total()
    overlap = sum(min(one[shape] / ones, other[shape] / others) for shape in one & other)
    return bool(one and other) and overlap < MOST_OVERLAP


def _votes(own: Shapes, right: Shapes) -> NDArray[np.int_]:
    """For each short row, how strongly its cell speaks for a shift. −1 speaks against one."""
    holds_numbers = is_number(own.counts.most_common(1)[0][0])

    def vote(shape: str) -> int:
        if not shape:
            return 0
        if shape in own.of_whole_rows:
            return -1
        if right.counts[shape] > 2 * own.counts[shape]:
            return 1 + (is_number(shape) != holds_numbers)
        return -(own.counts[shape] > 1 + right.counts[shape])

    votes = {shape: vote(shape) for shape in set(own.of_short_rows)}
    return np.array([votes[shape] for shape in own.of_short_rows])
