"""Which rows a model uses, and an account of those that it does not."""

from dataclasses import dataclass

import numpy as np

from logreg.checks import Array
from logreg_app.design.choices import Choices
from logreg_app.design.defaults import non_answers
from logreg_app.design.features import Positions, pick
from logreg_app.errors import DataError
from logreg_app.reader.table import Table
from logreg_app.text import Message


@dataclass(frozen=True)
class RowCounts:
    """`missing` counts the gaps that drop a row, by column: one row may have several."""

    read: int
    used: int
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
        return self.used - self.positives

    @property
    def positive_share(self) -> float:
        return self.positives / self.used

    def messages(self) -> list[Message]:
        lines = [
            Message(
                "Rows: {read:,} read, {used:,} used, {dropped:,} dropped.",
                read=self.read,
                used=self.used,
                dropped=self.dropped,
            )
        ]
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
        if self.positive_share != self.positive_share_before:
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
    codes = target.codes
    others = [label for label in target.labels if label not in (choices.positive or ())]
    unknown = [label for label in non_answers(target) if label in others]
    if unknown == others:  # then they are what the positives are to be told from
        unknown = []
    # The code −1 picks the last entry.
    labelled = np.array([label not in unknown for label in target.labels] + [False])[codes]
    is_positive = np.array([label not in others for label in target.labels] + [False])
    y = is_positive[codes]

    keep = labelled.copy()
    missing = {target.name: table.rows - int(np.count_nonzero(labelled))}
    filled = {}
    for name in choices.features or ():
        gaps = table.columns[name].missing
        if choices.missing == "fill":
            filled[name] = int(np.count_nonzero(gaps & labelled))
        else:
            missing[name] = int(np.count_nonzero(gaps))
            keep &= ~gaps

    rows = np.flatnonzero(keep)
    used = pick(y, rows)
    classes = np.flatnonzero(np.bincount(pick(codes, rows)))
    row_counts = RowCounts(
        read=table.rows,
        used=len(rows),
        missing={name: count for name, count in missing.items() if count},
        filled={name: count for name, count in filled.items() if count},
        positive=tuple(target.labels[code] for code in classes if is_positive[code]),
        negative=tuple(target.labels[code] for code in classes if not is_positive[code]),
        positives=int(np.count_nonzero(used)),
        positive_share_before=int(np.count_nonzero(y)) / int(np.count_nonzero(labelled)),
        unknown=tuple(unknown),
    )
    check_usable(row_counts, target.name)
    return rows, used.astype(float), row_counts


def check_usable(row_counts: RowCounts, target: str) -> None:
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
