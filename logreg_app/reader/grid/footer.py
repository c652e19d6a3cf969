"""Totals in a table, and the totals, means and notes under it, which are not cases."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from logreg.checks import Array
from logreg_app.reader.column import Column
from logreg_app.reader.numerals import is_number, is_word, marks_that_fit, matches, parse_numbers

FOOTER_ROWS = 10
TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|totale|mean|average|avg|mittelwert|median|count"
    r"|s\.?d\.?|std\.? ?dev\.?|std|standard deviation|variance|minimum|maximum"
    r"|合计|总计|平均值?|中位数|标准差|итого)\s*:?",
    re.IGNORECASE,
)
MAYBE_TOTAL = ("min", "max", "n", "se")  # Max is a name too, unless a mean stands beside it
SUBTOTAL = r"(?i)(^|\s)((sub-?)?total|(zwischen)?summe|итого)\s*:?\s*$|(小计|合计|总计|汇总)\s*$"

Mask = NDArray[np.bool_]


def find_subtotals(cells: pa.Table, first: Column, is_row: Mask) -> list[int]:
    """The rows that are called a total, if the first of them does hold a sum of the rows above."""
    called = first.by_row(matches(first.spellings, SUBTOTAL))
    rows = np.flatnonzero(called & is_row).tolist()
    if not rows or rows[0] == _last_rows(is_row)[0]:  # That one is a footer.
        return []
    texts, above = _texts(cells, rows[0]), is_row[: rows[0]]
    numbers = [(c, text) for c, text in zip(cells.columns, texts, strict=True) if is_number(text)]
    has_sum = any(_stands_out(*cell, above) and _is_sum(*cell, above) for cell in numbers[:30])
    return rows if has_sum and not any(map(is_word, texts[1:])) else []


def find_footer(cells: pa.Table, is_row: Mask) -> list[int]:
    """The last rows, where they hold totals or a note."""
    footer: list[int] = []
    is_certain = False
    top = int(is_row.argmax()) if is_row.any() else 0
    for row in _last_rows(is_row) if cells.num_columns > 1 else ():
        if row == top:
            break
        texts = _texts(cells, row)
        place = next((place for place, text in enumerate(texts) if text), 0)
        first, others = texts[place], [text for text in texts[place + 1 :] if text]
        above = cells.column(place)[top].as_py()
        is_doubtful = first.lower() in MAYBE_TOTAL
        is_total = (is_doubtful or TOTAL.fullmatch(first)) and not any(map(is_word, others))
        is_sentence = first.count(" ") > above.count(" ") + 1 or ": " in first
        is_note = place == 0 and not others and is_word(first) and (is_number(above) or is_sentence)
        if is_total or is_note:
            if pc.equal(cells.column(place), first).to_numpy().sum() > 1:
                break
        elif not (others and _holds_sums(cells, texts, is_row[:row])):
            break
        footer.append(row)
        is_certain |= not is_doubtful or is_number(above)
    return footer if is_certain else []


def _last_rows(is_row: Mask) -> list[int]:
    """From the bottom up."""
    rows: list[int] = []
    end = len(is_row)
    while len(rows) < FOOTER_ROWS and is_row[:end].any():
        end -= 1 + int(is_row[:end][::-1].argmax())
        rows.append(end)
    return rows


def _texts(cells: pa.Table, row: int) -> list[str]:
    return [column[row].as_py().strip() for column in cells.columns]


def _holds_sums(cells: pa.Table, texts: list[str], above: Mask) -> bool:
    """Whether each filled cell of a row is the sum of the rows above, as after AutoSum."""
    filled = [(column, text) for column, text in zip(cells.columns, texts, strict=True) if text]
    if np.count_nonzero(above) < 5 or not all(is_number(text) for _, text in filled):
        return False
    stands_out = any(_stands_out(*cell, above) for cell in filled[-3:])
    return stands_out and all(_is_sum(*cell, above) for cell in filled)


def _stands_out(column: pa.ChunkedArray, text: str, above: Mask) -> bool:
    """Asking this first spares reading whole columns."""
    total, values = _numbers(column, text, above[:200])
    return bool(abs(total) > np.abs(values).max(initial=0))


def _is_sum(column: pa.ChunkedArray, text: str, above: Mask) -> bool:
    total, values = _numbers(column, text, above)
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(abs(values.sum() - total) <= 1e-4 * abs(total) < np.inf)


def _numbers(column: pa.ChunkedArray, text: str, rows: Mask) -> tuple[float, Array]:
    both = pa.concat_arrays([pa.array([text]), *column[: len(rows)].filter(rows).chunks])
    readings = [parse_numbers(both, mark, strict=True) for mark in marks_that_fit(text) or "."]
    best = min(readings, key=lambda values: np.isnan(values).sum())
    return best[0], np.nan_to_num(best[1:])


def is_remark(texts: list[str]) -> bool:
    """A sentence or a total, as against a row that was cut short."""
    if TOTAL.fullmatch(texts[0]) or ":" in texts[0] and is_word(texts[0][:2]):
        return True
    return not any(map(is_number, texts)) and (len(texts) == 1 or " " in texts[0])
