from collections.abc import Sequence
from typing import Any

from logreg_app.text import Message


class DataError(ValueError):
    """A file or a choice that cannot be used. The message names the cause and the cure."""

    def __init__(self, english: str, /, **values: object) -> None:
        self.message = Message(english, **values)
        super().__init__(english)

    def __str__(self) -> str:
        return str(self.message)


class Question(DataError):
    """A column that can be read in more ways than one, which give different models.

    Each answer holds keyword arguments: `analyze(source, **(given | answer))`. The last one takes
    the column as it is written. `titles` says each answer in words.
    """

    def __init__(
        self, message: Message, column: str, answers: Sequence[tuple[Message, dict[str, Any]]]
    ) -> None:
        super().__init__(message.english, **message.values)
        self.column = column
        self.titles = [title for title, _ in answers]
        self.answers = [answer for _, answer in answers]
        self.add_note("\n".join(f"  {title}: {answer}" for title, answer in answers))
