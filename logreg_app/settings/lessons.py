"""The visitor's own θ, and what the first lessons show of it."""

from dataclasses import dataclass

from logreg_app.settings.fields import (
    ENTRIES,
    PAIR,
    POSITION,
    Entries,
    Scope,
    one_of,
    setting,
    tabs,
)
from logreg_app.settings.value_types import Many, Number, Word

OF_ROWS = ("inputs", "size")


@dataclass(frozen=True)
class LessonSettings:
    experiment: str | None = setting(None, Word())
    done: tuple[str, ...] = setting((), Many(Word(), 100), scope=Scope.visitor)
    drawn: tuple[int, int] | None = setting(None, PAIR, reset_by=("inputs",))

    # `theta` changes the θ that `theta_from` names, and `point` changes row `row`.
    theta_from: str = one_of("guess", "best", "zero")
    theta: Entries = setting((), ENTRIES, reset_by=("terms", "theta_from"))
    entry: int = setting(3, POSITION, reset_by=("terms",))
    row: int = setting(0, POSITION, reset_by=OF_ROWS)
    point: Entries = setting((), ENTRIES, reset_by=(*OF_ROWS, "row"))
    click: str = one_of("trace", "positive", "negative", "remove")

    hypothesis_tab: str = tabs("features")
    cost_tab: str = tabs("row", "total", "landscape", "squared")
    h: float = setting(0.7, Number(0.01, 0.99), scope=Scope.page)
