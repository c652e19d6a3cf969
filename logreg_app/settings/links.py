"""Settings to and from a link's query parameters. docs/link-format.md describes the format."""

import base64
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from logreg_app.design.choices import Choices
from logreg_app.errors import DataError
from logreg_app.reader.table import CLEAN_FORMAT, Table
from logreg_app.settings.schema import DEFAULTS, UPLOAD, VALUE_TYPES, Settings

VERSION = "1"
MAX_LINK_LENGTH = 8000  # nginx and Apache refuse a request line past 8 kB by default
MAX_TABLE_BYTES = 200_000
# Streamlit's own parameters, and those that mail and social sites add to any link.
FOREIGN = ("embed", "utm_", "fbclid", "gclid")


@dataclass(frozen=True)
class Link:
    settings: Settings
    csv: bytes | None
    ignored: tuple[str, ...]  # the parameters that were unknown or out of range


def write(settings: Settings) -> dict[str, str]:
    changed = {
        name: kind.write(value)
        for name, kind in VALUE_TYPES.items()
        if (value := getattr(settings, name)) != getattr(DEFAULTS, name)
    }
    return {"v": VERSION, **changed} if changed else {}


def read(parameters: Mapping[str, str]) -> Link:
    values, csv, ignored = {}, None, []
    for name, text in parameters.items():
        try:
            if name == "table":
                csv = unpack(text)
            elif not name.startswith(FOREIGN) and (name, text) != ("v", VERSION):
                values[name] = VALUE_TYPES[name].read(text)
        except (KeyError, ValueError):
            ignored.append(name)
    if csv is not None:
        values.setdefault("data", UPLOAD)
    if values.get("lam") and values.pop("firth", False):
        ignored.append("firth")  # the controls never allow two penalties at once
    return Link(replace(DEFAULTS, **values), csv, tuple(ignored))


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


def with_table(settings: Settings, table: Table, choices: Choices) -> dict[str, str]:
    """The parameters of a link that carries the columns in use, and no others."""
    assert choices.target
    assert choices.features
    assert choices.positive
    names = [name for name in table.names if name == choices.target or name in choices.features]
    # Each cell takes a character and a separator at least, so this refuses a large table at once.
    csv = table.to_csv(names) if 2 * table.rows * len(names) <= MAX_TABLE_BYTES else None
    if csv is None or len(csv) > MAX_TABLE_BYTES:
        raise DataError("This table is too large for a link. Send the file separately.")

    def label(name: str, text: str) -> int:
        return table.columns[name].labels.index(text)

    carried = replace(
        settings,
        **vars(CLEAN_FORMAT),
        file_shape=(table.rows, len(names)),
        target=names.index(choices.target),
        positive=tuple(label(choices.target, text) for text in choices.positive),
        features=tuple(names.index(name) for name in choices.features),
        categorical=tuple(names.index(name) for name in choices.categorical if name in names),
        references=tuple(
            (names.index(name), label(name, text))
            for name, text in choices.references
            if name in names
        ),
    )
    return {**write(carried), "table": pack(csv)}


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
