"""Find a column or a label that was typed a little differently."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from logreg_app.errors import DataError
from logreg_app.reader.column import Column, label_key, number_label, tidy

# Spellings of one flag, by the label that they stand for.
FLAGS = {"1": {"1", "true", "yes", "y", "是"}, "0": {"0", "false", "no", "n", "否"}}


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


def find_levels(column: Column, levels: Sequence[str]) -> NDArray[np.intp]:
    """The position among `levels` of each row's cell, or −1.

    The spelling decides first: AA and Aa may be two levels, and so may 250.1 and 250.10. In this
    file alone, a level such as NA or 3+ may have passed for a gap or a stray word.
    """
    exact = {level: place for place, level in enumerate(levels)}
    keys = Counter(map(label_key, levels))
    alike = {key: place for level, place in exact.items() if keys[key := label_key(level)] == 1}
    flags = [spellings & alike.keys() for spellings in FLAGS.values()]
    if all(len(found) == 1 for found in flags):  # Y and N, for a model that knows Yes and No
        for spellings, (known,) in zip(FLAGS.values(), flags, strict=True):
            alike |= dict.fromkeys(spellings, alike[known])

    def find(text: str, value: float) -> int:
        by_value = alike.get(number_label(value), -1) if column.is_number and value == value else -1
        return exact.get(tidy(text), by_value if by_value >= 0 else alike.get(label_key(text), -1))

    cells = column.as_text()
    found = map(find, cells.texts.to_pylist(), cells.values.tolist())
    return np.fromiter(found, np.intp)[cells.index]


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
