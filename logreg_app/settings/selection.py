"""From Settings to a table, and to the choices that make a model of it."""

from typing import Any

import numpy as np

from logreg.checks import Array
from logreg_app.datasets import synthetic
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.choices import Choices, check_target, resolve
from logreg_app.design.defaults import guess_positive, guess_target
from logreg_app.reader.table import FileFormat, Table
from logreg_app.settings.schema import FILE_FORMAT, UPLOAD, Settings
from logreg_app.text import tr


def titles() -> dict[str, str]:
    return {
        "clouds": tr("Two clouds"),
        "study": tr("Hours studied"),
        "exams": tr("Two exam scores"),
        "moons": tr("Moons"),
        "rings": tr("Rings"),
        "xor": tr("XOR"),
        **{name: str(example.title) for name, example in EXAMPLES.items()},
        UPLOAD: tr("Your own file"),
    }


def is_editable(settings: Settings) -> bool:
    """Points can be added to and removed from the synthetic sets with two features."""
    return settings.data in synthetic.SHAPES and settings.data != "study"


def synthetic_rows(settings: Settings) -> Array:
    """The features and then the label of each row, after the visitor's edits."""
    X, y = synthetic.make(
        settings.data, settings.size, settings.noise, settings.balance, settings.seed
    )
    rows = np.column_stack([X, y])
    for edit in settings.edits if is_editable(settings) else ():
        if len(edit) == 3:
            rows = np.vstack([rows, edit])
        elif edit[0] < len(rows) and (rows[:, -1] == rows[edit[0], -1]).sum() > 1:
            rows = np.delete(rows, edit[0], axis=0)  # a class keeps its last point
    return rows


def synthetic_table(settings: Settings) -> Table:
    names = {
        "study": (tr("hours"), tr("passed")),
        "exams": (tr("exam 1"), tr("exam 2"), tr("admitted")),
    }.get(settings.data, ("x1", "x2", "y"))
    return Table.from_arrays(dict(zip(names, synthetic_rows(settings).T, strict=True)))


def file_format(settings: Settings) -> FileFormat:
    return FileFormat(**{name: getattr(settings, name) for name in FILE_FORMAT})


def choices_for(table: Table, settings: Settings) -> Choices:
    """The column choices by name, guesses included. Positions that `misfits` names must be gone."""
    names = table.names
    references = tuple(
        (names[column], table.columns[names[column]].labels[label])
        for column, label in settings.references
    )
    categorical = tuple(names[column] for column in settings.categorical)
    target = target_of(table, settings)
    check_target(table.columns[target])
    chosen = target, positive_of(table, settings), features_of(table, settings)
    return resolve(table, Choices(*chosen, categorical, references, settings.missing))


def target_of(table: Table, settings: Settings) -> str:
    if settings.target is not None:
        return table.names[settings.target]
    return _presets(table, settings)[0] or guess_target(table)


def positive_of(table: Table, settings: Settings) -> tuple[str, ...]:
    target = table.columns[target_of(table, settings)]
    if settings.positive is not None:
        return tuple(target.labels[label] for label in settings.positive)
    usual, positive, _ = _presets(table, settings)
    return positive if target.name == usual else guess_positive(target)


def features_of(table: Table, settings: Settings) -> tuple[str, ...] | None:
    """None leaves them to `review_columns`."""
    if settings.features is not None:
        return tuple(table.names[column] for column in settings.features)
    usual, _, features = _presets(table, settings)
    return features if usual and target_of(table, settings) == usual else None


def misfits(table: Table, settings: Settings) -> list[str]:
    """The settings that point to a column or label which this table lacks, as a link's can."""
    names = table.names

    def has_label(column: int, label: int) -> bool:
        return column < len(names) and label < len(table.columns[names[column]].labels)

    if settings.target is not None and settings.target >= len(names):
        return ["target"]
    fits = {
        "features": all(column < len(names) for column in settings.features or ()),
        "categorical": all(column < len(names) for column in settings.categorical),
        "references": all(has_label(*reference) for reference in settings.references),
        "positive": not settings.positive
        or has_label(names.index(target_of(table, settings)), max(settings.positive)),
    }
    return [name for name, fine in fits.items() if not fine]


def _presets(table: Table, settings: Settings) -> tuple[Any, Any, Any]:
    """The target, positive labels and features that a built-in set opens with."""
    if settings.data in EXAMPLES:
        example = EXAMPLES[settings.data]
        return example.target, example.positive, example.features
    if settings.data in synthetic.SHAPES:
        return table.names[-1], ("1",), tuple(table.names[:-1])
    return None, None, None
