"""From the choices that were made to all that a model needs: ask what is meant, guess the rest."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from logreg_app.design.choices import Choices, check_options, spelled
from logreg_app.design.counts import whole_numbers
from logreg_app.design.flags import merge_flags
from logreg_app.design.guesses.defaults import CODE, guess_positive, review_columns
from logreg_app.design.guesses.target import settle_target, target_name
from logreg_app.design.questions import labels, notation, numbers
from logreg_app.design.questions.dates import ask_about_dates
from logreg_app.design.questions.doubt import ask
from logreg_app.errors import DataError, Question
from logreg_app.reader.column import Column, text_key
from logreg_app.reader.names import find_label
from logreg_app.reader.readings import read_as
from logreg_app.reader.table import Table

NUMBER_CHECKS = (
    notation.decimal_mark,
    notation.several_ticks,
    notation.mixed_marks,
    notation.trailing_minus,
    notation.percent_beside_fraction,
    notation.mixed_units,
    numbers.words,
)
LABEL_CHECKS = labels.tick_box, labels.na_as_label, labels.capitals, labels.misspelt
# These may find that a column which would be left out is a good feature after all.
LEFT_OUT_CHECKS = notation.mixed_units, numbers.words, labels.tick_box


def resolve(table: Table, choices: Choices) -> Choices:
    """The same choices with every guess made, and every name spelled as the table spells it."""
    return settle(table, choices)[1]


def settle(table: Table, choices: Choices) -> tuple[Table, Choices]:
    """The table as the choices read it, and the resolved choices. A doubt raises a Question."""
    check_options(choices)
    given = choices = spelled(table, choices)
    table = read_as(table, choices.values, choices.readings)
    target = target_name(table, choices)
    table, choices = merge_flags(table, replace(choices, target=target), [target])
    choices = replace(choices, count=settle_target(table, table.columns[target], given))
    features = _features(table, choices, given)
    table, choices = merge_flags(table, choices, features)
    _ask_about_features(table, features, replace(given, count=choices.count))
    if not features:
        raise nothing_to_predict(target)
    references = tuple(
        (name, label_name(table.columns[name], level, choices))
        for name, level in choices.references
    )
    positive = None if choices.has_events else _positive(table, choices)
    return table, replace(choices, positive=positive, features=features, references=references)


def check_possible(table: Table) -> None:
    """Refuse a table of which no choices and no answers can make a model."""
    with suppress(Question):
        target = target_name(table, Choices())
        varied = (name for name, column in table.columns.items() if column.count_labels(2) > 1)
        if not any(name != target for name in varied):
            raise nothing_to_predict(target)


def nothing_to_predict(target: str) -> DataError:
    return DataError("There is nothing to predict {column} from. Choose a feature.", column=target)


def _features(table: Table, choices: Choices, given: Choices) -> tuple[str, ...]:
    target, features, shaped = choices.target or "", choices.features, choices.shaped
    if features is None:
        reviews = review_columns(table, target, choices.counting)
        left_out = [table.columns[name] for name, r in reviews.items() if r.may_be_misread]
        ask(LEFT_OUT_CHECKS, left_out, given)
        ask([labels.capitals], [c for c in left_out if c.count_labels(2) == 1], given)
        features = tuple(
            name
            for name, review in reviews.items()
            if review.use or name in shaped or (review is CODE and name in choices.categorical)
        )
        ask_about_dates(table, features, given)
    if target in features:
        raise DataError("{column} is the target, so it cannot also be a feature.", column=target)
    if choices.counting in (target, *features):
        raise DataError(
            "{column} counts the cases, so it cannot also be the target or a feature.",
            column=choices.counting,
        )
    if absent := [name for name in shaped if name not in features]:
        raise DataError("{column} is not among the features. Add it to them.", column=absent[0])
    return features


def _ask_about_features(table: Table, features: Iterable[str], given: Choices) -> None:
    columns = [table.columns[name] for name in features]
    ask((*NUMBER_CHECKS, *LABEL_CHECKS), columns, given)
    ask([numbers.missing_codes], [c for c in columns if c.name not in given.categorical], given)


def _positive(table: Table, choices: Choices) -> tuple[str, ...]:
    target, wanted = table.columns[choices.target or ""], choices.positive
    if wanted is None:
        counts = whole_numbers(table.columns[choices.count]) if choices.count else None
        wanted = guess_positive(target, None if counts is None else np.nan_to_num(counts))
    chosen = {label_name(target, label, choices) for label in wanted}
    if not 0 < len(chosen) < len(target.labels):
        raise DataError(
            "Count at least one class of {column} as positive, and leave at least one out. "
            "Its classes are {labels}.",
            column=target.name,
            labels=target.labels,
        )
    return tuple(label for label in target.labels if label in chosen)


def label_name(column: Column, label: str, choices: Choices) -> str:
    """The label as the column spells it, also where `values` reads it as another."""
    read = {text_key(cell): to for name, cell, to in choices.values if name == column.name}
    found = find_label(column.labels, label)
    found = found or find_label(column.labels, read.get(text_key(label)) or label)
    if found is None:
        raise DataError(
            "{column} has no value {label}. It has {labels}.",
            column=column.name,
            label=label,
            labels=column.labels,
        )
    return found
