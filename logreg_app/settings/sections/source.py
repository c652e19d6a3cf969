"""Where the rows come from: a built-in data set, or a file and the way to read it."""

from dataclasses import dataclass
from typing import Any

from logreg_app.datasets.examples import EXAMPLES
from logreg_app.datasets.synthetic import SHAPES
from logreg_app.reader.decoding import ENCODINGS
from logreg_app.settings.fields import FLAG, INPUTS, PAIR, POSITION, one_of, setting
from logreg_app.settings.value_types import Either, Group, Many, Number, OneOf, Text

UPLOAD = "upload"
MAX_EDITS = 100
FILE_FORMAT = ("encoding", "separator", "decimal", "header_row", "sheet")

COORDINATE = Number(-1e4, 1e4)
EDIT = Either((Group((POSITION,)), Group((COORDINATE, COORDINATE, Number(0, 1)))))
SEPARATOR = OneOf({"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"})
BY_POSITION = OneOf.ids("target", "positive", "features", "categorical", "references")


@dataclass(frozen=True)
class SourceSettings:
    data: str = one_of(*SHAPES, *EXAMPLES, UPLOAD)

    # A synthetic set. An edit is (row,) to remove a point or (x1, x2, y) to add one.
    size: int = setting(120, Number(20, 1000))
    noise: float = setting(0.5, Number(0.0, 1.0))
    balance: float = setting(0.5, Number(0.05, 0.95))
    seed: int = setting(0, Number(0, 9999))
    edits: tuple[tuple[Any, ...], ...] = setting(
        (), Many(EDIT, MAX_EDITS), reset_by=("size", "balance", "seed")
    )

    # A file is known by its digest. Its (rows, columns) help a person to find it again.
    file: str | None = setting(None, Text(32))
    file_shape: tuple[int, int] | None = setting(None, PAIR)
    encoding: str | None = setting(None, OneOf.ids(*ENCODINGS), alters=INPUTS)
    separator: str | None = setting(None, SEPARATOR, alters=INPUTS)
    decimal: str | None = setting(None, OneOf({"point": ".", "comma": ","}), alters=INPUTS)
    header_row: int | None = setting(None, Number(0, 200), alters=INPUTS)
    sheet: str | None = setting(None, Text(200), alters=INPUTS)
    # For a table that came in a link: (row, line), wherever the original file's lines jumped.
    lines: tuple[tuple[int, int], ...] = setting((), Many(PAIR, 1001))
    # Version 1 also raised a column of 0 and 1 to powers, which shows under a penalty.
    binary_powers: bool = setting(False, FLAG, reset_by=("degree",))
    # The column choices of a version 1 link, until its table is there to name them.
    by_position: tuple[tuple[str, int, int], ...] | None = setting(
        None, Many(Group((BY_POSITION, POSITION, POSITION)), 5005)
    )
