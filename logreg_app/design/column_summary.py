"""An account of a table's columns: what each holds, and what the model does with it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from logreg_app.design.defaults import Review
from logreg_app.limits import MAX_TERMS
from logreg_app.reader.column import Column
from logreg_app.reader.table import Table
from logreg_app.text import LISTED_AT_MOST, Message


class Contents(NamedTuple):
    summary: Message
    gaps: int
    strays: Message | None


def contents(table: Table) -> dict[str, Contents]:
    return {
        name: Contents(_summary(column), int(column.missing.sum()), _strays(table, column))
        for name, column in table.columns.items()
    }


def role(
    name: str, target: str | None, features: Collection[str], reviews: Mapping[str, Review]
) -> Message:
    if name == target:
        return Message("Target")
    if name in features:
        return Message("Feature")
    if name in reviews and (why := reviews[name].reason):
        return Message("Left out. {why}", why=why)
    return Message("Not chosen")


def _summary(column: Column) -> Message:
    if column.is_number:
        low, high = np.nanmin(column.values), np.nanmax(column.values)
        return Message("Numbers from {low:,.7g} to {high:,.7g}", low=low, high=high)
    count = column.count_labels(MAX_TERMS + 1)
    if count > MAX_TERMS:
        return Message("Text with over {count:,} values", count=MAX_TERMS)
    if count > 4:
        return Message("Text with {count:,} values", count=count)
    return Message("Text: {labels}", labels=column.labels) if count else Message("Nothing")


def _strays(table: Table, column: Column) -> Message | None:
    rows, texts = column.strays
    cells = [
        Message("row {row:,} has {text}", row=int(table.row_numbers[row]), text=text[:60])
        for row, text in zip(rows[: LISTED_AT_MOST + 1], texts, strict=False)
    ]
    found = Message(
        "In {column}, cells that are not finite numbers count as missing ({count:,}): {cells}.",
        column=column.name,
        count=len(rows),
        cells=cells,
    )
    return found if cells else None
