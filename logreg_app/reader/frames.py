"""A pandas DataFrame as a Table. Its numbers stay as they are, and its text is read as a file's."""

import hashlib
from dataclasses import replace

import numpy as np
import pandas as pd
import pyarrow as pa

from logreg_app.errors import DataError
from logreg_app.limits import check_columns
from logreg_app.reader.column import tidy
from logreg_app.reader.decimals import type_columns
from logreg_app.reader.naming import unique_names
from logreg_app.reader.table import FileFormat, Table, number_column, text_column
from logreg_app.text import Message


def read_frame(frame: pd.DataFrame, decimal: str | None) -> Table:
    if frame.empty:
        raise DataError("The DataFrame is empty. Give it a row for each case.")
    check_columns(frame.shape[1])
    notes: list[Message] = []
    names = unique_names([_name(key) for key in frame.columns], notes)
    orders = {
        name: tuple(map(str, dtype.categories))
        for name, dtype in zip(names, frame.dtypes, strict=True)
        if isinstance(dtype, pd.CategoricalDtype)
    }
    digest = hashlib.sha256(repr((names, list(map(str, frame.dtypes)), orders, decimal)).encode())
    columns, texts = {}, []
    for name, (_, series) in zip(names, frame.items(), strict=True):
        if series.dtype.kind in "iuf":
            columns[name] = number_column(name, series.to_numpy(float, na_value=np.nan))
        else:
            series = series.astype("str").fillna("")
            texts.append(replace(text_column(pa.array(series).cast(pa.string())), name=name))
        digest.update(pd.util.hash_pandas_object(series, index=False).to_numpy().tobytes())
    rows = np.arange(len(frame)) + 1
    typed, decimal = type_columns(texts, rows, ",", decimal, notes)
    for column in typed:
        order = orders.get(column.name)
        columns[column.name] = replace(column.as_text(), order=order) if order else column
    return Table(
        {name: columns[name] for name in names},
        rows,
        digest.hexdigest(),
        FileFormat(decimal=decimal),
        tuple(notes),
        kind="DataFrame",
        frame=frame.copy(deep=False),
    )


def _name(key: object) -> str:
    """The levels of a MultiIndex are joined."""
    return tidy(" ".join(map(str, key)) if isinstance(key, tuple) else str(key))
