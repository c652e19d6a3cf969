"""Find a column or a label that was typed a little differently."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from logreg_app.errors import DataError
from logreg_app.reader.table import label_key


def name_key(name: str) -> str:
    """`Monthly Charges`, `monthly_charges` and R's `Monthly.Charges` are one name."""
    key = unicodedata.normalize("NFKC", name).casefold()
    # Between digits a separator is part of the name: Q1.1 is not Q11.
    return re.sub(r"[\s_.]+", "", re.sub(r"(?<=\d)[\s_.]+(?=\d)", "·", key))


def find_column(names: Sequence[str], wanted: str) -> str | None:
    if wanted in names:
        return wanted
    key = name_key(wanted)
    found = [name for name in names if name_key(name) == key]
    if len(found) > 1:
        raise DataError("{column} could be any of {names}. Rename one.", column=wanted, names=found)
    return found[0] if found else None


def find_label(labels: Sequence[str], wanted: str) -> str | None:
    if wanted in labels:
        return wanted
    key = label_key(wanted)
    return next((label for label in labels if label_key(label) == key), None)


def distinct(names: Iterable[str], taken: Iterable[str] = ()) -> tuple[str, ...]:
    """The names in order, with a number added to each that is already in use."""
    used = set(taken)
    result = []
    for name in names:
        unique, copy = name, 1
        while unique in used:
            copy += 1
            unique = f"{name} ({copy})"
        used.add(unique)
        result.append(unique)
    return tuple(result)
