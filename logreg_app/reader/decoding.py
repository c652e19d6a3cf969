"""From the bytes of a file to UTF-8 text with one kind of line end."""

import codecs
import re

import chardet

from logreg_app.errors import DataError

ENCODINGS = ("utf-8", "utf-16", "gb18030", "cp1252", "cp1251", "cp932", "big5", "cp1250")
# Given a longer list, chardet mistakes short French and Chinese files for something else.
DETECTED = ("ascii", "utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252", "cp1251", "cp932")
WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MARKUP = re.compile(r'\s*(<!doctype|<html|<\?xml|<table|\{\\rtf|\[?\s*\{\s*"[^"]*"\s*:)', re.I)


def to_utf8(data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The text, and the encoding that it was read with."""
    if data.startswith(WORKBOOKS):
        raise DataError(
            "This is a workbook or a zip archive, not a text file. In Excel, choose "
            "File › Save As › CSV UTF-8, or unpack the archive, and use that file."
        )
    if encoding is None:
        found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=DETECTED)
        encoding = found["encoding"]
    if encoding is None:
        raise DataError(
            "This is a binary file, not text. Export the table as CSV from the program that "
            "made it. If it is text after all, choose its encoding."
        )
    try:
        text = data.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        raise DataError(
            "The file is not in the encoding {encoding}. Choose another, or save it as CSV UTF-8.",
            encoding=encoding,
        ) from None
    if MARKUP.match(text):
        raise DataError(
            "This is a web page, JSON or another kind of document, not a table. "
            "Download the raw file, or export the table as CSV."
        )
    name = codecs.lookup(encoding).name.removesuffix("-sig")
    data = data.removeprefix(codecs.BOM_UTF8) if name in ("ascii", "utf-8") else text.encode()
    if b"\r" in data:
        data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return data, name
