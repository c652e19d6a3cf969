"""Yes and no, where one column spells them in several ways."""

from collections.abc import Iterable
from dataclasses import replace

from logreg_app.design.choices import Choices
from logreg_app.design.guesses.defaults import MAX_CLASSES, non_answers
from logreg_app.reader.column import Column, text_key, tidy
from logreg_app.reader.names import FLAGS
from logreg_app.reader.readings import NO_QUESTIONS, TEXT, read_as
from logreg_app.reader.table import Table


def merge_flags(table: Table, choices: Choices, names: Iterable[str]) -> tuple[Table, Choices]:
    """TRUE beside 1, or Y beside Yes, can be read in only one way."""
    found = tuple((name, *pair) for name in names for pair in _flags(table.columns[name]).items())
    if not found:
        return table, choices
    choices = replace(choices, values=choices.values + found)
    return read_as(table, choices.values, choices.readings), choices


def _flags(column: Column) -> dict[str, str]:
    """Each other spelling of a yes or a no, with the spelling that it is read as."""
    if len(column.values) > MAX_CLASSES or column.kept or column.rules & {NO_QUESTIONS, TEXT}:
        return {}
    if column.is_number and not column.strays.texts:
        return {}
    cells = sorted({*column.labels, *map(tidy, column.strays.texts)})
    groups = [[cell for cell in cells if text_key(cell) in keys] for keys in FLAGS.values()]
    if not all(groups) or len(cells) > sum(map(len, groups)) + len(non_answers(column)):
        return {}
    usual = [min(group, key=lambda cell: (not cell.isdigit(), -len(cell))) for group in groups]
    return {
        cell: to for group, to in zip(groups, usual, strict=True) for cell in group if cell != to
    }
