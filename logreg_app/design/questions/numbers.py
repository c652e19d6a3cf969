"""Cells among numbers that may not be what they seem: words, and codes for no value."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg.checks import Array
from logreg_app.design.questions.doubt import Answer, Doubt, keep, missing
from logreg_app.reader import readings
from logreg_app.reader.column import FEW_VALUES, Column, brief, number_label, tidy
from logreg_app.reader.numerals import MISSING_NUMBER, NOTHING, is_among, parse_numbers
from logreg_app.text import Message

MOST_WORDS = 50
ONE_NUMBER = re.compile(r"([^\d.,-]{0,12})(-?\d{1,15}(?:[.,]\d{1,15})?)[^\d]{0,12}")
CODE = re.compile(r"-1|-?(9*[789]|7+|8+|9+\.9+)")


def words(column: Column) -> Doubt | None:
    """None, a dash, <3.0 or 60+ among numbers."""
    is_unread = np.isnan(column.values)
    if not is_unread.any() or column.rules & {readings.NUMBERS, readings.TEXT}:
        return None
    if not column.is_number and len(np.unique(column.values[~is_unread])) < FEW_VALUES:
        return None
    texts = pc.unique(column.spellings.filter(is_unread).cast("string").fill_null(""))
    texts = texts.filter(~is_among(texts, MISSING_NUMBER - NOTHING))
    cells = list(dict.fromkeys(map(tidy, texts[:MOST_WORDS].to_pylist())))
    if not cells or not (column.is_number or len(cells) < FEW_VALUES):
        return None
    answers = _readings_of(cells, column.decimal)
    if 2 * column.count_labels(MOST_WORDS) <= min(len(column.missing), MOST_WORDS):
        answers.append(Answer(Message("Each different cell is a category"), rule=readings.TEXT))
    answers.append(Answer(Message("As written: not a number, so missing"), rule=readings.NUMBERS))
    message = Message(
        "{column} has {cells} among its numbers. What does that mean?",
        column=column.name,
        cells=[brief(cell) for cell in cells],
    )
    return Doubt(message, answers)


def _readings_of(cells: list[str], decimal: str) -> list[Answer]:
    """A word may mean 0, 60+ may mean 60, and <3 may mean 3 or half of it."""
    found = {cell: match for cell in cells if (match := ONE_NUMBER.fullmatch(cell))}
    digits = pa.array([match[2] for match in found.values()], pa.string())
    numbers = dict(zip(found, parse_numbers(digits, decimal, strict=False), strict=True))
    below = [cell for cell, match in found.items() if match[1].strip() in ("<", "<=", "≤")]
    nothing = [cell for cell in cells if cell.lower() in NOTHING]
    options = (
        dict.fromkeys(nothing or ([] if found else cells[:FEW_VALUES]), 0.0),
        numbers,
        {cell: numbers[cell] / 2 for cell in below},
    )
    return [_read_as_numbers(option) for option in options if option]


def _read_as_numbers(values: dict[str, float]) -> Answer:
    numbers = {cell: number_label(value) for cell, value in values.items()}
    pairs = [Message("{cell} as {reading}", cell=brief(c), reading=n) for c, n in numbers.items()]
    return Answer(Message("Read {cells}", cells=pairs), numbers)


def missing_codes(column: Column) -> Doubt | None:
    """999 or −9, far from the other values."""
    if not column.is_number:
        return None
    if not any(CODE.fullmatch(number_label(end)) for end in column.span):
        return None
    values, counts = np.unique(column.numbers[~column.missing], return_counts=True)
    for order in slice(None), slice(None, None, -1):
        far = _far_codes(values[order], counts[order])
        if cells := [cell for cell in map(number_label, far) if cell not in column.kept]:
            others = np.setdiff1d(values, far)
            message = Message(
                "{column} has {cells}, far from its other values, which run from {low:,.7g} to "
                "{high:,.7g}. What does that mean?",
                column=column.name,
                cells=cells,
                low=others[0],
                high=others[-1],
            )
            as_written = keep(Message("As written: it is a real value"), cells)
            return Doubt(message, [missing(cells), as_written])
    return None


def _far_codes(values: Array, counts: np.typing.NDArray[np.intp]) -> Array:
    """The first few of the sorted values, if they look like codes and a gap follows them."""
    is_low, first = values[0] < values[-1], number_label(values[0])
    if is_low != (values[0] < 0) or first in ("7", "8"):
        return values[:0]
    run = next((n for n, value in enumerate(values) if not CODE.fullmatch(number_label(value))), 0)
    for size in range(min(run, len(values) - 2), 0, -1):
        steps = np.abs(np.diff(values[size - 1 :]))
        gap, spread = steps[0], steps[1:].sum()
        is_far = (
            gap > (0.9 if (first, size) == ("9", 1) else 0.55) * spread
            and gap > 1.5 * steps[1:].max()
        )
        is_heap = counts[:size].max() > max(2, counts[size:].max()) and gap > 3 * steps[1:].max()
        is_only_negative = is_low and values[size] >= 0 and gap > 10 * np.median(steps[1:])
        if is_far or is_heap or is_only_negative:
            return values[:size]
    return values[:0]
