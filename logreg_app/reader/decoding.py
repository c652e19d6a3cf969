"""From the bytes of a file to UTF-8 text with one kind of line end."""

import codecs
import re
from itertools import islice

import chardet

from logreg_app.errors import DataError

ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252", "cp1251", "cp932", "big5", "cp1250")
# Given a longer list, chardet mistakes short French and Chinese files for something else.
DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252", "cp1251", "cp932")
MARKUP = re.compile(
    rb'\s*+(<!doctype|<html|<\?xml|<table|\{\\rtf|\[?\s*+\{\s*+"[^"]*+"\s*+:)', re.I
)
BLOCK_BYTES = 2**16
SAMPLED_BLOCKS = 16
SAMPLED_CELLS = 1_000
# None of these is ever the second byte of a Chinese or Japanese character.
CELL_END = re.compile(rb'[,;\t\r\n"]')
# A digit, unless it is the second or the fourth byte of a character in GB18030.
DIGIT = re.compile(rb"(?<![\x81-\xfe][0-9][\x81-\xfe])[0-9](?![\x81-\xfe][0-9])")
CONTROL = re.compile(rb"[\0-\x08]")


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding that it was read with."""
    if encoding is None:
        # Detectors expect prose, and a table is mostly digits. UTF-16 and binary files have no
        # cells to pick yet.
        has_cells = not CONTROL.search(data, 0, 1024)
        sample = b"\r\n".join([*foreign_cells(data), b""]) if has_cells else data
        found = chardet.detect(sample, max_bytes=len(sample) or 1, include_encodings=DETECTED)
        encoding = found["encoding"]
    if encoding is None:
        raise DataError(
            "This is a binary file, not text. Export the table as CSV from the program that "
            "made it. If it is text after all, choose its encoding."
        )
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    try:
        if name not in ("ascii", "utf-8") or not data.isascii():
            data = data.decode(name).encode()
    except UnicodeError:
        raise DataError(
            "The file is not in the encoding {encoding}. Choose another, or save it as CSV UTF-8.",
            encoding=encoding,
        ) from None
    data = data.removeprefix(codecs.BOM_UTF8)
    if MARKUP.match(data):
        raise DataError(
            "This is a web page, JSON or another kind of document, not a table. "
            "Download the raw file, or export the table as CSV."
        )
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data, name


def foreign_cells(data: bytes) -> list[bytes]:
    """The first distinct cells that are not ASCII, without their digits."""
    cells: dict[bytes, None] = {}
    start = sampled = 0
    while start < len(data) and sampled < SAMPLED_BLOCKS and len(cells) < SAMPLED_CELLS:
        cut = CELL_END.search(data, start + BLOCK_BYTES)
        block, start = data[start : cut.end() if cut else None], cut.end() if cut else len(data)
        if not block.isascii():
            found = dict.fromkeys(cell for cell in CELL_END.split(block) if not cell.isascii())
            cells |= {DIGIT.sub(b"", cell): None for cell in islice(found, SAMPLED_CELLS)}
            sampled += 1
    return list(islice(cells, SAMPLED_CELLS))


def words_to_check(text: bytes, encoding: str) -> tuple[str, ...]:
    """Cells that come out as nonsense if the encoding is wrong. UTF is never mistaken."""
    cells = [] if encoding.startswith(("utf", "ascii")) else foreign_cells(text)
    return tuple(cell.decode().strip()[:30] for cell in cells[:6])
