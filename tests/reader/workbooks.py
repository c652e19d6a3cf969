"""Workbooks in memory, written by other libraries than the one that reads them."""

import io
from itertools import zip_longest

import pandas as pd
import pytest


def openpyxl_book(**sheets):
    book = pytest.importorskip("openpyxl").Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    book.save(file := io.BytesIO())
    return file.getvalue()


def xlsx(**sheets):
    return saved(openpyxl_book(**sheets))


def xls(**sheets):
    book = pytest.importorskip("xlwt").Workbook()
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for place, cell in enumerate(row):
                sheet.write(number, place, cell)
    return saved(book)


def ods(**sheets):
    pytest.importorskip("odf")
    with pd.ExcelWriter(file := io.BytesIO(), engine="odf") as writer:
        for name, rows in sheets.items():
            pd.DataFrame(zip_longest(*rows)).T.to_excel(
                writer, sheet_name=name, header=False, index=False
            )
    return file.getvalue()
