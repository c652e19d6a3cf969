"""Tie the columns and labels that settings mention to those of a table.

A link holds fingerprints in place of a file's text. They become names again here.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from logreg_app.reader.table import Table
from logreg_app.settings.schema import DEFAULTS, VALUE_TYPES, Settings
from logreg_app.settings.value_types import FileText, Group, Many, Maybe, ValueType, fingerprint


def _holds_names(value_type: ValueType) -> bool:
    match value_type:
        case Many(item) | Maybe(item):
            return _holds_names(item)
        case Group(items):
            return any(map(_holds_names, items))
    return isinstance(value_type, FileText)


NAMING = tuple(name for name, value_type in VALUE_TYPES.items() if _holds_names(value_type))


def named(
    settings: Settings, table: Table, aliases: Mapping[str, str]
) -> tuple[Settings, list[str]]:
    """The settings in the table's own words, and those that mentioned a column which it lacks.

    `aliases` are other names for its columns.
    """
    words = {fingerprint(alias): name for alias, name in aliases.items()}
    words |= {fingerprint(name): name for name in table.names}
    words |= {fingerprint(read): read for _, _, read in settings.values if read is not None}
    changes, misfits = {}, []
    for name in NAMING:
        value, value_type = getattr(settings, name), VALUE_TYPES[name]
        if value == getattr(DEFAULTS, name):
            continue
        for column in set(_columns_with_labels(value_type, value, words)):
            if column in table.columns:
                words |= {fingerprint(label): label for label in _labels(table, column)}
        known = _known_part(value_type, value, words)
        changes[name] = known
        if known is None or (isinstance(value_type, Many) and len(known) < len(value)):
            changes[name] = known or getattr(DEFAULTS, name)
            misfits.append(name)
    return replace(settings, **changes), misfits


def _known_part(value_type: ValueType, value: Any, words: Mapping[str, str]) -> Any:
    """A list without the items that cannot be spelled, or None for a single such value."""
    if isinstance(value_type, Many):
        items = (_known_part(value_type.item, item, words) for item in value)
        return tuple(item for item in items if item is not None)
    try:
        return _spelled(value_type, value, words)
    except KeyError:
        return None


def _spelled(value_type: ValueType, value: Any, words: Mapping[str, str]) -> Any:
    match value_type:
        case FileText():
            return words[fingerprint(value)]
        case Maybe(item) if value is not None:
            return _spelled(item, value, words)
        case Group(items):
            return tuple(_spelled(*both, words) for both in zip(items, value, strict=True))
    return value


def _columns_with_labels(
    value_type: ValueType, value: Any, words: Mapping[str, str]
) -> Iterator[str | None]:
    """A label always stands beside its column."""
    match value_type:
        case Many(item):
            for part in value:
                yield from _columns_with_labels(item, part, words)
        case Group([FileText(), FileText()]) if fingerprint(value[1]) not in words:
            yield words.get(fingerprint(value[0]))


def _labels(table: Table, name: str) -> tuple[str, ...]:
    """With the words as typed, which an answer to a question may have made labels."""
    column = table.columns[name]
    typed = [] if column.is_number else column.spellings[:10_000].to_pylist()
    return *column.labels, *(text.strip() for text in typed if text)
