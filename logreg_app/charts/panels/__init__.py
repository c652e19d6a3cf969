"""The live parts of the lessons, as pure functions from settings to figures and worked sums."""

from typing import NamedTuple

from logreg_app.charts.theme import Figure

BREAK = "\n---\n"  # between parts of the words that are laid out apart


class Panel(NamedTuple):
    figures: list[Figure]
    words: str = ""  # Markdown, with the numbers that go with the figures

    @property
    def parts(self) -> list[str]:
        return self.words.split(BREAK)
