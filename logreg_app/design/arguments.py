"""The keyword arguments of `analyze` as fields of Choices, which can be hashed, and back."""

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from logreg_app.design.choices import Choices
from logreg_app.errors import DataError


def as_fields(**arguments: Any) -> dict[str, Any]:
    converted = {}
    for name, value in arguments.items():
        try:
            converted[name] = _field(name, value)
        except (TypeError, ValueError) as error:
            raise DataError(
                "{field} cannot be {value}.", field=name, value=str(value)[:200]
            ) from error
    return converted


def as_arguments(choices: Choices) -> dict[str, Any]:
    """The arguments that differ from their defaults, as plain lists and dicts."""
    chosen = ((field, getattr(choices, field.name)) for field in fields(choices))
    return {f.name: _argument(f.name, value) for f, value in chosen if value != f.default}


def _field(name: str, value: Any) -> Any:
    match name:
        case "target" | "count" | "trials" | "non_events":
            return _text(value)
        case "positive" | "features":
            return None if value is None else _texts(value)
        case "categorical" | "logs" | "curves":
            return () if value is None else _texts(value)
        case "references":
            return tuple((column, str(level)) for column, level in _by_column(value))
        case "per":
            return tuple((column, float(units)) for column, units in _by_column(value))
        case "interactions":
            return tuple((first, second) for first, second in map(_texts, value or ()))
        case "readings":
            return tuple((c, rule) for c, rules in _by_column(value) for rule in _texts(rules))
        case "values":
            return tuple(
                (column, str(cell), _text(reading))
                for column, cells in _by_column(value)
                for cell, reading in dict(cells).items()
            )
    return value


def _argument(name: str, value: Any) -> Any:
    grouped: dict[str, Any] = {}
    match name:
        case "references" | "per":
            return dict(value)
        case "readings":
            for column, rule in value:
                grouped.setdefault(column, []).append(rule)
            return grouped
        case "values":
            for column, cell, reading in value:
                grouped.setdefault(column, {})[cell] = reading
            return grouped
        case "lam":
            return float(value)  # the repr of numpy's float needs an import
    return list(value) if isinstance(value, tuple) else value


def _by_column(value: Mapping[object, Any] | None) -> list[tuple[str, Any]]:
    return [(str(column), item) for column, item in dict(value or {}).items()]


def _text(value: object) -> str | None:
    return None if value is None else str(value)


def _texts(values: object) -> tuple[str, ...]:
    """A lone name or label counts as a list of one."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        return (str(values),)
    return tuple(map(str, values))
