"""What a person would choose at first sight: the target, its positive class, the features."""

import re
from dataclasses import dataclass

import numpy as np

from logreg_app.errors import DataError
from logreg_app.limits import MAX_CELLS, MAX_TERMS
from logreg_app.reader.column import Column, label_key
from logreg_app.reader.numerals import NON_ANSWERS, matches
from logreg_app.reader.table import Table
from logreg_app.text import Message

MAX_CLASSES = 20
MANY_LEVELS = 50
SAMPLE = 200

# Names that say "this is the outcome", then names that often do.
TARGET_NAMES = (
    {"target", "label", "outcome", "y", "response", "survived", "admit", "admitted", "churn"}
    | {"churned", "exited", "attrition", "diagnosis", "标签", "目标", "好瓜"},
    {"class", "default", "result", "passed", "pass", "purchased", "fraud", "spam", "approved"}
    | {"died", "death", "disease", "stroke", "chd", "low", "converted", "类别", "结果"},
)
YES = (
    {"1", "yes", "y", "true", "t", "是", "有", "阳性", "好", "sim", "si", "sí", "oui", "ja", "да"}
    | {"wahr", "vrai", "positive", "pos", "+", "pass", "passed", "success", "present", "malignant"}
    | {"admitted", "approved", "accepted", "survived", "spam", "fraud", "good", "high"}
)
NO = (
    {"0", "no", "n", "false", "f", "否", "无", "阴性", "nao", "não", "non", "nein", "нет", "falsch"}
    | {"faux", "negative", "neg", "-", "fail", "failed", "absent", "benign", "none", "healthy"}
    | {"rejected", "denied", "normal", "control"}
)
# A loan is refused, DK is Denmark and - is below +. They are non-answers only beside yes and no.
ALSO_CLASSES = {"refused", "dk", "nd", "-", "--", "---", "–", "—", "*", "7", "8", "9"}
NO_CODE = re.compile(r"-?(9*[789]|7+|8+)")
NEGATION = re.compile(r"(not?|non|never|did not)[ _-]|[不未非没无]")

ID_NAME = re.compile(
    r"(?i:(.*[\W_])?(id|uuid|guid)|id[\W_].*|(row|case|serial|record|obs)[\W_]?(no|num|number|names?)?"
    r"|index|idx|no|nr|#|unnamed: \d+|(customer|user|patient|passenger)id)\.?"
    r"|.*[a-z]I[Dd]|.*(编号|序号|学号)"
)
_MONTH = "(jan|feb|mar|mär|apr|may|mai|jun|jul|aug|sep|oct|okt|nov|dec|dez)[a-z]*[.]?"
_DAY = r"\d{1,2}(st|nd|rd|th)?"
_TIME = r"\d{1,2}:\d\d(:\d\d([.,]\d+)?)?\s*([ap]m)?\s*(z|utc|gmt|[-+]\d\d:?\d\d)?"
_DATE = (
    r"\d{1,4}[-/.] ?\d{1,2}[-/.] ?\d{1,4}|(19|20)\d\d[-/ ]?([-/]\d\d?|[qw]\d\d?)|\d\d?/(19|20)\d\d"
    rf"|(\d{{4}}[- ])?({_DAY}[-/. ]*)?{_MONTH}[-/, ]*({_DAY}[-/, ]+)?\d{{1,4}}|{_DAY}[-. ]+{_MONTH}"
    r"|\d{2,4}年\d{1,2}月(\d{1,2}日)?|\d{1,2}月\d{1,2}日"
)
DATE = rf"(?i)^\s*(([a-z]{{3,9}},? )?({_DATE})([t, ]+{_TIME})?|{_TIME})\s*$"
COMPACT_DATE = r"^\s*(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{6})?\s*$"
DATE_NAME = re.compile(r"(?i)(.*[\W_])?(date|datum|timestamp)([\W_].*)?|.*日期")


@dataclass(frozen=True)
class Review:
    use: bool  # by default
    usable: bool  # may be put back
    reason: Message | None = None


def guess_target(table: Table) -> str:
    """A column named like an outcome, else the last with two values, else the last with few."""
    classes = {name: c.count_labels(MAX_CLASSES + 1) for name, c in table.columns.items()}
    for name in [name for name, count in classes.items() if 2 < count <= 6]:
        classes[name] -= len(non_answers(table.columns[name]))
    few = [name for name, count in classes.items() if 2 <= count <= MAX_CLASSES]
    two = [name for name in few if classes[name] == 2]
    few = [name for name in few if name in two or 2 * classes[name] <= table.rows]
    full = [name for name in two if table.columns[name].missing.mean() <= 0.5]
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


