"""Any Settings that a link can hold, drawn from the same table that links are checked against."""

from hypothesis import strategies as st

from logreg_app.settings.schema import VALUE_TYPES, Settings
from logreg_app.settings.value_types import (
    Either,
    FileText,
    Group,
    Many,
    Maybe,
    Number,
    OneOf,
    Text,
    Word,
    fingerprint,
)


def values(kind):
    match kind:
        case Number(int(low), high):
            return st.integers(low, min(low + 4, high)) | st.integers(low, high)
        case Number(low, high):
            return st.floats(max(low, -9), min(high, 9)) | st.floats(low, high)
        case OneOf(by_id):
            return st.sampled_from(list(by_id.values()))
        case Text(longest):
            return st.text(max_size=min(longest, 8))
        case Word():
            return st.sampled_from(["overshoot", "outlier", "unknown"])
        case FileText():
            names = ["x1", "x2", "y", "0", "1", "sex", "male", "species", "age", "vote", "nothing"]
            return st.sampled_from(names).map(fingerprint)
        case Maybe(item):
            return st.none() | values(item)
        case Group(kinds):
            return st.tuples(*map(values, kinds))
        case Either(groups):
            return st.one_of(*map(values, groups))
        case Many(item, at_most):
            return st.lists(values(item), max_size=min(at_most, 4)).map(tuple)


def any_settings():
    chosen = st.fixed_dictionaries(
        {}, optional={name: values(kind) for name, kind in VALUE_TYPES.items()}
    )
    return chosen.map(
        lambda fields: Settings(**fields | ({"firth": False} if fields.get("lam") else {}))
    )
