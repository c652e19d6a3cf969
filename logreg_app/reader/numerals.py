"""Numbers as people write them: 1,234.5 and 1.234,5, $12, 45%, −3 and (3)."""

import re
import unicodedata
from collections import Counter
from contextlib import suppress
from string import ascii_lowercase

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

SAMPLE = 200

# Lower case. The first set means "no value" anywhere, the second only among numbers.
MISSING = frozenset(
    {"", "?", "na", "n/a", "n.a.", "nan", "<na>", "null", "\\n", "#n/a", "#na", "#nv", "#n/d"}
    | {".", "#null!", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#spill!", "#calc!"}
    | {"#wert!", "#bezug!", "#zahl!", "#valeur!", "#nombre!", "#nom?", "#valor!", "#valore!"}
    | {"#¡valor!", "#¡div/0!", "#¡ref!", "#rif!", "#waarde!", "#n/b", "#знач!", "#дел/0!", "#н/д"}
)
MISSING_NUMBER = MISSING | frozenset(
    {"none", "nil", "missing", "unknown", "n.a", "n.d.", "nd", "k.a.", "无", "缺失", "未知"}
    | {"..", "...", "-", "--", "---", "–", "—", "/", "*", "??"}
    | {f".{letter}" for letter in ascii_lowercase}  # Stata and SAS
)
# Among numbers, these may as well mean 0.
NOTHING = frozenset({"none", "nil", "nd", "n.d.", "无", "-", "--", "---", "–", "—"})
NON_ANSWERS = (MISSING_NUMBER - {"none", "nil", "无", "na"}) | frozenset(
    {"unk", "not known", "don't know", "don’t know", "dk", "refused", "no answer", "tbd"}
    | {"prefer not to say", "not available", "not applicable", "not recorded", "不详", "不知道"}
)
_USUAL_GAPS = pa.array(["", " ", "NA", "?", "N/A", "n/a", "#N/A", "NULL", "null", "None", "."])

_SPACE = "[ \t\u00a0\u2009\u202f\u3000]"
_MINUS = "[-−–]"
_CURRENCY = "(?:[A-Z]{0,2}[$]|[€£¥￥₹₩₽元]|USD|EUR|GBP|CHF|CNY|SEK|NOK|DKK|PLN|kr|zł|Kč|Ft)"
CURRENCY = re.compile(_CURRENCY)
# Excel's Accounting format writes 0 as a dash beside the currency.
_ACCOUNTING_ZERO = f"^{_SPACE}*(?:{_CURRENCY}{_SPACE}*-|-{_SPACE}*{_CURRENCY}){_SPACE}*$"
UNIT = r"%|(?:[^\W\d_]|[°/²³℃]){1,8}"
_AMOUNT = (
    rf"^\s*(?P<bracket>[(]?)(?P<sign>{_MINUS}?)(?P<currency>{_CURRENCY}?){_SPACE}*"
    rf"(?P<digits>{_MINUS}?[.,]?[0-9](?:[0-9.,'’]|{_SPACE}[0-9]|[eE][-+]?[0-9])*[)]?){_SPACE}*"
    rf"(?P<unit>%|{_CURRENCY}|[\pL°/²³℃]{{0,8}})\s*$"
)
_WITH_UNIT = re.compile(rf"\s*[-−+]?\d[\d.,]*\s?({UNIT})\s*")


def _pattern(decimal: str, thousands: str) -> str:
    """One pattern serves Python's re, on a few cells, and Arrow's, on a whole column."""
    whole = (
        f"(?:[0-9]+|[1-9][0-9]{{0,2}}(?:(?:[{thousands}'’]|{_SPACE})[0-9]{{3}})+"
        f"|[1-9][0-9]?(?:[{thousands}][0-9]{{2}})+[{thousands}][0-9]{{3}}[{decimal}][0-9]+"
        + ("|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})" if thousands == "," else ")")
    )
    digits = f"(?:{whole}(?:[{decimal}][0-9]*)?|[{decimal}][0-9]+)(?:[eE](?:[+]|{_MINUS})?[0-9]+)?"
    sign, before = f"(?:[+]|{_MINUS})?", f"(?:{_CURRENCY}{_SPACE}*)?"
    after = f"(?:{_SPACE}*(?:%|{_CURRENCY}))?"
    signed = f"(?:{sign}{before}|{before}{sign}){digits}|{before}{digits}-"
    bracketed = f"{before}[(]{before}{digits}{after}[)]"
    return f"^{_SPACE}*(?:{signed}|{bracketed}){after}{_SPACE}*$"


PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}
_COMPILED = {mark: re.compile(pattern) for mark, pattern in PATTERNS.items()}


def marks_that_fit(text: str) -> str:
    """The decimal marks under which the text is a number: "", ".", "," or both."""
    return "".join(mark for mark, pattern in _COMPILED.items() if pattern.match(text))


def is_number(text: str) -> bool:
    text = unicodedata.normalize("NFKC", text)
    return any(pattern.match(text) for pattern in _COMPILED.values())


