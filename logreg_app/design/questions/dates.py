"""Dates that have lost their format: a spreadsheet stores 1 January 2024 as 45292."""

from collections.abc import Sequence

import numpy as np

from logreg_app.design.choices import Choices
from logreg_app.design.questions.doubt import Answer, Doubt, question
from logreg_app.reader.column import FEW_VALUES, Column
from logreg_app.reader.readings import NO_QUESTIONS
from logreg_app.reader.table import Table
from logreg_app.text import Message

DAY_ZERO = np.datetime64("1899-12-30")
FIRST_DAY, LAST_DAY = 36_526, 49_674  # the years 2000 to 2035


def ask_about_dates(table: Table, features: Sequence[str], given: Choices) -> None:
    """For features that were guessed: one that the user has named is meant as it is."""
    named = {*given.categorical, *given.shaped}
    dates = [name for name in features if name not in named and _may_be_days(table.columns[name])]
    if not dates or len(dates) == len(features):
        return
    low, high = map(int, table.columns[dates[0]].span)
    message = Message(
        "{column} runs from {low} to {high}, which is how a spreadsheet stores the dates from "
        "{first} to {last}. Does it hold dates?",
        column=dates[0],
        low=low,
        high=high,
        first=str(DAY_ZERO + low),
        last=str(DAY_ZERO + high),
    )
    others = [name for name in features if name not in dates]
    answers = [
        Answer(Message("Yes, leave it out"), arguments={"features": others}),
        Answer(Message("As written: use it as a number"), rule=NO_QUESTIONS),
    ]
    raise question(Doubt(message, answers), dates, given)


def _may_be_days(column: Column) -> bool:
    """Few quantities keep to so narrow a range, and sums of money there are round or have cents."""
    if not (column.is_number and column.is_plain) or NO_QUESTIONS in column.rules:
        return False
    if column.span[0] < FIRST_DAY or column.span[1] > LAST_DAY:
        return False
    days = np.unique(column.values[~np.isnan(column.values)])
    return len(days) >= FEW_VALUES and not (days % 1).any() and bool(np.mean(days % 5 == 0) < 0.6)
