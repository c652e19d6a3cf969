"""`analyze`: from a file to a fitted model in one call."""

from collections.abc import Iterable, Mapping

from logreg_app.analysis.result import Analysis, fit_design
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
    file_format: FileFormat | None = None,
) -> Analysis:
    """Read a table and fit a logistic regression to it. What is left as None is guessed."""
    choices = Choices(
        target=target,
        positive=None if positive is None else as_texts(positive),
        features=None if features is None else as_texts(features),
        categorical=as_texts(categorical),
        references=tuple((name, str(level)) for name, level in dict(references or {}).items()),
        missing=missing,
        degree=degree,
        lam=lam,
        penalty=penalty,
        standardise=standardise,
        firth=firth,
    )
    check_options(choices)
    design = prepare(as_table(source, file_format), choices)
    for feature in design.recipe.features:
        if isinstance(feature, NumberFeature) and feature.name in dict(design.choices.references):
            raise DataError(
                "{column} is a number, so it has no reference level. Declare it categorical.",
                column=feature.name,
            )
    return fit_design(design, choices)


def as_texts(values: object) -> tuple[str, ...]:
    """A lone name or label counts as a list of one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return (str(values),)
    return tuple(map(str, values))
