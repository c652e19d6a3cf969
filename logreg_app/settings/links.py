"""Settings to and from a link's query parameters. docs/link-format.md describes the format."""

import base64
import hashlib
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlencode

import numpy as np

from logreg_app.design.prepare import Design
from logreg_app.errors import DataError
from logreg_app.reader.readings import NO_QUESTIONS, TEXT
from logreg_app.reader.table import CLEAN_FORMAT, Table
from logreg_app.settings.names import named
from logreg_app.settings.schema import DEFAULTS, VALUE_TYPES, Settings
from logreg_app.settings.sections.source import UPLOAD
from logreg_app.settings.version_1 import migration
from logreg_app.settings.workspace import SHELF_SIZE, Workspace

VERSION = "2"
MAX_LINK_LENGTH = 8000  # nginx and Apache refuse a request line past 8 kB by default
MAX_TABLE_BYTES = 200_000
# Streamlit's own parameters, and those that mail and social sites add to any link.
FOREIGN = ("embed", "utm_", "fbclid", "gclid")
SHELF_PLACES = [str(place) for place in range(1, SHELF_SIZE + 2)]


@dataclass(frozen=True)
class Link:
    settings: Settings
    csv: bytes | None
    ignored: tuple[str, ...]  # the parameters that were unknown or out of range
    shelf: tuple[Settings, ...] = ()


def digest(content: bytes) -> str:
    """What a link knows a file by."""
    return hashlib.sha256(content).hexdigest()[:12]


def write(settings: Settings) -> dict[str, str]:
    return address(Workspace(settings))


def address(workspace: Workspace) -> dict[str, str]:
    """The parameters for the settings in use, then those of the shelf: 1.data, 1.lam, 2.data, …"""
    parameters = _written(workspace.settings)
    for place, kept in zip(SHELF_PLACES, workspace.shelf, strict=False):
        own = {"data": kept.data} | _written(kept)
        parameters |= {f"{place}.{name}": text for name, text in own.items()}
    return {"v": VERSION, **parameters} if parameters else {}


def _written(settings: Settings) -> dict[str, str]:
    return {
        name: value_type.write(value)
        for name, value_type in VALUE_TYPES.items()
        if (value := getattr(settings, name)) != getattr(DEFAULTS, name)
    }


def read(parameters: Mapping[str, str]) -> Link:
    version = parameters.get("v")
    values: dict[str, Any] = {}
    if version == "1":
        values = migration.OLD_DEFAULTS | {"by_position": ()}
    shelf: dict[int, dict[str, Any]] = {}
    csv, ignored = None, []
    for name, text in parameters.items():
        place, _, setting = name.partition(".")
        try:
            if name == "table":
                csv = unpack(text)
            elif name in migration.BY_POSITION and version != VERSION:
                earlier = values.get("by_position", ())
                values["by_position"] = (*earlier, *migration.positions(name, text))
            elif place in SHELF_PLACES:
                shelf.setdefault(int(place), {})[setting] = VALUE_TYPES[setting].read(text)
            elif not name.startswith(FOREIGN) and (name, text) not in (("v", "1"), ("v", VERSION)):
                values[name] = VALUE_TYPES[name].read(text)
        except (KeyError, ValueError):
            ignored.append(name)
    if csv is not None:
        values.setdefault("data", UPLOAD)
    if values.get("lam") and values.pop("firth", False):
        ignored.append("firth")  # the controls never allow two penalties at once
    kept = tuple(Settings(**shelf[place]) for place in sorted(shelf))
    return Link(Settings(**values), csv, tuple(ignored), kept)


def fits(page_url: str, parameters: Mapping[str, str]) -> bool:
    return len(page_url) + 1 + len(urlencode(parameters)) <= MAX_LINK_LENGTH


def url(page_url: str, parameters: Mapping[str, str]) -> str:
    link = f"{page_url}?{urlencode(parameters)}"
    if not fits(page_url, parameters):
        raise DataError(
            "This link would have {length:,} characters, and servers accept {most:,}. "
            "Use fewer columns, or send the file separately.",
            length=len(link),
            most=MAX_LINK_LENGTH,
        )
    return link


def with_table(settings: Settings, design: Design) -> dict[str, str]:
    """The parameters of a link that carries the columns in use, as read, and no others."""
    table, choices = design.table, design.choices
    used = {design.target, choices.counting, *(choices.features or ())}
    used.update(settings.kept_features or ())
    names = [name for name in table.names if name in used]
    # Each cell takes a character and a separator at least, so this refuses a large table at once.
    csv = table.to_csv(names) if 2 * table.rows * len(names) <= MAX_TABLE_BYTES else None
    if csv is None or len(csv) > MAX_TABLE_BYTES:
        raise DataError("This table is too large for a link. Send the file separately.")

    carried = replace(
        settings,
        **vars(CLEAN_FORMAT),
        file=digest(csv),
        file_shape=(table.rows, len(names)),
        lines=_jumps(table),
        target=choices.target,
        positive=tuple((design.target, label) for label in choices.positive or ()),
        count=choices.count,
        values=tuple((n, label, label) for n in names for label in sorted(table.columns[n].kept)),
        readings=tuple(
            (name, rule)
            for name in names
            for rule in (NO_QUESTIONS, *table.columns[name].rules & {TEXT})
        ),
        features=choices.features,
    )
    columns = {name: table.columns[name] for name in names}
    carried, _ = named(carried, replace(table, columns=columns), {})  # forgets the other columns
    return {**write(carried), "table": pack(csv)}


def _jumps(table: Table) -> tuple[tuple[int, int], ...]:
    """The rows that are not on the line after the last. In a link, line 1 is the header."""
    rows = np.flatnonzero(np.diff(table.row_numbers, prepend=1) != 1)
    return tuple(zip(rows.tolist(), table.row_numbers[rows].tolist(), strict=True))


def renumbered(table: Table, jumps: tuple[tuple[int, int], ...]) -> Table:
    """A link's table, with the row numbers that it had in the sender's file."""
    numbers = table.row_numbers.copy()
    for row, line in sorted(jumps):
        numbers[row:] = line + np.arange(len(numbers[row:]))
    return replace(table, row_numbers=numbers)


def pack(csv: bytes) -> str:
    return base64.urlsafe_b64encode(zlib.compress(csv, 9)).decode().rstrip("=")


def unpack(text: str) -> bytes:
    if len(text) > MAX_LINK_LENGTH:
        raise ValueError("too long")
    unpacker = zlib.decompressobj()
    try:
        csv = unpacker.decompress(base64.urlsafe_b64decode(text + "=="), MAX_TABLE_BYTES + 1)
    except zlib.error as error:
        raise ValueError("damaged") from error
    if not unpacker.eof or len(csv) > MAX_TABLE_BYTES:
        raise ValueError("cut short or too large")
    return csv
