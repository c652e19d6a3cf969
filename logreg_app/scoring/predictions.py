"""A scored file: every row in its place, with a probability or the reason why it has none."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from logreg import sigmoid
from logreg.cached import cached_property
from logreg.checks import Array
from logreg.model import classify
from logreg_app.errors import DataError
from logreg_app.reader.names import distinct
from logreg_app.reader.table import Table
from logreg_app.scoring.excel_csv import excel_csv
from logreg_app.scoring.new_rows import Remark
from logreg_app.scoring.quality import Quality
from logreg_app.text import Message, tr

ADDED_COLUMNS = ("probability", "predicted_class", "note")


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    log_odds: Array  # NaN where a row could not be scored
    y: Array | None  # None without the target column; NaN where a row's class is unknown
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    remarks: tuple[Remark, ...]
    warnings: tuple[Message, ...]
    weights: Array | None = None  # the cases in each row of a counted file

    @cached_property
    def scored(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.log_odds)

    @cached_property
    def quality(self) -> Quality | None:
        """On the rows that have both a score and a class that the model knows."""
        if self.y is None:
            return None
        known = self.scored & ~np.isnan(self.y)
        if not known.any():
            return None
        weights = None if self.weights is None else self.weights[known]
        return Quality(self.y[known], self.log_odds[known], weights=weights)

    @cached_property
    def reasons(self) -> list[tuple[Message, int]]:
        """Why rows were not scored, with the number of rows for each, commonest first."""
        counts = [
            (message, int(count))
            for remark in self.remarks
            if remark.stops_scoring
            for message, count in zip(remark.messages, np.bincount(remark.which), strict=True)
        ]
        return sorted(counts, key=lambda reason: -reason[1])

    def frame(self, threshold: float = 0.5, stop: int | None = None) -> pd.DataFrame:
        """The first `stop` rows. A column that has an added column's name is numbered."""
        source = self.table.frame
        cells = self.table.cells(0, stop) if source is None else source.iloc[:stop]
        names = self.table.names if source is None or source.columns.nlevels > 1 else source.columns
        cells = cells.set_axis(distinct(names, taken=ADDED_COLUMNS), axis=1)
        return cells.assign(**self.added(threshold, stop))

    def preview(self, threshold: float, rows: int, columns: int) -> pd.DataFrame:
        """The added columns and then the first of the file's, shortened for display."""
        own = self.table.preview(rows, columns)
        own = own.set_axis(distinct(own.columns, taken=ADDED_COLUMNS), axis=1)
        return pd.DataFrame(self.added(threshold, rows)).join(own)

    def added(self, threshold: float, stop: int | None) -> dict[str, Any]:
        if not 0 <= threshold <= 1:
            raise DataError("The threshold must lie between 0 and 1.")
        probability = sigmoid(self.log_odds[:stop])
        classes = np.where(self.scored[:stop], classify(probability, threshold), -1)
        names = pd.array(class_names(self.positive, self.negative), dtype="str")
        notes = pd.array(self.row_notes(len(probability)), dtype="str")
        added = probability, names.take(classes, allow_fill=True), notes
        return dict(zip(ADDED_COLUMNS, added, strict=True))

    def row_notes(self, stop: int) -> NDArray[np.object_]:
        notes = np.full(stop, "", dtype=object)
        for remark in self.remarks:
            shown = remark.rows < stop
            used, which = np.unique(remark.which[shown], return_inverse=True)
            texts = np.array([str(remark.messages[index]) for index in used], dtype=object)[which]
            earlier = notes[remark.rows[shown]]
            notes[remark.rows[shown]] = np.where(earlier == "", texts, earlier + " " + texts)
        return notes

    def to_csv(self, threshold: float = 0.5) -> bytes:
        return excel_csv(self.frame(threshold), self.table.file_format)


def equals(label: str) -> str:
    """What goes between a column's name and a label: `low = yes`, but `low: >= 2500 g`."""
    return " = " if set(label).isdisjoint("<=>≤≥≠≦≧＜＝＞") else ": "


def class_names(positive: tuple[str, ...], negative: tuple[str, ...]) -> tuple[str, str]:
    """What to call y = 0 and y = 1."""
    name = " / ".join(positive)
    return negative[0] if len(negative) == 1 else tr("not {label}", label=name), name
