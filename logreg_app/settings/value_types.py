"""The kinds of value a setting can hold: what each allows, and how it is written in a link.

`read` raises ValueError for anything that the setting's control could not have produced.
Separators are characters that a URL carries unescaped and that chat programs leave alone.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol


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
class Group:
    """A tuple with one value of each kind."""

    kinds: tuple[ValueType, ...]

    def write(self, value: tuple[Any, ...]) -> str:
        return "_".join(kind.write(item) for kind, item in zip(self.kinds, value, strict=True))

    def read(self, text: str) -> tuple[Any, ...]:
        parts = zip(self.kinds, text.split("_"), strict=True)
        return tuple(kind.read(part) for kind, part in parts)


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
            if len(group.kinds) == length:
                return group
        raise ValueError(length)


@dataclass(frozen=True)
class Many:
    """A tuple of values of one kind."""

    kind: ValueType
    at_most: int

    def write(self, value: tuple[Any, ...]) -> str:
        return "~".join(map(self.kind.write, value)) or "none"

    def read(self, text: str) -> tuple[Any, ...]:
        if text.count("~") >= self.at_most:
            raise ValueError(text)
        return () if text == "none" else tuple(map(self.kind.read, text.split("~")))
