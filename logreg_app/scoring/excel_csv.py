"""CSV downloads that Excel opens correctly and safely."""

import codecs
import io

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from logreg_app.reader.table import FileFormat

FORMULA = r"^(\s*[=+\-@＝＋－＠]|[\t\r])"
# A sign before digits, with any separators, currency mark or per cent sign; or dashes alone.
HARMLESS = r"^\s*([+-] ?\p{Sc}?[.,]?\d[\d.,'’\p{Zs}]*([eE][+-]?\d+)? ?[%\p{Sc}]?|-*)\s*$"


def excel_csv(frame: pd.DataFrame, like: FileFormat | None = None) -> bytes:
    """The frame as CSV, with the decimal mark of the file that it came from."""
    decimal_comma = like is not None and like.decimal == ","
    semicolons = decimal_comma or (like is not None and like.separator == ";")

    def written(values: pa.Array) -> pa.Array:
        if not pa.types.is_floating(values.type):
            return as_text(values.cast(pa.large_string()))
        if pc.any(pc.is_inf(values)).as_py():  # Excel would take -inf for a formula
            return as_text(written_number(values))
        return written_number(values) if decimal_comma else values

    def written_number(values: pa.Array) -> pa.Array:
        text = values.cast(pa.large_string())
        return pc.replace_substring(text, ".", ",") if decimal_comma else text

    names = as_text(pa.array(list(frame.columns), pa.large_string())).to_pylist()
    columns = [written(pa.array(column, from_pandas=True)) for _, column in frame.items()]
    out = io.BytesIO()
    out.write(codecs.BOM_UTF8)  # without it, Excel reads Chinese in the system's code page
    options = pyarrow.csv.WriteOptions(delimiter=";" if semicolons else ",")
    pyarrow.csv.write_csv(pa.table(columns, names=names), out, options)
    return out.getvalue()


def as_text(cells: pa.Array) -> pa.Array:
    """Put an apostrophe before each cell that a spreadsheet would run as a formula."""
    suspect = pc.match_substring_regex(cells, FORMULA)
    if not pc.any(suspect).as_py():
        return cells
    risky = pc.and_not(suspect, pc.match_substring_regex(cells, HARMLESS))
    return pc.if_else(risky, pc.utf8_replace_slice(cells, 0, 0, "'"), cells)
