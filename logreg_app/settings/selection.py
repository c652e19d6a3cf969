"""From Settings to a table, and to the choices that make a model of it."""

from contextvars import Context
from typing import Any

import numpy as np

from logreg.checks import Array
from logreg_app.datasets import synthetic
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.choices import Choices, check_target, resolve
from logreg_app.design.defaults import guess_positive, guess_target
from logreg_app.reader.table import FileFormat, Table
from logreg_app.settings.schema import COLUMN_CHOICES, Settings
from logreg_app.settings.source import FILE_FORMAT, UPLOAD
from logreg_app.text import LANGUAGES, language, tr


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
    names = _synthetic_names(settings.data)
    return Table.from_arrays(dict(zip(names, synthetic_rows(settings).T, strict=True)))


def _synthetic_names(shape: str) -> tuple[str, ...]:
    return {
        "study": (tr("hours"), tr("passed")),
        "exams": (tr("exam 1"), tr("exam 2"), tr("admitted")),
    }.get(shape, ("x1", "x2", "y"))


def aliases(settings: Settings) -> dict[str, str]:
    """A synthetic set's columns are translated: its names in every language, with those in use."""

    def names_in(code: str) -> tuple[str, ...]:
        language.set(code)
        return _synthetic_names(settings.data)

    names = _synthetic_names(settings.data)
    codes = LANGUAGES if settings.data in synthetic.SHAPES else ()
    return {
        a: b for code in codes for a, b in zip(Context().run(names_in, code), names, strict=True)
    }


def file_format(settings: Settings) -> FileFormat:
    return FileFormat(**{name: getattr(settings, name) for name in FILE_FORMAT})


def choices_for(table: Table, settings: Settings) -> Choices:
    """The column choices, guesses included. The settings must be in the table's own words."""
    target = target_of(table, settings)
    check_target(table.columns[target])
    chosen = {name: getattr(settings, name) for name in COLUMN_CHOICES}
    chosen["target"], chosen["positive"] = target, positive_of(table, settings)
    chosen["features"] = features_of(table, settings)
    return resolve(table, Choices(**chosen))


def target_of(table: Table, settings: Settings) -> str:
    return settings.target or _presets(table, settings)[0] or guess_target(table)


def positive_of(table: Table, settings: Settings) -> tuple[str, ...]:
    target = target_of(table, settings)
    if chosen := tuple(label for column, label in settings.positive if column == target):
        return chosen
    usual, positive, _ = _presets(table, settings)
    return positive if target == usual else guess_positive(table.columns[target])


def features_of(table: Table, settings: Settings) -> tuple[str, ...] | None:
    """None leaves them to `review_columns`."""
    target = target_of(table, settings)
    if settings.features is not None:
        return tuple(name for name in settings.features if name != target)
    usual, _, features = _presets(table, settings)
    return features if target == usual else None


def _presets(table: Table, settings: Settings) -> tuple[Any, Any, Any]:
    """The target, positive labels and features that a built-in set opens with."""
    if settings.data in EXAMPLES:
        example = EXAMPLES[settings.data]
        return example.target, example.positive, example.features
    if settings.data in synthetic.SHAPES:
        return table.names[-1], ("1",), tuple(table.names[:-1])
    return None, None, None
