"""`analyze`: from a file to a fitted model in one call."""

from collections.abc import Iterable, Mapping
from typing import Any

from logreg_app.analysis.result import Analysis, fit_design
from logreg_app.design.arguments import as_fields
from logreg_app.design.choices import Choices, check_options
from logreg_app.design.features import NumberFeature
from logreg_app.design.prepare import prepare
from logreg_app.errors import DataError
from logreg_app.reader.read import Source, as_table
from logreg_app.reader.table import FileFormat


def analyze(
    source: Source,
    target: str | None = None,
    positive: Iterable[object] | str | float | None = None,
    features: Iterable[str] | None = None,
    categorical: Iterable[str] = (),
    *,
    references: Mapping[str, object] | None = None,
    missing: str = "drop",
    degree: int = 1,
    lam: float = 0.0,
    penalty: str = "l2",
    standardise: bool = True,
    firth: bool = False,
    count: str | None = None,
    trials: str | None = None,
    non_events: str | None = None,
    values: Mapping[str, Mapping[Any, object]] | None = None,
    readings: Mapping[str, Iterable[str]] | None = None,
    interactions: Iterable[Iterable[str]] = (),
    logs: Iterable[str] = (),
    curves: Iterable[str] = (),
    per: Mapping[str, float] | None = None,
    intervals: str | None = None,
    file_format: FileFormat | None = None,
) -> Analysis:
    """Read a table and fit a logistic regression to it. What is left as None is guessed.

    Where a column can be read in more ways than one, this raises a `Question`.
    """
    fields = as_fields(
        target=target,
        positive=positive,
        features=features,
        categorical=categorical,
        references=references,
        missing=missing,
        degree=degree,
        lam=lam,
        penalty=penalty,
        standardise=standardise,
        firth=firth,
        count=count,
        trials=trials,
        non_events=non_events,
        values=values,
        readings=readings,
        interactions=interactions,
        logs=logs,
        curves=curves,
        per=per,
        intervals=intervals,
    )
    choices = Choices(**fields)
    check_options(choices)
    design = prepare(as_table(source, file_format), choices)
    for feature in design.recipe.features:
        if isinstance(feature, NumberFeature) and feature.name in dict(design.choices.references):
            raise DataError(
                "{column} is a number, so it has no reference level. Declare it categorical.",
                column=feature.name,
            )
    return fit_design(design, choices)
