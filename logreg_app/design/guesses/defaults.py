"""What a person would choose at first sight: the target, its positive class, the features."""

import re
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg_app.design.guesses.words import (
    ALSO_CLASSES,
    CODE_NAME,
    COMPACT_DATE,
    DATE,
    DATE_NAME,
    ID_NAME,
    LABEL_CODE,
    NEGATION,
    NO,
    NO_CODE,
    PERSON_NAME,
    POSTCODE_NAME,
    TARGET_NAMES,
    YES,
)
from logreg_app.errors import DataError
from logreg_app.limits import MAX_CELLS, MAX_TERMS
from logreg_app.reader.column import Column, label_key
from logreg_app.reader.numerals import NON_ANSWERS, matches
from logreg_app.reader.table import Table
from logreg_app.text import Message

MAX_CLASSES = 20
MANY_LEVELS = 50
SAMPLE = 200


@dataclass(frozen=True)
class Review:
    use: bool  # by default
    usable: bool  # may be put back
    reason: Message | None = None
    may_be_misread: bool = False  # read in another way, it might be used


CODE = Review(False, True, Message("It looks like an id, a postcode or another code."))


def guess_target(table: Table) -> str:
    """A column named like an outcome, else the last with two values, else the last with few."""
    classes = {name: c.count_labels(MAX_CLASSES + 1) for name, c in table.columns.items()}
    for name in [name for name, count in classes.items() if 2 < count <= 6]:
        classes[name] -= len(non_answers(table.columns[name]))
    few = [name for name, count in classes.items() if 2 <= count <= MAX_CLASSES]
    two = [name for name in few if classes[name] == 2]
    few = [name for name in few if classes[name] == 2 or 2 * classes[name] <= table.rows]
    full = [name for name in two if 2 * np.count_nonzero(table.columns[name].missing) <= table.rows]
    sure, likely = TARGET_NAMES
    for candidates in (
        [name for name in two if _bare(name) in sure],
        [name for name in few if _bare(name) in sure - {"y"}],
        [name for name in two if _bare(name) in likely],
        full,
        two,
        [name for name in few if not table.columns[name].is_number],
        few,
    ):
        if candidates:
            return candidates[-1]
    raise DataError(
        "No column can be the target: each holds a single value or a great many. Logistic "
        "regression predicts a class, such as yes or no. Add a column with two classes."
    )


def is_named_as_target(name: str) -> bool:
    bare = _bare(name)
    return any(bare in names for names in TARGET_NAMES)


def _bare(name: str) -> str:
    return re.sub(r"^(is|has)[ _]|\W", "", name.casefold())


def non_answers(target: Column) -> tuple[str, ...]:
    """Labels that say that the class is not known: Unknown beside yes and no, 99 beside 0 and 1."""
    keys = {label: label_key(label) for label in target.labels}
    blank = [label for label, key in keys.items() if key in NON_ANSWERS or NO_CODE.fullmatch(key)]
    classes = {key for label, key in keys.items() if label not in blank}
    if target.is_number:
        return tuple(blank) if classes in ({"0", "1"}, {"1", "2"}) else ()
    if not (len(classes) == 2 and classes & YES and classes & NO):
        blank = [label for label in blank if keys[label] not in ALSO_CLASSES]
    return tuple(blank) if len(classes) > 1 else ()


def guess_positive(column: Column, counts: Array | None = None) -> tuple[str, ...]:
    """The labels that say yes, else the rarest. `counts` are the cases in each row."""
    if said := said_positive(column):
        return said
    cases = np.bincount(column.codes + 1, counts, len(column.labels) + 1)[1:]
    unknown = non_answers(column)
    sizes = {
        label: n for label, n in zip(column.labels, cases, strict=True) if label not in unknown
    }
    return (min(reversed(sizes), key=sizes.__getitem__),)


def _without_code(label: str) -> str:
    return label_key(LABEL_CODE.sub("", label))


def said_positive(column: Column, key_of: Callable[[str], str] = _without_code) -> tuple[str, ...]:
    """The labels that say yes, else all but those that say no. None, where no word decides."""
    unknown = non_answers(column)
    keys = {label: key_of(label) for label in column.labels if label not in unknown}
    not_no = [label for label, key in keys.items() if not (key in NO or NEGATION.match(key))]
    if column.is_number:
        yes = [label for label in keys if float(label) > 0]
    else:
        yes = [label for label, key in keys.items() if key in YES]
    return next((tuple(labels) for labels in (yes, not_no) if 0 < len(labels) < len(keys)), ())


