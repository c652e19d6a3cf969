"""Read a column as its owner says that it is meant: cell by cell, or by a rule."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg_app.errors import DataError
from logreg_app.reader.column import PLAIN_NUMBER, Column, text_key, tidy
from logreg_app.reader.numerals import matches, parse_numbers, split_units, without_unit
from logreg_app.reader.table import Table

MARKS = {"decimal point": ".", "decimal comma": ","}
EITHER_MARK = "either mark"  # 1,5 and 1.5 are the same
FRACTIONS = "fractions"  # 45% is 0.45
ANY_UNIT = "any unit"  # $45, 45 kg and 45 are the same
ONLY = "only "  # and then a unit or currency: numbers in any other are missing
NUMBERS = "numbers"  # every word is missing
TEXT = "text"  # every cell is a label
NO_QUESTIONS = "no questions"  # the reader's first reading stands
RULES = (*MARKS, EITHER_MARK, FRACTIONS, ANY_UNIT, NUMBERS, TEXT, NO_QUESTIONS)

Values = Iterable[tuple[str, str, str | None]]
Readings = Iterable[tuple[str, str]]


def read_as(table: Table, values: Values, readings: Readings) -> Table:
    """The table with each named column read as told. Doing so twice changes nothing more."""
    told: dict[str, tuple[dict[str, str | None], list[str]]] = {}
    for name, cell, reading in values:
        told.setdefault(name, ({}, []))[0][cell] = reading
    for name, rule in readings:
        told.setdefault(name, ({}, []))[1].append(rule)
    changed = {name: read_column(table.columns[name], *how) for name, how in told.items()}
    return replace(table, columns=table.columns | changed) if changed else table


def read_column(column: Column, cells: Mapping[str, str | None], rules: Collection[str]) -> Column:
    """The column under these rules, with each of `cells` read as its value. None is missing."""
    check_rules(rules)
    written = column.written or column
    if not cells and set(rules) <= {NO_QUESTIONS, EITHER_MARK}:
        return replace(written, written=written, rules=frozenset(rules))
    column = replace(written.as_text(), written=written, rules=frozenset(rules))
    column = replace(column, spellings=column.texts, is_number=written.is_number)
    for rule in sorted(rules, key=lambda rule: rule not in MARKS):
        column = _follow(column, rule)
    column = _replace_cells(column, cells)
    if TEXT in rules:
        return column.as_text()
    column = column.with_values(column.values)
    is_number = column.is_number or (NUMBERS in rules and not np.isnan(column.values).all())
    return replace(column, is_number=is_number)


def check_rules(rules: Iterable[str]) -> None:
    for rule in rules:
        if rule not in RULES and not rule.startswith(ONLY):
            raise DataError(
                "There is no reading {rule}. The readings are {allowed}.",
                rule=rule,
                allowed=(*RULES, f"{ONLY}kg"),
            )


def _follow(column: Column, rule: str) -> Column:
    if rule in MARKS:
        values = parse_numbers(without_unit(column.texts, column.unit), MARKS[rule], strict=True)
        return replace(column, values=values, decimal=MARKS[rule], doubtful=None, is_plain=False)
    if rule not in (FRACTIONS, ANY_UNIT) and not rule.startswith(ONLY):
        return column
    bare, units = split_units(column.texts)
    if rule == FRACTIONS:
        values = np.where(units == "%", column.values / 100, column.values)
        numbers = pc.replace_substring(pa.array(values).cast(pa.string()), ".", column.decimal)
        texts = pc.if_else(units == "%", numbers, column.texts)
        return replace(column, spellings=texts, values=values, unit="")
    values = parse_numbers(bare, column.decimal, strict=False)
    values = np.where(np.isnan(values), column.values, values)
    if rule != ANY_UNIT:
        is_other = ~np.isin(units, ["", rule.removeprefix(ONLY)])
        bare, values = pc.if_else(is_other, "", bare), np.where(is_other, np.nan, values)
    return replace(column, spellings=bare, values=values, unit="")


def _replace_cells(column: Column, cells: Mapping[str, str | None]) -> Column:
    readings = [tidy(reading or "") for reading in cells.values()]
    which = find_cells(column, list(cells))
    numbers = parse_numbers(pa.array([*readings, ""]), ".", strict=False)
    texts = [
        text.replace(".", column.decimal) if PLAIN_NUMBER.fullmatch(text) else text
        for text in readings
    ]
    return replace(
        column,
        spellings=pc.if_else(which < 0, column.texts, np.array([*texts, ""], object)[which]),
        values=np.where(which < 0, column.values, numbers[which]),
        kept=frozenset(r for cell, r in zip(cells, readings, strict=True) if r and r == tidy(cell)),
    )


def find_cells(column: Column, cells: list[str]) -> np.typing.NDArray[np.intp]:
    """Which of `cells` each spelling is, or −1. 999 finds 999.0, and pending finds Pending."""
    which = np.full(len(column.values), -1, np.intp)
    exact = {tidy(cell): place for place, cell in enumerate(cells)}
    alike = {text_key(cell): place for place, cell in enumerate(cells)}
    texts, unread = column.texts, np.arange(len(which))
    if column.is_number:
        for cell, place in exact.items():
            if PLAIN_NUMBER.fullmatch(cell):
                which[column.values == float(cell)] = place
        if all(map(PLAIN_NUMBER.fullmatch, exact)):
            return which
        unread = unread[~matches(texts, r"^-?[0-9]+(\.[0-9]+)?$")]
    for spelling, text in zip(unread, texts.take(unread).to_pylist(), strict=True):
        which[spelling] = exact.get(tidy(text), alike.get(text_key(text), which[spelling]))
    return which
