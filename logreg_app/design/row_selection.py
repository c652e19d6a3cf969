"""Which rows a model uses, and an account of those that it does not."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from logreg.checks import Array
from logreg_app.design.choices import Choices
from logreg_app.design.counts import events, whole_numbers
from logreg_app.design.features import Positions
from logreg_app.design.guesses.defaults import non_answers
from logreg_app.errors import DataError
from logreg_app.reader.table import Column, Table
from logreg_app.text import Message

EVENT: tuple[str, ...] = ("event",)
NO_EVENT: tuple[str, ...] = ("no event",)


@dataclass(frozen=True)
class RowCounts:
    """`missing` counts the gaps that drop a row, by column: one row may have several.

    `cases`, `positives` and the shares count cases, of which a row of a counted table has many.
    """

    read: int
    used: int
    empty: int  # rows that stand for no case
    cases: int
    missing: dict[str, int]
    filled: dict[str, int]
    positive: tuple[str, ...]  # the labels of each class, among the rows used
    negative: tuple[str, ...]
    positives: int
    positive_share_before: float  # among all the rows that have a class
    unknown: tuple[str, ...]  # labels of the target that count as no value

    @property
    def dropped(self) -> int:
        return self.read - self.used

    @property
    def negatives(self) -> int:
        return self.cases - self.positives

    @property
    def positive_share(self) -> float:
        return self.positives / self.cases

    def messages(self) -> list[Message]:
        lines = [
            Message(
                "Rows: {read:,} read, {used:,} used, {dropped:,} dropped.",
                read=self.read,
                used=self.used,
                dropped=self.dropped,
            )
        ]
        if self.cases != self.used:
            lines.append(Message("The rows used stand for {cases:,} cases.", cases=self.cases))
        if self.empty:
            lines.append(Message("Dropped for counting no case: {rows:,}.", rows=self.empty))
        if self.missing:
            lines.append(
                Message("Dropped for having no value in: {gaps}.", gaps=counted(self.missing))
            )
        if self.unknown:
            lines.append(
                Message("In the target, {labels} counts as no value.", labels=self.unknown)
            )
        if self.filled:
            lines.append(
                Message(
                    "Filled with the median, or given a level of their own: {gaps}.",
                    gaps=counted(self.filled),
                )
            )
        if round(self.positive_share, 3) != round(self.positive_share_before, 3):
            lines.append(
                Message(
                    "Dropping moved the positive share from {before:.1%} to {after:.1%}.",
                    before=self.positive_share_before,
                    after=self.positive_share,
                )
            )
        return lines


def counted(gaps: dict[str, int]) -> list[Message]:
    worst_first = sorted(gaps.items(), key=lambda gap: -gap[1])
    return [Message("{column} ({rows:,})", column=name, rows=rows) for name, rows in worst_first]


def select_rows(table: Table, choices: Choices) -> tuple[Positions, Array, RowCounts]:
    """The positions of the rows to use, their labels as 0 and 1, and the account."""
    target = table.columns[choices.target or ""]
    unknown: tuple[str, ...] = ()
    if choices.has_events:
        labelled = ~target.missing
        positives, negatives = events(table, choices)
    else:
        unknown = _unknown(target, choices.positive or ())
        labelled = target.holds(set(target.labels) - set(unknown))
        is_positive = target.holds(choices.positive or ())
        each: Any = whole_numbers(table.columns[choices.count]) if choices.count else True
        positives, negatives = each * is_positive, each * ~is_positive

    missing = {target.name: table.rows - int(np.count_nonzero(labelled))}
    cases = positives + negatives
    if choices.counting:
        missing[choices.counting] = int(table.columns[choices.counting].missing.sum())
    labelled &= cases > 0
    keep, filled = labelled.copy(), {}
    for name in choices.features or ():
        gaps = table.columns[name].missing
        if choices.missing == "fill":
            filled[name] = int(np.count_nonzero(gaps & labelled))
        else:
            missing[name] = int(np.count_nonzero(gaps))
            keep &= ~gaps

    rows = np.flatnonzero(keep)
    positive, negative = EVENT, NO_EVENT
    if not choices.has_events:
        seen = [target.labels[code] for code in np.flatnonzero(np.bincount(target.codes[keep]))]
        positive = tuple(label for label in seen if label in (choices.positive or ()))
        negative = tuple(label for label in seen if label not in positive)
    row_counts = RowCounts(
        read=table.rows,
        used=len(rows),
        empty=int(np.count_nonzero(cases == 0)),
        cases=int(cases.sum(where=keep)),
        missing={name: count for name, count in missing.items() if count},
        filled={name: count for name, count in filled.items() if count},
        positive=positive,
        negative=negative,
        positives=int(positives.sum(where=keep)),
        positive_share_before=float(
            positives.sum(where=labelled) / max(cases.sum(where=labelled), 1)
        ),
        unknown=unknown,
    )
    check_usable(row_counts, target.name)
    if not choices.has_events:
        return rows, is_positive[keep].astype(float), row_counts
    places, is_negative = np.nonzero(np.column_stack([positives[rows], negatives[rows]]))
    return rows[places], (is_negative == 0).astype(float), row_counts


def _unknown(target: Column, positive: tuple[str, ...]) -> tuple[str, ...]:
    others = tuple(label for label in target.labels if label not in positive)
    unknown = tuple(label for label in non_answers(target) if label in others)
    return () if unknown == others else unknown  # the positives must be told from something


def check_usable(row_counts: RowCounts, target: str) -> None:
    if not row_counts.missing and not (row_counts.positives and row_counts.negatives):
        raise DataError(
            "The counts leave a class of {column} with no cases. A model needs two classes to "
            "tell apart.",
            column=target,
        )
    if not row_counts.used:
        raise DataError(
            "No row is complete. Values are missing in: {gaps}. "
            "Leave out the emptiest columns, or fill the gaps.",
            gaps=counted(row_counts.missing),
        )
    if not row_counts.positives or not row_counts.negatives:
        raise DataError(
            "Only one class of {column} is left once incomplete rows are dropped. Values are "
            "missing in: {gaps}. Leave out the emptiest columns, or fill the gaps.",
            column=target,
            gaps=counted(row_counts.missing),
        )
    for name, count in row_counts.filled.items():
        if count == row_counts.used:
            raise DataError("{column} has no values in the rows used. Leave it out.", column=name)
