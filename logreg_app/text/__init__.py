"""Words in the visitor's language. The English text is the key of each short string."""

import re
import tomllib
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parent
LANGUAGES = {"en": "English", "zh": "中文"}
LISTED_AT_MOST = 12
LONGEST = 200  # characters of a user's text that a message quotes

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> dict[str, str]:
    """The translations of every subject. As one TOML document, no string can have two."""
    files = sorted((FOLDER / code / "strings").glob("*.toml"))
    return tomllib.loads("\n".join(file.read_text(encoding="utf-8") for file in files))


def tr(english: str, /, **values: object) -> str:
    """Translate a string literal and fill its {placeholders}. Values go in as they are."""
    template = catalogue(language.get()).get(english, english)
    return template.format(**values) if values else template


def code_span(text: str) -> str:
    """A user's text as Markdown that shows it as typed: only code spans are inert."""
    text = " ".join(text.splitlines())
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"


class Message:
    """A sentence that is translated when it is shown, not when it is made.

    A str value is a user's text, and is quoted. A list or tuple is joined with commas, another
    Message is translated in turn, and a number takes the placeholder's format.
    """

    def __init__(self, english: str, /, **values: object) -> None:
        self.english = english
        self.values = values

    def __str__(self) -> str:
        return self._render(lambda text: f"“{text}”")

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def markdown(self) -> str:
        return self._render(code_span)

    def _render(self, quote: Callable[[str], str]) -> str:
        def show(value: object) -> object:
            if isinstance(value, Message):
                return value._render(quote)
            if isinstance(value, list | tuple):
                more = ["…"] if len(value) > LISTED_AT_MOST else []
                return tr(", ").join([str(show(item)) for item in value[:LISTED_AT_MOST]] + more)
            if isinstance(value, str):
                return quote(value if len(value) <= LONGEST else value[: LONGEST - 1] + "…")
            return value

        return tr(self.english, **{name: show(value) for name, value in self.values.items()})
