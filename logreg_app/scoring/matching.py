"""Which column of a second file stands for each column of a model."""

from collections.abc import Sequence

from logreg_app.errors import DataError
from logreg_app.reader.names import find_column
from logreg_app.reader.table import Table
from logreg_app.text import Message


def match_columns(
    table: Table, features: Sequence[str], target: str, unnamed: tuple[str, ...]
) -> tuple[dict[str, str], tuple[Message, ...]]:
    """The table's name for each feature, and for the target if it is there."""
    if unnamed and not table.has_header:
        return match_by_position(table, target, unnamed)
    found = {name: find_column(table.names, name) for name in (*features, target)}
    absent = [name for name in features if found[name] is None]
    if absent and not table.has_header:
        raise DataError(
            "No header row was found in this file. Add a first row that names its columns: "
            "the model needs {columns}.",
            columns=absent,
        )
    if absent:
        raise DataError(
            "The file lacks these columns of the model: {columns}. It has {names}.",
            columns=absent,
            names=table.names,
        )
    names = {wanted: name for wanted, name in found.items() if name is not None}
    for wanted, name in names.items():
        if wanted != name and list(names.values()).count(name) > 1:
            raise DataError(
                "{column} could be any of {names}. Rename one.",
                column=name,
                names=[other for other in names if names[other] == name],
            )
    return names, ()


def match_by_position(
    table: Table, target: str, unnamed: tuple[str, ...]
) -> tuple[dict[str, str], tuple[Message, ...]]:
    """Without headers, leaving the target out shifts the name of every column after it."""
    if len(table.names) == len(unnamed):
        return dict(zip(unnamed, table.names, strict=True)), ()
    if len(table.names) == len(unnamed) - 1:
        note = Message(
            "Neither file has a header, so columns are matched by position, with the target "
            "{column} taken to be the one left out.",
            column=target,
        )
        others = [name for name in unnamed if name != target]
        return dict(zip(others, table.names, strict=True)), (note,)
    raise DataError(
        "Neither file has a header, so columns are matched by position, but this file has "
        "{count} and the training file had {expected}. Give it the same columns, "
        "with or without the target.",
        count=len(table.names),
        expected=len(unnamed),
    )
