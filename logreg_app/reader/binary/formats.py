"""Tell a binary format by its first bytes, have it converted, and word what came of that."""

import io
import json
import os
import re
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any, NamedTuple

from logreg.interrupt import checkpoint
from logreg_app import limits
from logreg_app.errors import DataError
from logreg_app.reader.table import Kind
from logreg_app.text import Message

CONVERTER = Path(__file__).with_name("convert.py")
WORKBOOK_PARTS = ("xl/", "content.xml", "encrypted-package")
SIGNATURES: dict[Kind, bytes] = {
    "workbook": rb"PK\x03\x04|\xd0\xcf\x11\xe0",
    "SPSS": rb"\$FL[23]@\(#\)|\x1c\0{7}ENCRYPTED",
    "Stata": rb"<stata_dta>|[\x66-\x73][\x01\x02]\x01",
}


class Converted(NamedTuple):
    text: bytes
    sheet: str | None
    sheets: tuple[str, ...]
    fractional: list[int]  # the columns that hold true numbers, written with a decimal point
    labels: dict[str, list[str]]  # by column, in the order of their codes
    notes: list[Message]


def kind_of(data: bytes) -> Kind:
    return next((kind for kind, start in SIGNATURES.items() if re.match(start, data)), "text")


def sheet_names(workbook: bytes) -> tuple[str, ...]:
    """Nothing, if the workbook cannot be opened."""
    try:
        _check_archive(workbook)
    except DataError:
        return ()
    facts, _ = _run(workbook, kind="workbook", sheet=None, names_only=True)
    return tuple(facts.get("sheets", ()))


def convert(data: bytes, kind: Kind, sheet: str | None) -> Converted:
    _check_archive(data)
    facts, text = _run(data, kind=kind, sheet=sheet, names_only=False)
    if facts.get("outcome") != "read":
        raise _refusal(asked=sheet, **facts)
    limits.check_bytes(len(text))
    sheets = tuple(facts.get("sheets", ()))
    labels = facts.get("labelled", {})
    return Converted(text, facts.get("sheet"), sheets, facts["fractional"], labels, _notes(facts))


def _check_archive(data: bytes) -> None:
    """An .xlsx or .ods file is a zip archive, whose list of parts tells its unpacked size."""
    if not data.startswith(b"PK"):
        return
    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise _refusal(outcome="damaged") from None
    if not any(part.filename.startswith(WORKBOOK_PARTS) for part in parts):
        raise DataError(
            "This is a zip archive or a document, not a workbook. Unpack the archive, or "
            "export the table as CSV."
        )
    if (size := sum(part.file_size for part in parts)) > limits.MAX_UPLOAD_MB * 2**20:
        raise _refusal(outcome="too large")
    limits.check_bytes(size)


def _run(data: bytes, **job: object) -> tuple[dict[str, Any], bytes]:
    """What the converter reported, and its text. The file goes through a pipe, not the disk."""
    request = json.dumps(job | {"limit": limits.MAX_UPLOAD_MB * 2**20}).encode()
    converter = subprocess.Popen(
        [sys.executable, "-P", CONVERTER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # A library's complaint may quote the file.
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
    )
    with converter, ThreadPoolExecutor(1) as pool:
        answer = pool.submit(converter.communicate, request + b"\n" + data)
        try:
            while not wait([answer], timeout=0.1).done:
                checkpoint()
        finally:
            converter.kill()
    facts: dict[str, Any] = {}
    rest = answer.result()[0]
    while b"\n" in rest and "outcome" not in facts:
        line, _, rest = rest.partition(b"\n")
        facts |= json.loads(line)
    return (facts if converter.returncode == 0 else facts | {"outcome": "crashed"}), rest


def _refusal(**facts: Any) -> DataError:
    match facts.get("outcome"):
        case "password":
            return DataError("The file is protected by a password. Save a copy without one.")
        case "too large":
            return DataError(
                "Unpacked, the file is larger than the limit of {limit} MB. Remove the sheets, "
                "columns and far-off cells that you do not need, or save the table as CSV.",
                limit=limits.MAX_UPLOAD_MB,
            )
        case "no such sheet":
            return DataError(
                "The workbook has no sheet {sheet}. It has {sheets}.",
                sheet=facts["asked"],
                sheets=facts["sheets"],
            )
        case "empty sheet":
            return DataError(
                "The sheet {sheet} is empty. Choose one with a row for each case.",
                sheet=facts["sheet"],
            )
        case "not installed":
            return DataError(
                "This kind of file needs the library {library}, which is not installed. "
                "Save the table as CSV.",
                library=facts["library"],
            )
        case "damaged":
            return DataError(
                "The file is damaged or incomplete, or holds no table. Save it again from the "
                "program that made it, or export the table as CSV."
            )
    return DataError(
        "The file could not be unpacked: it is damaged, or needs too much memory or time. "
        "Export the table as CSV."
    )


def _notes(facts: dict[str, Any]) -> list[Message]:
    notes = []
    if others := [name for name in facts.get("sheets", ()) if name != facts["sheet"]]:
        notes.append(
            Message(
                "The sheet {sheet} was read, and not {others}.", sheet=facts["sheet"], others=others
            )
        )
    if labelled := list(facts.get("labelled", ())):
        notes.append(Message("In {names}, the file's labels stand for its codes.", names=labelled))
    if names := facts.get("partly_labelled"):
        notes.append(
            Message(
                "In {names}, the codes are kept, because not every code has a label of its own.",
                names=names,
            )
        )
    if declared := facts.get("declared"):
        codes = [Message("{codes} in {name}", codes=declared[name], name=name) for name in declared]
        notes.append(Message("The file declares these codes missing: {codes}.", codes=codes))
    return notes