def is_word(text: str) -> bool:
    return text.strip().lower() not in MISSING_NUMBER and not is_number(text)


def without_unit(texts: pa.Array, unit: str) -> pa.Array:
    return pc.replace_substring_regex(texts, rf"\s*{unit}\s*$", "") if unit else texts


def split_units(texts: pa.Array) -> tuple[pa.Array, NDArray[np.object_]]:
    """Each text without its currency or unit, and that currency or unit, or else ""."""
    parts = pc.extract_regex(texts, _AMOUNT)
    before, sign, currency, digits, unit = (pc.struct_field(parts, [i]) for i in range(5))
    bare = pc.coalesce(pc.binary_join_element_wise(before, sign, digits, ""), texts)
    units = pc.binary_join_element_wise(currency, unit, "").fill_null("")
    return bare, units.to_numpy(zero_copy_only=False)


def currency_of(texts: pa.Array) -> NDArray[np.object_]:
    """The currency that each text names, or else ""."""
    pattern = rf"(?:^|\PL)(?P<currency>{_CURRENCY})(?:\PL|$)"
    found = pc.extract_regex(pc.utf8_normalize(texts, "NFKC"), pattern)
    return np.asarray(pc.struct_field(found, [0]).fill_null(""))


def matches(texts: pa.Array, pattern: str) -> NDArray[np.bool_]:
    return pc.match_substring_regex(texts, pattern).to_numpy(zero_copy_only=False)


def is_among(texts: pa.Array, words: frozenset[str]) -> NDArray[np.bool_]:
    plain = pc.utf8_lower(pc.utf8_trim_whitespace(texts))
    return pc.is_in(plain, pa.array(words, pa.string())).to_numpy(zero_copy_only=False)


def shared_unit(texts: pa.Array) -> str:
    """The kg of 61 kg, 72.5 kg, …, or the % of 45%. A few values like 4G and 5G are names."""
    units = Counter(
        match[1] if (match := _WITH_UNIT.fullmatch(text)) else ""
        for text in {*texts[:30].to_pylist()}
        if text.strip().lower() not in MISSING_NUMBER
    )
    for unit, count in units.items():
        if unit == "%" or (unit not in ("", "th") and count >= max(8, 0.9 * units.total())):
            return unit
    return ""


def plain_numbers(texts: pa.Array, decimal: str) -> NDArray[np.float64] | None:
    """The value of each text, if all are bare numbers or the usual gaps."""
    with suppress(pa.ArrowInvalid):
        _parse_plain(texts[:SAMPLE], decimal)  # Failing is slow, so fail on a few.
        return _parse_plain(texts, decimal)
    return None


def parse_numbers(texts: pa.Array, decimal: str, *, strict: bool) -> NDArray[np.float64]:
    """The value of each text, or NaN. Unless strict, 1,5 is read among 2.5 and 3.5 too."""
    if (values := plain_numbers(texts, decimal)) is not None:
        return values
    values = np.where(matches(texts, _ACCOUNTING_ZERO), 0.0, np.nan)
    unread = np.flatnonzero(matches(texts, "^[^²³]*[0-9０-９][^²³]*$"))
    texts = pc.utf8_trim_whitespace(texts.take(unread))
    other = "," if decimal == "." else "."
    for pattern, parse, mark in (
        (f"^-?[0-9]+([{decimal}][0-9]+)?$", _parse_plain, decimal),
        (PATTERNS[decimal], _parse_decorated, decimal),
        (PATTERNS[other], _parse_decorated, other),
    )[: 2 if strict else 3]:
        if len(texts) and (fits := matches(texts, pattern)).any():
            values[unread[fits]] = parse(texts.filter(fits), mark)
            texts, unread = texts.filter(~fits), unread[~fits]
        if parse is _parse_plain:
            texts = pc.utf8_normalize(texts, "NFKC")  # Full-width digits become plain ones.
    return values


def _parse_plain(texts: pa.Array, decimal: str) -> NDArray[np.float64]:
    gaps = pc.is_in(texts, _USUAL_GAPS)
    if pc.any(gaps).as_py():
        texts = pc.if_else(gaps, None, texts)
    if decimal == ",":  # Spoil any point, which would be a thousands separator here.
        texts = pc.replace_substring(pc.replace_substring(texts, ".", "x"), ",", ".")
    return pc.cast(texts, pa.float64()).to_numpy(zero_copy_only=False)


def _parse_decorated(texts: pa.Array, decimal: str) -> NDArray[np.float64]:
    negative = matches(texts, "^[^0-9]*[-−–(]|-[^0-9]*$")
    decoration = f"^[^0-9{decimal}]+|[^0-9]+$|[^-−–0-9eE{decimal}]"
    texts = pc.replace_substring_regex(texts, decoration, "")
    texts = pc.replace_substring(pc.replace_substring_regex(texts, "[−–]", "-"), ",", ".")
    return np.where(negative, -1, 1) * pc.cast(texts, pa.float64()).to_numpy()
