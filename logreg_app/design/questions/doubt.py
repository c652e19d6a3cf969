"""A doubt about a column, the ways to settle it, and the Question that they make."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from logreg.interrupt import checkpoint
from logreg_app.design.arguments import as_arguments
from logreg_app.design.choices import Choices
from logreg_app.errors import Question
from logreg_app.reader.column import Column
from logreg_app.reader.readings import NO_QUESTIONS
from logreg_app.text import Message


@dataclass(frozen=True)
class Answer:
    """How to read some cells, a rule for the whole column, or other arguments of `analyze`."""

    title: Message = field(compare=False)
    cells: Mapping[str, str | None] = field(default_factory=dict)
    rule: str | None = None
    arguments: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Doubt:
    message: Message
    answers: Sequence[Answer]  # the last takes the column as it is written


Check = Callable[[Column], Doubt | None]


def missing(cells: Sequence[str]) -> Answer:
    return Answer(Message("It means that the value is missing"), dict.fromkeys(cells))


def read(cells: Sequence[str], reading: str) -> Answer:
    return Answer(Message("It means {reading}", reading=reading), dict.fromkeys(cells, reading))


def keep(title: Message, cells: Iterable[str], rule: str | None = None) -> Answer:
    return Answer(title, {cell: cell for cell in cells}, rule)


def ask(checks: Iterable[Check], columns: Iterable[Column], choices: Choices) -> None:
    """Raise the first doubt as a Question, once for all the columns that share it."""
    columns = [column for column in columns if NO_QUESTIONS not in column.rules]
    for check in checks:
        doubts = {}
        for column in columns:
            checkpoint()
            if doubt := check(column):
                doubts[column.name] = doubt
        if doubts:
            first = next(iter(doubts.values()))
            names = [name for name, doubt in doubts.items() if doubt.answers == first.answers]
            raise question(first, names, choices)


def question(doubt: Doubt, names: Sequence[str], choices: Choices) -> Question:
    message = doubt.message
    if names[1:]:
        message = Message(
            "{question} The answer goes for {columns} too.", question=message, columns=names[1:]
        )
    answers = [(answer.title, _arguments(answer, names, choices)) for answer in doubt.answers]
    return Question(message, names[0], answers)


def _arguments(answer: Answer, names: Sequence[str], given: Choices) -> dict[str, Any]:
    """An argument replaces the one given before, so it repeats what that one said."""
    changed = Choices()
    if answer.cells:
        cells = ((name, *cell) for name in names for cell in answer.cells.items())
        changed = replace(changed, values=(*given.values, *cells))
    if answer.rule:
        changed = replace(changed, readings=(*given.readings, *((n, answer.rule) for n in names)))
    return as_arguments(changed) | dict(answer.arguments)
