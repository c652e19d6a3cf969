"""Check the fields of a model file, which is data from a stranger."""

from collections.abc import Callable
from typing import Any

from logreg_app.design.recipe import LARGEST_TERM
from logreg_app.errors import DataError
from logreg_app.limits import MAX_NAME, MAX_TERMS


def field(entry: dict[str, Any], key: str, is_valid: Callable[[Any], bool]) -> Any:
    if key not in entry or not is_valid(entry[key]):
        raise damaged(key)
    return entry[key]


def damaged(key: str) -> DataError:
    return DataError(
        "The model file is damaged: its field {field} is missing or wrong. "
        "Download the model again.",
        field=key,
    )


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) <= LARGEST_TERM  # false for NaN


def is_text(value: Any) -> bool:
    # JSON can spell half of a surrogate pair, which no encoding can write out again.
    return isinstance(value, str) and value.encode(errors="replace").decode() == value


def is_name(value: Any) -> bool:
    return is_text(value) and len(value) <= MAX_NAME


def is_list(value: Any, is_item: Callable[[Any], bool], most: int = MAX_TERMS + 1) -> bool:
    return isinstance(value, list) and 0 < len(value) <= most and all(map(is_item, value))


def is_entries(value: Any, most: int = 2 * MAX_TERMS) -> bool:
    return value == [] or is_list(value, lambda entry: isinstance(entry, dict), most)


def is_names(value: Any) -> bool:
    return is_list(value, is_name, most=100_000) and len(set(value)) == len(value)


def is_labels(value: Any) -> bool:
    return is_list(value, is_text) and len(set(value)) == len(value)
