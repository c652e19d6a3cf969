"""Labels that may be one or several, and gaps that may be labels."""

from difflib import get_close_matches

import numpy as np

from logreg_app.design.guesses.defaults import non_answers
from logreg_app.design.guesses.words import NO, TICKS, YES
from logreg_app.design.questions.doubt import Answer, Doubt, keep, missing, read
from logreg_app.limits import MAX_TERMS
from logreg_app.reader import readings
from logreg_app.reader.column import Column, brief, text_key, tidy
from logreg_app.reader.numerals import NOTHING, is_among
from logreg_app.text import Message

MOST_OTHERS = 5


def tick_box(column: Column) -> Doubt | None:
    """Yes or blank."""
    if not column.missing.any() or column.count_labels(2) != 1:
        return None
    (label,) = column.labels
    if text_key(label) not in {*YES, *TICKS, text_key(column.name)}:
        return None
    gaps = column.texts.filter(is_among(column.texts, NOTHING | {""})).to_pylist()
    if not (cells := sorted({tidy(cell) for cell in gaps} - {label})):
        return None
    return Doubt(
        Message(
            "{column} holds only {label} and empty cells. What does an empty cell mean?",
            column=column.name,
            label=brief(label),
        ),
        [
            read(cells, "0" if column.is_number else "no"),
            Answer(Message("As written: the value is missing"), rule=readings.NO_QUESTIONS),
        ],
    )


def na_as_label(column: Column) -> Doubt | None:
    """Na is sodium, and among codes in capitals NA may be Namibia or North America."""
    if column.is_number or len(column.values) > MAX_TERMS:
        return None
    texts = column.texts.filter(is_among(column.texts, frozenset({"na"}))).to_pylist()
    cells = {tidy(text) for text in texts} - column.kept - {"na"}
    if not cells or {text_key(label) for label in column.labels} <= YES | NO:
        return None
    if not all(
        label.isalpha() and label.isupper() and 2 <= len(label) <= 5 for label in column.labels
    ):
        cells -= {"NA"}
    if not cells:
        return None
    return Doubt(
        Message(
            "{column} has {cells} beside {labels}. What does that mean?",
            column=column.name,
            cells=sorted(cells),
            labels=[brief(label) for label in column.labels[:3]],
        ),
        [missing(sorted(cells)), keep(Message("As written: a class of its own"), sorted(cells))],
    )


def capitals(column: Column) -> Doubt | None:
    """In a short code such as AA, Aa and aa, capitals may matter. In a word they do not."""
    if column.is_number or len(column.values) > MAX_TERMS:
        return None
    for label, spellings in column.merged.items():
        key = text_key(label)
        if key in {*YES, *NO, "m"} or len({cell.rstrip(".") for cell in spellings}) < 2:
            continue
        is_genotype = key.isalpha() and key[::2] == key[1::2]
        if len(key.replace("/", "")) <= 2 or is_genotype:
            usual = {cell: label for label, cells in column.merged.items() for cell in cells}
            return Doubt(
                Message(
                    "{column} has {cells}, which differ only in their capitals. Are they the same?",
                    column=column.name,
                    cells=spellings,
                ),
                [
                    Answer(Message("They are the same"), usual),
                    keep(Message("As written: they are different"), usual),
                ],
            )
    return None


def third_class(target: Column) -> Doubt | None:
    """−1 or Pending beside a yes and a no."""
    yes, no, others = _beside_yes_and_no(target)
    others = [label for label in others if label not in non_answers(target)]
    is_graded = others[:2] == ["2", "3"]
    if not others or is_graded or len(others) > MOST_OTHERS:
        return None
    return _third_value(target, others[0], yes, no)


def misspelt(column: Column) -> Doubt | None:
    """yse beside yes and no. A feature may well have a third level that is spelt on purpose."""
    if column.is_number:
        return None
    yes, no, others = _beside_yes_and_no(column)
    for label in others:
        key = text_key(label)
        if key not in NOTHING and get_close_matches(key, map(text_key, (yes, no)), cutoff=0.65):
            is_rare = np.mean(column.codes == column.labels.index(label)) < 0.05
            return _third_value(column, label, yes, no) if is_rare else None
    return None


def _beside_yes_and_no(column: Column) -> tuple[str, str, list[str]]:
    """The yes, the no, and the other values that are not yet settled. None without the two."""
    if column.count_labels(MOST_OTHERS + 9) < MOST_OTHERS + 9:
        yes = [label for label in column.labels if text_key(label) in YES]
        no = [label for label in column.labels if text_key(label) in NO]
        if yes and no:
            cells = dict.fromkeys([*column.labels, *map(tidy, column.strays.texts)])
            return yes[0], no[0], [cell for cell in cells if cell not in {*yes, *no, *column.kept}]
    return "", "", []


def _third_value(column: Column, cell: str, yes: str, no: str) -> Doubt:
    rule = None if cell in column.labels else readings.TEXT
    return Doubt(
        Message(
            "{column} has {cell} beside {yes} and {no}. What does that mean?",
            column=column.name,
            cell=brief(cell),
            yes=yes,
            no=no,
        ),
        [
            missing([cell]),
            read([cell], yes),
            read([cell], no),
            keep(Message("As written: a class of its own"), [cell], rule),
        ],
    )
