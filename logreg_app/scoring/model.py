"""A fitted model on its own: enough to score new rows, with none of the training data."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd

from logreg.blocks import row_blocks
from logreg.checks import Array
from logreg.model import log_odds
from logreg_app.design.features import NO_LEVEL, Feature, NumberFeature
from logreg_app.design.recipe import Recipe
from logreg_app.errors import DataError
from logreg_app.reader.names import find_label
from logreg_app.reader.read import Source, as_table
from logreg_app.reader.table import FileFormat, Table
from logreg_app.scoring.matching import match_columns
from logreg_app.scoring.new_rows import out_of_range, read_feature, read_levels
from logreg_app.scoring.predictions import Predictions, class_names

Case = Mapping[str, float | str]


@dataclass(frozen=True, eq=False)
class Model:
    recipe: Recipe
    theta: Array
    target: str
    positive: tuple[str, ...]
    negative: tuple[str, ...]
    unnamed_columns: tuple[str, ...] = ()  # all the training file's columns, if it had no header

    @property
    def class_names(self) -> tuple[str, str]:
        return class_names(self.positive, self.negative)

    @property
    def event(self) -> str:
        """What the probability is of."""
        return f"{self.target} = {self.class_names[1]}"

    def predict(
        self, source: Source, threshold: float = 0.5, file_format: FileFormat | None = None
    ) -> pd.DataFrame:
        """The file's cells as typed, with probability, predicted_class and note added."""
        return self.score(as_table(source, file_format)).frame(threshold)

    def score(self, table: Table) -> Predictions:
        features = self.recipe.features
        names, notes = match_columns(
            table, [f.name for f in features], self.target, self.unnamed_columns
        )
        columns = {wanted: table.columns[name] for wanted, name in names.items()}
        largest, decimal = self.recipe.largest_input, table.file_format.decimal or "."
        read = [read_feature(columns[f.name], f, largest, decimal) for f in features]
        remarks = [remark for _, found in read for remark in found]
        scorable = np.ones(table.rows, dtype=bool)
        for remark in remarks:
            if remark.stops_scoring:
                scorable[remark.rows] = False

        z = np.full(table.rows, np.nan)
        rows = np.flatnonzero(scorable)
        for block in row_blocks(len(rows), len(features)):
            chosen = rows[block]
            inputs = self.recipe.encode((values[chosen] for values, _ in read), len(chosen))
            z[chosen] = log_odds(self.theta, self.recipe.expand(inputs))

        y = None
        if self.target in names:
            position = read_levels(columns[self.target], self.positive + self.negative)
            y = np.where(position == NO_LEVEL, np.nan, position < len(self.positive))
        warnings = (*notes, *out_of_range(features, [values for values, _ in read]))
        return Predictions(table, z, y, self.positive, self.negative, tuple(remarks), warnings)

    def terms_of(self, case: Case) -> Array:
        """The value of each term for one typed case."""
        values = [np.array([self.case_value(case, feature)]) for feature in self.recipe.features]
        return self.recipe.expand(self.recipe.encode(values, 1))[0]

    def case_value(self, case: Case, feature: Feature) -> float:
        value = case[feature.name]
        if isinstance(feature, NumberFeature):
            if not abs(float(value)) <= self.recipe.largest_input:
                raise DataError("{column} is too large to compute with.", column=feature.name)
            return float(value)
        level = find_label(feature.levels, str(value))
        if level is None:
            raise DataError(
                "{column} has the level {label}, which the model has not seen.",
                column=feature.name,
                label=str(value),
            )
        return feature.levels.index(level)
