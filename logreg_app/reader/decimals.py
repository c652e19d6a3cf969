"""Whether 1,234 is a little over one or a little over a thousand."""

from collections import Counter
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from logreg.interrupt import checkpoint
from logreg_app.errors import DataError
from logreg_app.reader.column import Column
from logreg_app.reader.numerals import (
    PATTERNS,
    is_word,
    marks_that_fit,
    matches,
    parse_numbers,
    plain_numbers,
    shared_unit,
    without_unit,
)
from logreg_app.text import Message

DECIMALS = (".", ",")
SAMPLE = 30


def type_columns(
    columns: list[Column],
    lines: NDArray[np.integer[Any]],
    separator: str,
    chosen: str | None,
    notes: list[Message],
) -> tuple[list[Column], str]:
    """The columns with their numbers read, and the file's decimal mark.

    A column's own cells decide its mark. Failing that the other columns do, and then the separator.
    """
    units = [shared_unit(column.spellings) for column in columns]
    bare = [
        replace(column, spellings=without_unit(column.spellings, unit), unit=unit)
        for column, unit in zip(columns, units, strict=True)
    ]
    evidence = [(chosen, None) if chosen else _evidence(column) for column in _stoppable(bare)]
    proven = {mark for mark, _ in evidence if mark}
    usual = "," if proven == {","} else "."
    for place, (column, (mark, either)) in enumerate(zip(bare, evidence, strict=True)):
        text = None if either is None else column.spellings[either].as_py().strip()
        if text and not _is_doubtful(column, text, proven, separator):
            if "," in text and not proven:
                row = np.argmax(np.arange(len(column.spellings))[column.index] == either)
                notes.append(_comma_note(column, text, int(lines[row])))
            text = None
        bare[place] = replace(column, decimal=mark or usual, doubtful=text)

    def typed(column: Column, bare: Column) -> Column:
        plain = values = plain_numbers(bare.spellings, bare.decimal)
        if values is None:
            values = parse_numbers(bare.spellings, bare.decimal, strict=bool(chosen))
        is_plain = plain is not None and not bare.unit
        return replace(bare, spellings=column.spellings, is_plain=is_plain).with_values(values)

    with ThreadPoolExecutor(2) as pool:  # Arrow works outside Python's lock.
        return list(_stoppable(pool.map(typed, columns, bare))), usual


def _stoppable(columns: Iterable[Column]) -> Iterator[Column]:
    for column in columns:
        checkpoint()
        yield column


def check_mark(column: Column) -> None:
    """Refuse a column whose decimal mark is in doubt, where no question can be asked."""
    if column.doubtful:
        raise DataError("{doubt} Choose the decimal mark.", doubt=doubt_of_mark(column))


def doubt_of_mark(column: Column) -> Message:
    return Message(
        "In {column}, {text} could have a decimal mark or a thousands separator, and the rest of "
        "the file does not settle which.",
        column=column.name,
        text=column.doubtful,
    )


def _is_doubtful(column: Column, text: str, proven: set[str], separator: str) -> bool:
    if len(proven) == 1:
        return min(proven) in text and _has_bare_hundreds(column)
    if "." in text:
        return separator == ";" or _has_bare_hundreds(column)
    return bool(proven) or separator != ","


def _comma_note(column: Column, text: str, line: int) -> Message:
    return Message(
        "The comma of {text} on line {line:,}, in the column {name}, is read as a "
        "thousands separator. If it is a decimal comma, choose that decimal mark.",
        text=text,
        line=line,
        name=column.name,
    )


def _has_bare_hundreds(column: Column) -> bool:
    """Beside 990, a column of 5.709 and 1.250 looks like thousands."""
    return bool(matches(column.spellings, r"^\s*-?[1-9]\d\d\s*$").any())


def _evidence(column: Column) -> tuple[str | None, int | None]:
    """The mark that a column proves, or else the place of a spelling that fits both."""
    sample = Counter(column.cells(0, SAMPLE).to_pylist())
    fits = {text: marks_that_fit(text) for text in sample}
    words = sum(count for text, count in sample.items() if not fits[text] and is_word(text))
    if 2 * words > sample.total():
        return None, None
    if proofs := [marks for marks in fits.values() if len(marks) == 1]:
        return max(DECIMALS, key=proofs.count), None
    marked = np.flatnonzero(matches(column.spellings, "[.,]"))
    if not marked.size:
        return None, None
    texts = column.spellings.take(marked)
    point, comma = (matches(texts, PATTERNS[mark]) for mark in DECIMALS)
    if (point != comma).any():
        return "." if point.sum() >= comma.sum() else ",", None
    return None, int(marked[point.argmax()]) if point.any() else None