def guess_positive(column: Column) -> tuple[str, ...]:
    """The label that says yes, else all but the one that says no, else the last."""
    unknown = non_answers(column)
    keys = {label: label_key(label) for label in column.labels if label not in unknown}
    yes = tuple(label for label, key in keys.items() if key in YES)
    not_no = tuple(label for label, key in keys.items() if not (key in NO or NEGATION.match(key)))
    for labels in (not_no,) if column.is_number else (yes, not_no):
        if 0 < len(labels) < len(keys):
            return labels
    return tuple(keys)[-1:]


def review_columns(table: Table, target: str) -> dict[str, Review]:
    """Whether each column but the target makes a good feature, and if not, why."""
    reviews = {}
    room = min(MAX_TERMS, MAX_CELLS // table.rows)
    for place, (name, column) in enumerate(table.columns.items()):
        if name == target:
            continue
        reviews[name] = _review(column, is_first=place == 0)
        if name == table.row_names and reviews[name].use and _could_name_rows(column):
            reviews[name] = Review(False, True, Message("It holds the row names of R or pandas."))
        if reviews[name].use:
            terms = 1 if column.is_number else len(column.labels) - 1
            if terms > room:
                reviews[name] = Review(
                    False, True, Message("The model has no room for more terms.")
                )
            else:
                room -= terms
    return reviews


def _review(column: Column, is_first: bool) -> Review:
    rows = len(column.missing)
    present = rows - int(np.count_nonzero(column.missing))
    levels = column.count_labels(2 if column.is_number else MAX_TERMS + 1)
    if levels == 0:
        return Review(False, False, Message("It is empty."))
    if levels == 1:
        return Review(False, False, Message("It holds a single value."))
    usable = column.is_number or (levels <= MAX_TERMS and levels < present)
    if _is_date(column):
        return Review(False, usable, Message("It holds dates or times."))
    if column.is_number and _counts_rows(column):
        return Review(False, True, Message("It numbers the rows."))
    if _is_id(column, present, is_first):
        return Review(False, usable, Message("It looks like an id."))
    if 2 * present < rows:
        empty = Message("It is mostly empty ({share:.0%} of rows).", share=1 - present / rows)
        return Review(False, usable, empty)
    if not column.is_number:
        if levels > MAX_TERMS or (levels > 5 and 2 * levels > present) or levels == present > 2:
            return Review(False, usable, Message("It holds names, ids or free text."))
        if levels > MANY_LEVELS:
            many = Message("It has {levels:,} levels, and each would be a term.", levels=levels)
            return Review(False, True, many)
    return Review(True, True)


def _could_name_rows(column: Column) -> bool:
    half = len(column.missing) // 2
    return not (column.values % 1 > 0).any() and column.count_labels(half + 1) >= half


def _is_date(column: Column) -> bool:
    sample = column.cells(0, SAMPLE).filter(~column.missing[:SAMPLE])
    if not len(sample):
        return False
    if not column.is_number:
        return bool(matches(sample, DATE).mean() > 0.7)
    low = np.nanmin(column.values)
    if low > 10_000 and DATE_NAME.fullmatch(column.name):  # As Excel and Unix count time.
        return True
    return bool(low > 19e6 and matches(sample, COMPACT_DATE).all())


def _counts_rows(column: Column) -> bool:
    """1, 2, 3, … under a name such as "hours" may be a real feature in a short table."""
    if column.values[0] not in (0, 1):  # the first spelling is the first row's
        return False
    return len(column.missing) > 15 and bool((np.diff(column.numbers) == 1).all())


def _is_id(column: Column, present: int, is_first: bool) -> bool:
    named = bool(ID_NAME.fullmatch(column.name))
    if not column.is_number:
        return False
    if not (named or is_first) or (column.values % 1 > 0).any():
        return False
    different = len(np.unique(column.numbers[~column.missing]))
    if named:
        return different > min(MAX_CLASSES, present / 2)
    is_long = bool(np.nanmin(column.values) > 1000)
    return different == present > 100 and is_long and column.name == "x1"
