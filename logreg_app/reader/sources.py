"""The bytes of a file that is given as a path, as an open file, or as they are."""

from os import PathLike
from pathlib import Path
from typing import IO

from logreg_app import limits
from logreg_app.errors import DataError

File = bytes | str | PathLike[str] | IO[bytes] | IO[str]


def load(file: File) -> bytes:
    if isinstance(file, bytes | bytearray | memoryview):
        data = bytes(file)
    elif isinstance(file, str | PathLike):
        data = _from_path(file)
    elif hasattr(file, "read"):
        data = _from_open_file(file)
    else:
        raise DataError(
            "Give a path, the bytes of a file, an open file or a DataFrame, not {kind}.",
            kind=type(file).__name__,
        )
    limits.check_bytes(len(data))
    return data


def _from_path(path: str | PathLike[str]) -> bytes:
    try:
        limits.check_bytes(Path(path).stat().st_size)
        return Path(path).read_bytes()
    except OSError as error:
        raise DataError(
            "The file {path} cannot be opened. Check its name and folder.", path=str(path)[:200]
        ) from error


def _from_open_file(file: IO[bytes] | IO[str]) -> bytes:
    """From where the file stands, which it is put back to: a question needs a second reading."""
    try:
        start = file.tell() if file.seekable() else None
        content = file.read(limits.MAX_UPLOAD_MB * 2**20 + 1)
        if start is not None:
            file.seek(start)
        return content.encode() if isinstance(content, str) else content
    except (OSError, ValueError) as error:  # closed, write-only, or in another encoding
        raise DataError("The open file cannot be read. Open it with the mode “rb”.") from error
