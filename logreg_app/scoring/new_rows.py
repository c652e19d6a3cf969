"""Read a second file in a model's terms: its numbers, and its levels as in training."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logreg_app.design.features import NO_LEVEL, CategoryFeature, Feature, NumberFeature, Positions
from logreg_app.reader.decimals import check_mark
from logreg_app.reader.names import find_levels
from logreg_app.reader.numerals import (
    CURRENCY,
    UNIT,
    matches,
    parse_numbers,
    without_unit,
)
from logreg_app.reader.table import Column
from logreg_app.text import Message

HAS_UNIT = re.compile(rf"[-+−]?\d[\d.,]*+\s?({UNIT})")
QUOTED_CHARACTERS = 60


class Remark(NamedTuple):
    """Something to say about some rows: `messages[which[i]]` is said of `rows[i]`."""

    rows: Positions
    which: Positions
    messages: list[Message]
    stops_scoring: bool = True


def read_feature(
    column: Column, feature: Feature, largest: float
) -> tuple[NDArray[Any], list[Remark]]:
    """What `Recipe.encode` takes for this feature, and remarks on the rows that are amiss."""
    if isinstance(feature, NumberFeature):
        check_mark(column)
        values, remarks = read_numbers(in_unit(column, feature), feature, largest)
    else:
        values, remarks = read_category(column, feature)
    return values, [remark for remark in remarks if len(remark.rows)]


def in_unit(column: Column, feature: NumberFeature) -> Column:
    """The column with numbers only where they are bare, or in the unit or currency of training."""
    if column.is_number and column.is_plain:
        return column
    texts, values, unit = column.texts, column.values, feature.unit
    if unit != column.unit:
        if column.unit and (unit or not CURRENCY.fullmatch(column.unit)):
            values = np.where(matches(texts, rf"{column.unit}\s*$"), np.nan, values)
        if unit:
            bare = parse_numbers(without_unit(texts, unit), column.decimal, strict=False)
            values = np.where(matches(texts, rf"{unit}\s*$"), bare, values)
    if unit != "%":
        values = np.where(matches(texts, "[%％]"), np.nan, values)
    if feature.currencies or unit:  # a workbook's numbers are bare, whatever currency they show
        values = np.where(np.isin(column.currency, ["", *feature.currencies]), values, np.nan)
    return replace(column, values=values, is_number=True)


def read_numbers(
    column: Column, feature: NumberFeature, largest: float
) -> tuple[NDArray[Any], list[Remark]]:
    numbers, blank = column.numbers, is_blank(column)
    if feature.fill is None:
        gap = remark(blank, Message("{column} is missing.", column=column.name))
    else:
        filled = Message(
            "{column} was filled with {value:g}.", column=column.name, value=feature.fill
        )
        gap = remark(blank, filled)._replace(stops_scoring=False)
    unit = feature.unit or " / ".join(feature.currencies)
    words = quoting_remark(
        column, np.isnan(numbers) & ~blank, partial(not_a_number, column.name, unit)
    )
    is_huge = np.abs(numbers) > largest
    huge = remark(is_huge, Message("{column} is too large to compute with.", column=column.name))
    beyond = remark(
        feature.is_outside(numbers) & ~is_huge,
        Message("{column} is outside the range of the training rows.", column=column.name),
    )
    return numbers, [gap, words, huge, beyond._replace(stops_scoring=False)]


def not_a_number(name: str, unit: str, text: str) -> Message:
    about = {"column": name, "text": text, "unit": unit}
    if unit:
        return Message("{column} holds {text}, which is not a number in {unit}.", **about)
    if HAS_UNIT.fullmatch(text):
        return Message("{column} holds {text}, but the model's numbers had no unit.", **about)
    return Message("{column} holds {text}, which is not a number.", **about)


def read_category(column: Column, feature: CategoryFeature) -> tuple[NDArray[Any], list[Remark]]:
    positions = find_levels(column, feature.levels)
    blank = (positions == NO_LEVEL) & is_blank(column)
    unseen = quoting_remark(
        column,
        (positions == NO_LEVEL) & ~blank,
        lambda text: Message(
            "{column} has the level {label}, which the model has not seen.",
            column=column.name,
            label=text,
        ),
    )
    if feature.missing_level is None:
        return positions, [
            remark(blank, Message("{column} is missing.", column=column.name)),
            unseen,
        ]
    positions[blank] = feature.levels.index(feature.missing_level)
    return positions, [unseen]


def out_of_range(features: Sequence[Feature], values: Sequence[NDArray[Any]]) -> list[Message]:
    """A column that mostly lies beyond the training values is likely to be in other units."""
    suspects = [
        feature.name
        for feature, numbers in zip(features, values, strict=True)
        if isinstance(feature, NumberFeature)
        and 2 * np.count_nonzero(feature.is_outside(numbers)) > np.count_nonzero(~np.isnan(numbers))
    ]
    warning = Message(
        "Most values of {columns} lie outside the range of the training rows. "
        "Check that both files use the same units.",
        columns=suspects,
    )
    return [warning] if suspects else []


def is_blank(column: Column) -> NDArray[np.bool_]:
    blank = column.missing.copy()
    blank[column.strays.rows] = False
    return blank


def typed(column: Column, where: NDArray[np.bool_]) -> tuple[Positions, list[str]]:
    """Some cells of a column as typed: a code for each, and the text of each code."""
    codes, texts = pd.factorize(column.cells().filter(where).to_pandas())
    return codes, [text.strip()[:QUOTED_CHARACTERS] for text in texts]


def remark(where: NDArray[np.bool_], message: Message) -> Remark:
    rows = np.flatnonzero(where)
    return Remark(rows, np.zeros_like(rows), [message])


def quoting_remark(
    column: Column, where: NDArray[np.bool_], say: Callable[[str], Message]
) -> Remark:
    rows = np.flatnonzero(where)
    codes, texts = typed(column, where) if len(rows) else (rows, [])
    return Remark(rows, codes, [say(text) for text in texts])
