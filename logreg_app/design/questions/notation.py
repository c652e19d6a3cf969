"""Numbers that are not all written in one way: their decimal marks, signs and units."""

from collections import Counter

import numpy as np
import pyarrow.compute as pc

from logreg_app.design.questions.doubt import Answer, Doubt
from logreg_app.reader import readings
from logreg_app.reader.column import FEW_VALUES, Column
from logreg_app.reader.decimals import doubt_of_mark
from logreg_app.reader.numerals import PATTERNS, SAMPLE, matches, split_units
from logreg_app.text import Message

MOST_UNITS = 4
MOST_TICKED = 200
ORDINALS = {"st", "nd", "rd", "th"}


def as_categories() -> Answer:
    return Answer(Message("As written: each different cell is a category"), rule=readings.TEXT)


def decimal_mark(column: Column) -> Doubt | None:
    """1.200 beside 950."""
    if not (column.doubtful and column.is_number):
        return None
    rule_of = {mark: rule for rule, mark in readings.MARKS.items()}
    is_point = "." in column.doubtful
    return Doubt(
        Message("{doubt} Which is it?", doubt=doubt_of_mark(column)),
        [
            Answer(Message("It separates thousands"), rule=rule_of["," if is_point else "."]),
            Answer(Message("As written: a decimal mark"), rule=rule_of["." if is_point else ","]),
        ],
    )


def mixed_marks(column: Column) -> Doubt | None:
    """1,5 beside 2.5."""
    if column.is_plain or not column.is_number or readings.EITHER_MARK in column.rules:
        return None
    other = "," if column.decimal == "." else "."
    texts = column.texts.filter(~np.isnan(column.values))
    marked = texts.filter(pc.match_substring(texts, other))
    odd = marked.filter(~matches(split_units(marked)[0], PATTERNS[column.decimal]))
    if not len(odd):
        return None
    return Doubt(
        Message(
            "{column} has {cells} among numbers whose decimal mark is {mark}. How are they meant?",
            column=column.name,
            cells=odd[:3].to_pylist(),
            mark=column.decimal,
        ),
        [
            Answer(Message("Only the point is a decimal mark"), rule="decimal point"),
            Answer(Message("Only the comma is a decimal mark"), rule="decimal comma"),
            Answer(Message("As written: both are decimal marks"), rule=readings.EITHER_MARK),
        ],
    )


def several_ticks(column: Column) -> Doubt | None:
    """1,2 beside 1 and 2, as a survey writes two ticked boxes."""
    if not column.is_number or len(column.values) > MOST_TICKED:
        return None
    if column.decimal == "." and column.is_plain or "decimal comma" in column.rules:
        return None
    cells = {text.strip() for text in column.texts.to_pylist()}
    lists = {cell: cell.split(",") for cell in sorted(cells) if "," in cell}
    if all(cell.endswith(",5") for cell in lists) or not all(
        ticks == sorted(set(ticks), key=lambda tick: (len(tick), tick)) and cells.issuperset(ticks)
        for ticks in lists.values()
    ):
        return None
    return Doubt(
        Message(
            "{column} has {cells}. Is that a decimal number, or a list of answers?",
            column=column.name,
            cells=list(lists)[:3],
        ),
        [Answer(Message("A decimal number"), rule="decimal comma"), as_categories()],
    )


def trailing_minus(column: Column) -> Doubt | None:
    """2- is −2 in accounts, and a grade at school."""
    if column.is_plain or not column.is_number:
        return None
    texts = column.texts.filter(pc.ends_with(column.texts, "-"))
    texts = texts.filter(matches(texts, "[0-9]"))
    if not len(texts) or not matches(texts, r"^\s*[0-9]{1,2}-$").all():
        return None
    cells = sorted(text.strip() for text in pc.unique(texts).to_pylist())
    negatives = {cell: f"-{cell[:-1]}" for cell in cells}
    return Doubt(
        Message(
            "{column} has {cells}. Is that a negative number, or a grade?",
            column=column.name,
            cells=cells,
        ),
        [Answer(Message("A negative number"), negatives), as_categories()],
    )


def percent_beside_fraction(column: Column) -> Doubt | None:
    if column.is_plain or not column.is_number:
        return None
    is_percent = pc.match_substring(column.texts, "%").to_numpy(zero_copy_only=False)
    bare = np.flatnonzero(~is_percent & (np.abs(column.values) > 0))
    if not (is_percent.any() and len(bare)) or np.median(np.abs(column.values[bare])) > 1:
        return None
    percent, fraction = column.texts.take([is_percent.argmax(), bare[0]]).to_pylist()
    return Doubt(
        Message(
            "{column} has {percent} beside {fraction}. Are they on one scale?",
            column=column.name,
            percent=percent,
            fraction=fraction,
        ),
        [
            Answer(Message("No: 45% is 0.45"), rule=readings.FRACTIONS),
            Answer(Message("As written: 45% is 45"), rule=readings.ANY_UNIT),
        ],
    )


def mixed_units(column: Column) -> Doubt | None:
    """$61 beside ¥3000, or 61 kg beside 130 lb."""
    if not _may_mix_units(column):
        return None
    bare, units = split_units(column.texts)
    is_amount = matches(bare, "^[^\\pL]*[0-9][^\\pL]*$")
    found = Counter(units[is_amount & (units != "")].tolist())
    if len(found) < (2 if column.is_number else 1) or found.keys() & ORDINALS:
        return None
    if not column.is_number and (len(found) > MOST_UNITS or is_amount.mean() < 0.8):
        return None
    usual = [unit for unit, _ in found.most_common(MOST_UNITS)]
    places = [np.argmax(is_amount & (units == unit)) for unit in usual]
    if len(usual) == 1:
        places.append(np.argmax(units != usual[0]))
    answers = [
        Answer(Message("Keep only those in {unit}", unit=unit), rule=readings.ONLY + unit)
        for unit in usual
        if len(usual) > 1
    ]
    if column.is_number:
        answers += [Answer(Message("As written: ignore the units"), rule=readings.ANY_UNIT)]
    else:
        answers += [Answer(Message("Ignore the units"), rule=readings.ANY_UNIT), as_categories()]
    message = Message(
        "{column} has {cells}, which are not in one unit. To use them all, convert them in the "
        "file. What should be done with them here?",
        column=column.name,
        cells=column.texts.take(places).to_pylist(),
    )
    return Doubt(message, answers)


def _may_mix_units(column: Column) -> bool:
    """A quick look, which spares most columns the search for units."""
    if column.is_number:
        if column.is_plain:
            return False
        around = pc.unique(pc.utf8_trim(column.texts, "0123456789.,+-() ")).to_pylist()
        return len(set(around) - {""}) > 1
    if len(column.values) < FEW_VALUES or readings.TEXT in column.rules:
        return False
    return bool((split_units(column.texts[:SAMPLE])[1] != "").mean() > 0.1)
