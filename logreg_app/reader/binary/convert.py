"""The program that formats.py runs to turn a binary file into CSV text.

It has a process of its own because its libraries are native code: a small file can make them ask
for gigabytes or crash, and they cannot be interrupted. To start quickly, it imports nothing of the
app. It reads a line of JSON and then the file, and writes lines of JSON and then the text.
"""

import csv
import io
import json
import re
import sys
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Any

CPU_SECONDS = 300
JUDGED_ROWS = 1_000
# From memory, the libraries cannot tell an encrypted file from a damaged one. These are the marks
# of .sav, of .xlsx, and of .xls, where a FILEPASS record follows the first.
ENCRYPTED = re.compile(
    rb"^.{8}ENCRYPTED|%b|\x09\x08\x10\0.{16}(\x86\0\0\0)?\x2f\0"
    % "EncryptedPackage".encode("utf-16-le"),
    re.DOTALL,
)

Rows = Iterable[Iterable[Any]]


class Refusal(Exception):
    """Its argument is a cause that formats.py has words for."""


def report(**facts: object) -> None:
    """At once, so that what is known survives a crash."""
    sys.stdout.buffer.write(json.dumps(facts).encode() + b"\n")
    sys.stdout.buffer.flush()


def workbook_rows(data: bytes, name: str | None, names_only: bool) -> Rows:
    import python_calamine as calamine

    book = calamine.load_workbook(io.BytesIO(data))
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    report(sheets=names)
    if names_only:
        return []
    if name is not None and name not in names:
        raise Refusal("no such sheet")
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    candidates = (visible or names) if name is None else [name]
    tells_merges = not ods_manifest(data)
    loaded = (book.get_sheet_by_name(n, load_merged_cells=tells_merges) for n in candidates)
    sheet = max(loaded, key=fullness)
    report(sheet=sheet.name)
    if sheet.start is None:
        raise Refusal("empty sheet")
    return sheet_rows(sheet, sheet.merged_cell_ranges if tells_merges else [])


def ods_manifest(data: bytes) -> bytes:
    """Empty for any other file."""
    with suppress(Exception):
        return zipfile.ZipFile(io.BytesIO(data)).read("META-INF/manifest.xml")
    return b""


def fullness(sheet: Any) -> int:
    """The filled cells, in the rows that have several: a page of notes has one in each."""
    counts = [len(row) - row.count("") for row in sheet.to_python(nrows=JUDGED_ROWS)]
    return sum(count for count in counts if count > 1) + any(counts)


def sheet_rows(sheet: Any, merged: list[Any]) -> Iterator[list[Any]]:
    """The rows from A1 on. A cell that is merged down a column counts in each of its rows."""
    merged_until = {top: last for top, (last, column) in merged if column == top[1]}
    running: dict[int, tuple[int, Any]] = {}
    rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, row in enumerate(rows):
        for place in range(len(row) if merged_until else 0):
            if (number, place) in merged_until:
                running[place] = merged_until[number, place], row[place]
            elif place in running and number <= running[place][0]:
                row[place] = running[place][1]
        yield row


def labelled_rows(data: bytes, kind: str, limit: int) -> Rows:
    """The names and the cases, with labels for codes, and gaps for the declared missing codes."""
    import pyreadstat

    read: Any = pyreadstat.read_sav if kind == "SPSS" else pyreadstat.read_dta
    _, about = read(io.BytesIO(data), metadataonly=True, user_missing=True, output_format="dict")
    if 8 * (about.number_rows or 0) * about.number_columns > limit:
        raise Refusal("too large")
    columns, _ = read(io.BytesIO(data), output_format="dict")
    labelled, partly_labelled = {}, []
    for name, labels in about.variable_value_labels.items():
        present = {value for value in columns[name] if value == value and value not in (None, "")}
        named = {labels[value] for value in present if labels.get(value)}
        if named and len(named) == len(present):
            columns[name] = [labels[value] if value in present else "" for value in columns[name]]
            labelled[name] = [labels[value] for value in sorted(present)]
        elif named:
            partly_labelled.append(name)
    declared = {
        name: ["–".join(dict.fromkeys(map(spelled, span.values()))) for span in spans]
        for name, spans in about.missing_ranges.items()
    }
    report(labelled=labelled, partly_labelled=partly_labelled, declared=declared)
    return chain([list(columns)], zip(*columns.values(), strict=True))


def spelled(value: Any) -> str:
    """A cell as text on one line, so that the lines of the text are the rows of the sheet."""
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0") if value == value else ""
    if isinstance(value, bool):
        return str(value).upper()
    text = "" if value is None else str(getattr(value, "value", value))  # an error has a value
    return " ".join(text.splitlines())


def as_csv(rows: Rows, limit: int) -> bytes:
    text = io.TextIOWrapper(buffer := io.BytesIO(), "utf-8", "replace", newline="")
    writer = csv.writer(text, lineterminator="\n")
    fractional: set[int] = set()
    for row in rows:
        fractional.update(i for i, cell in enumerate(row) if isinstance(cell, float) and cell % 1)
        writer.writerow(map(spelled, row))
        if buffer.tell() > limit:
            raise Refusal("too large")
    text.flush()
    report(fractional=sorted(fractional))
    return buffer.getvalue()


def restrain(memory: int) -> None:
    """Where the system allows it. A core dump would put the visitor's file on the disk."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        resource.setrlimit(resource.RLIMIT_DATA, (memory, memory))


def main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    data, limit = sys.stdin.buffer.read(), job["limit"]
    restrain(2**28 + 5 * limit)
    try:
        if job["kind"] == "workbook":
            text = as_csv(workbook_rows(data, job["sheet"], job["names_only"]), limit)
        else:
            text = as_csv(labelled_rows(data, job["kind"], limit), limit)
    except Refusal as refusal:
        report(outcome=str(refusal))
    except MemoryError:
        report(outcome="too large")
    except ImportError as error:
        report(outcome="not installed", library=error.name)
    except BaseException as error:  # Each library has its own, and Rust's are no Exceptions.
        if ENCRYPTED.search(data) or b"encryption-data" in ods_manifest(data):
            report(outcome="password")
        else:
            report(outcome="too large" if "limit exceeded" in str(error) else "damaged")
    else:
        report(outcome="read")
        sys.stdout.buffer.write(text)


if __name__ == "__main__":
    main()
