"""From Settings to a table, and to the choices that make a model of it."""

from contextvars import Context
from dataclasses import replace
from typing import Any

import numpy as np

from logreg.checks import Array
from logreg_app.datasets import synthetic
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.choices import COUNTING, Choices
from logreg_app.design.guesses.target import target_name
from logreg_app.reader.readings import NO_QUESTIONS, read_as
from logreg_app.reader.table import FileFormat, Table
from logreg_app.settings.schema import COLUMN_CHOICES, Settings
from logreg_app.settings.sections.source import FILE_FORMAT, UPLOAD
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
    """The column choices that apply now. Those about a column with another role wait."""
    table = read_as(table, settings.values, settings.readings)
    target = target_of(table, settings)
    usual, positive, features = _presets(table, settings)
    if target != usual:
        positive = features = None
    chosen = _counting(settings)
    taken = target, chosen.counting
    if settings.features is not None:
        features = settings.features
    if features is not None:
        features = tuple(name for name in features if name not in taken)

    def is_feature(name: str) -> bool:
        return name not in taken and (features is None or name in features)

    def is_number_feature(name: str) -> bool:
        is_number = table.columns[name].is_number and name not in settings.categorical
        return is_number and is_feature(name)

    def has(column: str, label: str) -> bool:
        return label in table.columns[column].labels

    picked = (label for name, label in settings.positive if name == target and has(name, label))
    made_up = table.names if settings.data in synthetic.SHAPES else ()
    return replace(
        chosen,
        target=settings.target or usual,
        positive=None if chosen.has_events else tuple(picked) or positive,
        features=features,
        references=tuple(p for p in settings.references if is_feature(p[0]) and has(*p)),
        readings=(*settings.readings, *((name, NO_QUESTIONS) for name in made_up)),
        interactions=tuple(pair for pair in settings.interactions if all(map(is_feature, pair))),
        logs=tuple(filter(is_number_feature, settings.logs)),
        curves=tuple(filter(is_number_feature, settings.curves)),
    )


def target_of(table: Table, settings: Settings) -> str:
    """The chosen target or the guess, in a table that has the visitor's readings applied."""
    chosen = settings.target or _presets(table, settings)[0]
    return target_name(table, replace(_counting(settings), target=chosen, features=None))


def _counting(settings: Settings) -> Choices:
    """The settings as they stand, but for a count that has since become the target."""
    chosen = {name: getattr(settings, name) for name in COLUMN_CHOICES}
    chosen |= {name: None for name in COUNTING if chosen[name] == settings.target}
    return Choices(**chosen)


def _presets(table: Table, settings: Settings) -> tuple[Any, Any, Any]:
    """The target, positive labels and features that a built-in set opens with."""
    if settings.data in EXAMPLES:
        example = EXAMPLES[settings.data]
        return example.target, example.positive, example.features
    if settings.data in synthetic.SHAPES:
        return table.names[-1], ("1",), tuple(table.names[:-1])
    return None, None, None
