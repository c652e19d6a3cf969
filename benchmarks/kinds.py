"""One table as each kind of file, and with each kind of content, that the app takes."""

import io
import tempfile
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat

from tests.reader.workbooks import xlsx

SHEET = "xl/worksheets/sheet1.xml"


def of_each_kind(csv):
    """`csv` is a table from `files.table`."""
    table, random = pd.read_csv(io.BytesIO(csv)).copy(), np.random.default_rng(0)
    coded = table["n0"].mask(random.random(len(table)) < 0.05, 9999)
    classes = pd.qcut(
        table["n0"] / table["n0"].std() + random.normal(size=len(table)), 5, [*"abcde"]
    )
    counts = random.integers(1, 40, len(table))
    changes = {"doubtful": {"n0": coded}, "counted": {"Freq": counts}}
    changes["classes"] = {"outcome": classes}
    found = {
        kind: table.assign(**new).to_csv(index=False).encode() for kind, new in changes.items()
    }
    return found | {"csv": csv, "xlsx": workbook(table), "sav": spss(table)}


def workbook(table):
    """openpyxl writes all but the cells, which would take it a minute."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{value}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    rows = [table.columns, *table.to_numpy()]
    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    sheet = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    empty, file = zipfile.ZipFile(io.BytesIO(xlsx(Data=[]))), io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as book:
        for name in empty.namelist():
            book.writestr(name, sheet if name == SHEET else empty.read(name))
    return file.getvalue()


def spss(table):
    with tempfile.TemporaryDirectory() as folder:
        pyreadstat.write_sav(table, path := Path(folder) / "table.sav")
        return path.read_bytes()
