"""From a file to a Table: decode it, find its layout, cut it into cells, name and type them."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from logreg_app.errors import DataError
from logreg_app.limits import check_bytes
from logreg_app.reader.column import Column, distinct, tidy
from logreg_app.reader.decimals import DECIMALS, choose_decimals
from logreg_app.reader.decoding import to_utf8
from logreg_app.reader.dialect import SEPARATORS, find_separator
from logreg_app.reader.header import Layout, find_layout
from logreg_app.reader.numerals import parse_numbers, shared_unit, without_unit
from logreg_app.reader.rows import read_grid
from logreg_app.reader.table import DETECT, FileFormat, Table
from logreg_app.text import Message

SAMPLE = 4000

Source = bytes | str | Path | Table


def as_table(source: Source, file_format: FileFormat | None = None) -> Table:
    return source if isinstance(source, Table) else read_table(source, file_format or DETECT)


def read_table(source: bytes | str | Path, file_format: FileFormat = DETECT) -> Table:
    """Read a file, or raise a DataError that names the cause and the cure."""
    _check(file_format)
    with ThreadPoolExecutor(2) as pool:  # Arrow and hashlib work outside Python's lock.
        data = _load(source)
        digest = pool.submit(hashlib.sha256, data)
        text, encoding = to_utf8(data, file_format.encoding)
        del data
        separator = file_format.separator or find_separator(text)
        layout = find_layout(text, separator, file_format.header_row)
        cells, lines, notes = read_grid(text, separator, layout)
        del text

        untyped = list(pool.map(_untyped, cells))
        del cells
        columns, row_names = _name(untyped, layout, notes)
        units = [shared_unit(column.spellings) for column in columns]
        bare = [
            replace(column, spellings=without_unit(column.spellings, unit))
            for column, unit in zip(columns, units, strict=True)
        ]
        marks, decimal = choose_decimals(bare, lines, separator, file_format.decimal, notes)

        def typed(column: Column, bare: Column, mark: str, unit: str) -> Column:
            values = parse_numbers(bare.spellings, mark, strict=bool(file_format.decimal))
            return replace(column, unit=unit).with_values(values)

        columns = list(pool.map(typed, columns, bare, marks, units))

    return Table(
        {column.name: column for column in columns},
        lines,
        hashlib.sha256(digest.result().digest() + repr(file_format).encode()).hexdigest(),
        FileFormat(encoding, separator, decimal, layout.header.line if layout.header else 0),
        (*notes, *_remarks(columns)),
        row_names,
    )


def _check(asked: FileFormat) -> None:
    def is_encoding(name: str) -> bool:
        with suppress(LookupError):
            return "a".encode(name) != b""
        return False

    is_valid = {
        "encoding": asked.encoding is None or is_encoding(asked.encoding),
        "separator": asked.separator in (None, *SEPARATORS),
        "decimal": asked.decimal in (None, *DECIMALS),
        "header_row": isinstance(asked.header_row or 0, int) and (asked.header_row or 0) >= 0,
        "sheet": isinstance(asked.sheet or "", str),
    }
    for field, value in vars(asked).items():
        if not is_valid[field]:
            raise DataError("{field} cannot be {value}.", field=field, value=str(value))


def _load(source: bytes | str | Path) -> bytes:
    if isinstance(source, bytes):
        check_bytes(len(source))
        return source
    try:
        check_bytes(Path(source).stat().st_size)
        return Path(source).read_bytes()
    except OSError as error:
        raise DataError(
            "The file {path} cannot be opened. Check its name and folder.", path=str(source)[:200]
        ) from error


def _untyped(cells: pa.ChunkedArray) -> Column:
    """A column of text. Looking for distinct cells pays only where many repeat."""
    if len(cells) > SAMPLE and len(pc.unique(cells[:SAMPLE])) > 0.8 * SAMPLE:
        return Column("", cells, slice(None))
    return Column("", *distinct(cells))


def _is_blank(column: Column) -> bool:
    return isinstance(column.index, np.ndarray) and not any(
        spelling.as_py().strip() for spelling in column.spellings
    )


def _name(
    columns: list[Column], layout: Layout, notes: list[Message]
) -> tuple[list[Column], str | None]:
    """The columns, each with a name of its own, and the one that holds row names, if any."""
    header = [tidy(cell) for cell in layout.header.cells] if layout.header else []
    lacks_a_name = len(header) == len(columns) - 1 > 0 and not _is_blank(columns[-1])
    if lacks_a_name and len(columns[0].spellings) == len(columns[0].cells()):
        header.insert(0, "")  # R's write.table gives its row names no cell in the header.
    if layout.header and (
        any(header[len(columns) :]) or not all(map(_is_blank, columns[len(header) :]))
    ):
        raise DataError(
            "The rows are ragged: the header on line {line:,} has {found:,} cells where the rows "
            "have {width:,}. Give each column one name, put quotation marks around any cell that "
            "holds the separator, or choose another separator or header row.",
            line=layout.header.line,
            found=len(header),
            width=len(columns),
        )
    header += [""] * (len(columns) - len(header))
    kept = [i for i, column in enumerate(columns) if header[i] or not _is_blank(column)]
    if dropped := sorted({*range(1, kept[-1] + 1)} - {i + 1 for i in kept}):
        notes.append(Message("Empty columns with no name were skipped: {places}.", places=dropped))

    taken, named, renamed = set(header), {}, []
    for place, i in enumerate(kept, 1):
        name = stem = header[i] or f"x{place}"
        copy = 1
        while name in named or (name != header[i] and name in taken):
            copy += 1
            name = f"{stem}_{copy}"
        named[name] = replace(columns[i], name=name)
        if layout.header and name != header[i]:
            renamed.append(name)
    if renamed:
        notes.append(
            Message("Columns with a blank or repeated name are called {names}.", names=renamed)
        )
    has_row_names = layout.header and not header[kept[0]]
    return list(named.values()), next(iter(named)) if has_row_names else None


def _remarks(columns: list[Column]) -> list[Message]:
    """What a reader might have expected to be read in another way."""
    notes = [
        Message("In {name}, {example} is read as 45.", name=c.name, example=f"45 {c.unit}")
        for c in columns
        if c.unit and c.is_number
    ]
    if coded := [column.name for column in columns if column.na_is_a_code]:
        notes.append(
            Message("In {names}, NA is a code like the others, not a missing value.", names=coded)
        )
    return notes
