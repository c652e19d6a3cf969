"""Lesson text. Each page has a Markdown file in each language's folder.

`## name` starts a passage, `[[name]]` stands for a formula, and `<name>` is a slot for a value.
docs/lessons.md shows how the passages of an exercise are laid out.
"""

import re
from functools import cache
from typing import NamedTuple

from logreg_app.text import FOLDER, language
from logreg_app.text.formulas import FORMULAS


def passage(page: str, name: str, /, **values: object) -> str:
    text = passages(language.get(), page)[name]
    return re.sub(r"<(\w+)>", lambda slot: str(values.get(slot[1], slot[0])), text)


@cache
def passages(code: str, page: str) -> dict[str, str]:
    text = (FOLDER / code / f"{page}.md").read_text(encoding="utf-8")
    text = re.sub(r"\[\[(\w+)]]", lambda match: FORMULAS[match[1]], text)
    parts = re.split(r"^## (\w+)\n", text, flags=re.MULTILINE)
    return {name: body.strip() for name, body in zip(parts[1::2], parts[2::2], strict=True)}


class Option(NamedTuple):
    text: str
    why_wrong: str  # empty for the right one


class ExperimentWords(NamedTuple):
    title: str
    question: str
    options: list[Option]
    explanation: str


class ChallengeWords(NamedTuple):
    title: str
    task: str
    standing: str
    success: str


class CalculationWords(NamedTuple):
    question: str
    working: str


def experiment_words(page: str, name: str) -> ExperimentWords:
    asking, explanation = _parts(passage(page, f"try_{name}"))
    opening, *items = asking.split("\n- ")
    title, question = opening.split("\n", 1)
    quotes = (re.split(r"\n +> ", item) for item in items)
    options = [Option(text, " ".join(reason)) for text, *reason in quotes]
    return ExperimentWords(title, question, options, explanation)


def challenge_words(page: str, name: str, /, **values: object) -> ChallengeWords:
    opening, standing, success = _parts(passage(page, f"challenge_{name}", **values))
    title, task = opening.split("\n", 1)
    return ChallengeWords(title, task, standing, success)


def calculation_words(page: str, /, **values: object) -> CalculationWords:
    return CalculationWords(*_parts(passage(page, "calculate", **values)))


def _parts(text: str) -> list[str]:
    return [part.strip() for part in text.split("\n---\n")]
