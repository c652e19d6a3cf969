"""Totals, means and notes under a table, which are not cases."""

import re

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg.blocks import Indices
from logreg.checks import Array
from logreg_app.reader.numerals import is_number, is_word, marks_that_fit, parse_numbers

FOOTER_ROWS = 10
TOTAL = re.compile(
    r"((grand |sub)?totals?|sum|summe|gesamt|totale|mean|average|avg|mittelwert|median|count"
    r"|s\.?d\.?|std\.? ?dev\.?|std|standard deviation|variance|minimum|maximum"
    r"|合计|总计|平均值?|中位数|标准差|итого)\s*:?",
    re.IGNORECASE,
)
MAYBE_TOTAL = ("min", "max", "n", "se")  # Max is a name too, unless a mean stands beside it


def find_footer(cells: pa.Table, rows: Indices) -> list[int]:
    """The last rows, where they hold totals or a note."""
    footer: list[int] = []
    is_certain = False
    for row in rows[:0:-1][:FOOTER_ROWS].tolist() if cells.num_columns > 1 else ():
        texts = [column[row].as_py().strip() for column in cells.columns]
        place = next((place for place, text in enumerate(texts) if text), 0)
        first, others = texts[place], [text for text in texts[place + 1 :] if text]
        above = cells.column(place)[int(rows[0])].as_py()
        is_doubtful = first.lower() in MAYBE_TOTAL
        is_total = (is_doubtful or TOTAL.fullmatch(first)) and not any(map(is_word, others))
        is_sentence = first.count(" ") > above.count(" ") + 1 or ": " in first
        is_note = place == 0 and not others and is_word(first) and (is_number(above) or is_sentence)
        if is_total or is_note:
            if pc.equal(cells.column(place), first).to_numpy().sum() > 1:
                break
        elif not (others and _holds_sums(cells, texts, rows[: -1 - len(footer)])):
            break
        footer.append(row)
        is_certain |= not is_doubtful or is_number(above)
    return footer if is_certain else []


def _holds_sums(cells: pa.Table, texts: list[str], above: Indices) -> bool:
    """Whether each filled cell of a row is the sum of the rows above, as after AutoSum."""

    def numbers(column: pa.ChunkedArray, text: str, rows: Indices) -> tuple[float, Array]:
        both = pa.concat_arrays([pa.array([text]), column.take(rows).combine_chunks()])
        readings = [parse_numbers(both, mark, strict=True) for mark in marks_that_fit(text)]
        best = min(readings, key=lambda values: np.isnan(values).sum())
        return best[0], np.nan_to_num(best[1:])

    def stands_out(column: pa.ChunkedArray, text: str) -> bool:  # spares reading whole columns
        total, values = numbers(column, text, above[:200])
        return bool(abs(total) > np.abs(values).max())

    def is_sum(column: pa.ChunkedArray, text: str) -> bool:
        total, values = numbers(column, text, above)
        return bool(abs(values.sum() - total) <= 1e-4 * abs(total))

    filled = [(column, text) for column, text in zip(cells.columns, texts, strict=True) if text]
    if len(above) < 5 or not all(is_number(text) for _, text in filled):
        return False
    return any(stands_out(*cell) for cell in filled[-3:]) and all(is_sum(*cell) for cell in filled)


def is_remark(texts: list[str]) -> bool:
    """A sentence or a total, as against a row that was cut short."""
    if TOTAL.fullmatch(texts[0]) or ":" in texts[0] and is_word(texts[0][:2]):
        return True
    return not any(map(is_number, texts)) and (len(texts) == 1 or " " in texts[0])
