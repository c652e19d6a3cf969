"""Give each column of a file a name of its own."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from logreg_app.reader.column import Column, tidy
from logreg_app.reader.dialect import Record
from logreg_app.reader.grid.cells import ragged_header
from logreg_app.text import Message


def name_columns(
    columns: list[Column], header: Record | None, notes: list[Message]
) -> tuple[dict[int, str], str | None]:
    """The name at each place that is kept, and that of the column of row names, if any."""
    names = [tidy(cell) for cell in header.cells] if header else []
    lacks_a_name = len(names) == len(columns) - 1 > 0 and not _is_blank(columns[-1])
    if lacks_a_name and len(columns[0].spellings) == len(columns[0].cells()):
        names.insert(0, "")  # R's write.table gives its row names no cell in the header.
    if header and not all(map(_is_blank, columns[len(names) :])):
        raise ragged_header(header, len(columns))
    names += [""] * (len(columns) - len(names))
    kept = [i for i, column in enumerate(columns) if names[i] or not _is_blank(column)]
    if dropped := sorted({*range(1, kept[-1] + 1)} - {i + 1 for i in kept}):
        notes.append(Message("Empty columns with no name were skipped: {places}.", places=dropped))
    unique = unique_names([names[i] for i in kept], notes if header else [])
    has_row_names = header and not names[kept[0]]
    return dict(zip(kept, unique, strict=True)), unique[0] if has_row_names else None


def unique_names(names: Sequence[str], notes: list[Message]) -> list[str]:
    """A blank name becomes x1, x2, … by its place, and a repeated one gets _2, _3, …."""
    taken, copies = set(names), Counter[str]()
    unique: dict[str, None] = {}
    for place, given in enumerate(names, 1):
        name = stem = given or f"x{place}"
        while name in unique or (name != given and name in taken):
            copies[stem] += 1
            name = f"{stem}_{copies[stem] + 1}"
        unique[name] = None
    if renamed := [name for name, given in zip(unique, names, strict=True) if name != given]:
        notes.append(
            Message("Columns with a blank or repeated name are called {names}.", names=renamed)
        )
    return list(unique)


def _is_blank(column: Column) -> bool:
    return isinstance(column.index, np.ndarray) and not any(
        spelling.as_py().strip() for spelling in column.spellings
    )
