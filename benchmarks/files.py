"""Seeded CSV files of any size."""

import io

import numpy as np
import pyarrow as pa
import pyarrow.csv


def bits(megabytes, columns):
    """Cells of 0 and 1, which are as many as a file of this size can hold."""
    rows = int(megabytes * 2**20 / 2 / columns)
    text = np.full((rows, 2 * columns), ord(","), np.uint8)
    text[:, ::2] = ord("0") + np.random.default_rng(0).integers(0, 2, (rows, columns), np.uint8)
    text[:, -1] = ord("\n")
    return ",".join(f"c{place}" for place in range(columns)).encode() + b"\n" + text.tobytes()


def table(rows, numbers, texts=0, seed=0):
    """Number columns with two decimals, text columns with 3 to 6 levels, and a yes/no outcome."""
    random = np.random.default_rng(seed)
    columns, z = {}, np.zeros(rows)
    for place in range(numbers):
        values = random.normal(size=rows)
        columns[f"n{place}"] = (values * random.uniform(1, 20) + random.uniform(0, 50)).round(2)
        z += values * random.normal()
    for place in range(texts):
        levels = np.array(["north", "south", "east", "west", "centre", "abroad"][: 3 + place % 4])
        codes = random.integers(0, len(levels), rows)
        columns[f"t{place}"] = levels[codes]
        z += random.normal(size=len(levels))[codes]
    columns["outcome"] = np.where(random.logistic(size=rows) < 1.5 * z / z.std(), "yes", "no")
    file = io.BytesIO()
    pyarrow.csv.write_csv(pa.table(columns), file, pyarrow.csv.WriteOptions(quoting_style="none"))
    return file.getvalue()