def review_columns(table: Table, target: str, counting: str | None = None) -> dict[str, Review]:
    """Whether each other column makes a good feature, and if not, why."""
    reviews = {}
    room = min(MAX_TERMS, MAX_CELLS // table.rows)
    for place, (name, column) in enumerate(table.columns.items()):
        checkpoint()
        if name in (target, counting):
            continue
        reviews[name] = _review(column, is_first=place == 0, is_counted=bool(counting))
        if name == table.row_names and reviews[name].use and _could_name_rows(column):
            reviews[name] = Review(False, True, Message("It holds the row names of R or pandas."))
        if reviews[name].use and (_is_code(column) or _tells_cases_apart(column)):
            reviews[name] = CODE
        if reviews[name].use:
            terms = 1 if column.is_number else len(column.labels) - 1
            if terms > room:
                reviews[name] = Review(
                    False, True, Message("The model has no room for more terms.")
                )
            else:
                room -= terms
    return reviews


def _review(column: Column, is_first: bool, is_counted: bool) -> Review:
    """In a counted table, a value that only one row has is still shared by many cases."""
    rows = len(column.missing)
    present = rows - int(np.count_nonzero(column.missing))
    levels = column.count_labels(2 if column.is_number else MAX_TERMS + 1)
    if levels == 0:
        return Review(False, False, Message("It is empty."))
    if levels == 1:
        return Review(False, False, Message("It holds a single value."), True)
    usable = column.is_number or (levels <= MAX_TERMS and (levels < present or is_counted))
    if _is_date(column):
        return Review(False, usable, Message("It holds dates or times."))
    if column.is_number and not is_counted and _counts_rows(column):
        return Review(False, True, Message("It numbers the rows."))
    if is_id(column, is_first):
        return Review(False, usable, Message("It looks like an id."))
    if 2 * present < rows:
        empty = Message("It is mostly empty ({share:.0%} of rows).", share=1 - present / rows)
        return Review(False, usable, empty, True)
    if not column.is_number:
        seldom_repeats = (levels > 5 and 2 * levels > present) or levels == present > 2
        if levels > MAX_TERMS or (seldom_repeats and not is_counted):
            return Review(False, usable, Message("It holds names, ids or free text."), True)
        if levels > MANY_LEVELS:
            many = Message("It has {levels:,} levels, and each would be a term.", levels=levels)
            return Review(False, True, many, True)
    return Review(True, True)


def _could_name_rows(column: Column) -> bool:
    half = len(column.missing) // 2
    return not (column.values % 1 > 0).any() and column.count_labels(half + 1) >= half


def _is_date(column: Column) -> bool:
    if column.is_number and column.span[0] <= 10_000:
        return False
    sample = column.cells(0, SAMPLE).filter(~column.missing[:SAMPLE])
    if not len(sample):
        return False
    if not column.is_number:
        return bool(matches(sample, DATE).mean() > 0.7)
    if DATE_NAME.fullmatch(column.name):  # As Excel and Unix count time.
        return True
    return bool(column.span[0] > 19e6 and matches(sample, COMPACT_DATE).all())


def _counts_rows(column: Column) -> bool:
    """1, 2, 3, … under a name such as "hours" may be a real feature in a short table."""
    first = column.values[0]  # the first spelling is the first row's
    if column.span[1] < 15 or first not in (0, 1):
        return False
    return len(column.missing) > 15 and bool((np.diff(column.numbers) == 1).all())


def is_id(column: Column, is_first: bool = False) -> bool:
    named = bool(ID_NAME.fullmatch(column.name))
    if not (named or is_first and column.name == "x1") or not _is_whole(column):
        return False
    different, present = _different(column)
    if named:
        return different > min(MAX_CLASSES, present / 2)
    return different == present > 100 and column.span[0] > 1000


def _is_code(column: Column) -> bool:
    """A postcode, a flight number or an account number, whose size means nothing."""
    if not column.is_number or column.span[1] < 100 or not _is_whole(column):
        return False
    low, high = column.span
    if POSTCODE_NAME.fullmatch(column.name):
        return low >= 100
    if low < 0 or column.count_labels(MAX_CLASSES + 1) <= MAX_CLASSES:
        return False
    if low >= 100 and CODE_NAME.fullmatch(column.name):
        return True
    if high >= 1000 and matches(column.cells(0, SAMPLE), "^0[0-9]{3,}$").any():
        return True
    if low < 10_000 or np.nanmedian(column.values) < 1e6:
        return False
    different, present = _different(column)
    is_one_width = low >= 1e7 and len(f"{low:.0f}") == len(f"{high:.0f}")
    return different > 0.9 * present and (is_one_width or column.name == "x1")


def _tells_cases_apart(column: Column) -> bool:
    """An id of people with several rows each, or numbers too crowded to all differ by chance."""
    if PERSON_NAME.fullmatch(column.name) and (_is_whole(column) or not column.is_number):
        return column.count_labels(MAX_CLASSES + 1) > MAX_CLASSES
    rows = len(column.missing)
    if rows <= 100 or not column.is_number:
        return False
    room = column.span[1] - column.span[0] + 1
    # As with birthdays, a quantity would have about rows² / (2 · room) pairs of equal values.
    is_crowded = rows <= room < rows**2 / 20
    return is_crowded and _is_whole(column) and np.diff(np.sort(column.numbers)).min() == 1


def _is_whole(column: Column) -> bool:
    return column.is_number and not any(
        (values % 1 > 0).any() for values in (column.values[:SAMPLE], column.values)
    )


def _different(column: Column) -> tuple[int, int]:
    """How many different numbers there are, and how many in all."""
    numbers = column.numbers[~column.missing]
    return len(np.unique(numbers)), len(numbers)
