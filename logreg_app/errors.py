from logreg_app.text import Message


class DataError(ValueError):
    """A file or a choice that cannot be used. The message names the cause and the cure."""

    def __init__(self, english: str, /, **values: object) -> None:
        self.message = Message(english, **values)
        super().__init__(english)

    def __str__(self) -> str:
        return str(self.message)
