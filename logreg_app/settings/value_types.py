"""The types of value a setting can hold: what each allows, and how it is written in a link.

`read` raises ValueError for anything that the setting's control could not have produced.
Separators are characters that a URL carries unescaped and that chat programs leave alone.
"""

import hashlib
import re
from base64 import b32encode
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol
from urllib.parse import unquote


class ValueType(Protocol):
    def write(self, value: Any) -> str: ...
    def read(self, text: str) -> Any: ...


@dataclass(frozen=True)
class Number:
    """Whole if its bounds are."""

    low: float
    high: float

    def write(self, value: float) -> str:
        return repr(float(value)).removesuffix(".0").replace("+", "")

    def read(self, text: str) -> float:
        value = type(self.low)(text)
        if not self.low <= value <= self.high:
            raise ValueError(text)
        return value


@dataclass(frozen=True)
class OneOf:
    """Values by their stable ids."""

    by_id: Mapping[str, Any]

    @classmethod
    def ids(cls, *ids: str) -> "OneOf":
        return cls({name: name for name in ids})

    def write(self, value: Any) -> str:
        return next(name for name, known in self.by_id.items() if known == value)

    def read(self, text: str) -> Any:
        if text not in self.by_id:
            raise ValueError(text)
        return self.by_id[text]


@dataclass(frozen=True)
class Text:
    """Any text. A byte that is no letter or digit is written as a point and its hex code."""

    longest: int

    def write(self, value: str) -> str:
        coded = re.sub(rb"[^0-9A-Za-z]", lambda byte: b".%02x" % byte[0][0], value.encode())
        return coded.decode() or "."

    def read(self, text: str) -> str:
        if not re.fullmatch(r"\.|([0-9A-Za-z]|\.[0-9a-f]{2})+", text):
            raise ValueError(text)
        value = unquote(text.removesuffix(".").replace(".", "%"), errors="strict")
        if len(value) > self.longest:
            raise ValueError(text)
        return value


@dataclass(frozen=True)
class Word:
    """An id of the app's own, such as an experiment's."""

    def write(self, value: str) -> str:
        return value

    def read(self, text: str) -> str:
        if not re.fullmatch("[a-z][a-z0-9_]{0,31}", text):
            raise ValueError(text)
        return text


class Fingerprint(str):
    """What a link holds in place of a column's name or a label. Only the table can spell it."""


def fingerprint(text: str) -> str:
    if isinstance(text, Fingerprint):
        return text
    return Fingerprint(b32encode(hashlib.sha256(text.encode()).digest())[:7].decode().lower())


@dataclass(frozen=True)
class FileText:
    """A column's name or a label, which a link must not give away."""

    def write(self, value: str) -> str:
        return str(fingerprint(value))

    def read(self, text: str) -> str:
        if not re.fullmatch("[a-z2-7]{7}", text):
            raise ValueError(text)
        return Fingerprint(text)


@dataclass(frozen=True)
class Maybe:
    """A value, or None."""

    item: ValueType

    def write(self, value: Any) -> str:
        return "-" if value is None else self.item.write(value)

    def read(self, text: str) -> Any:
        return None if text == "-" else self.item.read(text)


@dataclass(frozen=True)
class Group:
    """A tuple with one value of each type."""

    types: tuple[ValueType, ...]

    def write(self, value: tuple[Any, ...]) -> str:
        return "_".join(type_.write(item) for type_, item in zip(self.types, value, strict=True))

    def read(self, text: str) -> tuple[Any, ...]:
        parts = zip(self.types, text.split("_"), strict=True)
        return tuple(type_.read(part) for type_, part in parts)


@dataclass(frozen=True)
class Either:
    """A Group of one of several lengths."""

    groups: tuple[Group, ...]

    def write(self, value: tuple[Any, ...]) -> str:
        return self._of_length(len(value)).write(value)

    def read(self, text: str) -> tuple[Any, ...]:
        return self._of_length(text.count("_") + 1).read(text)

    def _of_length(self, length: int) -> Group:
        for group in self.groups:
            if len(group.types) == length:
                return group
        raise ValueError(length)


@dataclass(frozen=True)
class Many:
    """A tuple of values of one type."""

    item: ValueType
    at_most: int

    def write(self, value: tuple[Any, ...]) -> str:
        return "~".join(map(self.item.write, value)) or "none"

    def read(self, text: str) -> tuple[Any, ...]:
        if text.count("~") >= self.at_most:
            raise ValueError(text)
        return () if text == "none" else tuple(map(self.item.read, text.split("~")))
