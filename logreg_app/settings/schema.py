"""Everything the visitor has chosen, as one frozen value.

This table drives the controls' ranges and the link format. A field's name is its id in a link,
and a link leaves out defaults, so neither can change without a new link version. Columns and
labels are held by position: Settings never contains a file's text, so no link can leak it.
"""

from dataclasses import dataclass, field, fields, replace
from itertools import chain
from typing import Any

from logreg_app.datasets.examples import EXAMPLES
from logreg_app.datasets.synthetic import SHAPES
from logreg_app.reader.decoding import ENCODINGS
from logreg_app.settings.experiments import EXPERIMENTS
from logreg_app.settings.value_types import Either, Group, Many, Number, OneOf, ValueType
from logreg_app.text import LANGUAGES

UPLOAD = "upload"
MAX_EDITS = 100

FLAG = OneOf({"0": False, "1": True})
POSITION = Number(0, 10**9)
REAL = Number(-1e100, 1e100)
POSITIONS = Many(POSITION, 1001)
ENTRIES = Many(Group((POSITION, REAL)), 1001)
PAIR = Group((POSITION, POSITION))
COORDINATE = Number(-1e4, 1e4)
EDIT = Either((Group((POSITION,)), Group((COORDINATE, COORDINATE, Number(0, 1)))))
SEPARATOR = OneOf({"comma": ",", "semicolon": ";", "tab": "\t", "space": " ", "bar": "|"})

Entries = tuple[tuple[int, float], ...]  # changes to a vector: (position, value)


def setting(default: Any, kind: ValueType) -> Any:
    return field(default=default, metadata={"kind": kind})


def one_of(*ids: str) -> Any:
    """The first is the default."""
    return setting(ids[0], OneOf.ids(*ids))


@dataclass(frozen=True)
class Settings:
    """None leaves the choice to the app."""

    language: str | None = setting(None, OneOf.ids(*LANGUAGES))

    # The data set. An edit is (row,) to remove a point or (x1, x2, y) to add one.
    data: str = one_of(*SHAPES, *EXAMPLES, UPLOAD)
    size: int = setting(120, Number(20, 1000))
    noise: float = setting(0.5, Number(0.0, 1.0))
    balance: float = setting(0.5, Number(0.05, 0.95))
    seed: int = setting(0, Number(0, 9999))
    edits: tuple[tuple[Any, ...], ...] = setting((), Many(EDIT, MAX_EDITS))

    # The uploaded file: its (rows, columns), by which a link knows it again, and how it is read.
    file_shape: tuple[int, int] | None = setting(None, PAIR)
    encoding: str | None = setting(None, OneOf.ids(*ENCODINGS))
    separator: str | None = setting(None, SEPARATOR)
    decimal: str | None = setting(None, OneOf({"point": ".", "comma": ","}))
    header_row: int | None = setting(None, Number(0, 200))

    # From table to model. A reference is (column, label).
    target: int | None = setting(None, POSITION)
    positive: tuple[int, ...] | None = setting(None, POSITIONS)
    features: tuple[int, ...] | None = setting(None, POSITIONS)
    categorical: tuple[int, ...] = setting((), POSITIONS)
    references: tuple[tuple[int, int], ...] = setting((), Many(PAIR, 1001))
    missing: str = one_of("drop", "fill")

    degree: int = setting(1, Number(1, 8))
    lam: float = setting(0.0, Number(0.0, 1000.0))
    penalty: str = one_of("l2", "l1")
    standardise: bool = setting(True, FLAG)
    firth: bool = setting(False, FLAG)
    threshold: float = setting(0.5, Number(0.01, 0.99))
    folds: int = setting(5, Number(2, 10))
    fold_seed: int = setting(0, Number(0, 9999))
    effect: int = setting(0, POSITION)  # among the features

    # The lessons. `theta` changes the θ that `theta_from` names, and `point` changes row `row`.
    drawn: tuple[int, int] | None = setting(None, PAIR)
    theta_from: str = one_of("guess", "best", "zero")
    theta: Entries = setting((), ENTRIES)
    entry: int = setting(3, POSITION)
    row: int = setting(0, POSITION)
    point: Entries = setting((), ENTRIES)
    click: str = one_of("trace", "positive", "negative", "remove")
    h: float = setting(0.7, Number(0.01, 0.99))
    axes: tuple[int, int] | None = setting(None, PAIR)
    surface: bool = setting(False, FLAG)
    rival_start: float = setting(1.0, Number(-0.5, 1.5))
    alpha: float = setting(2.0, Number(1e-12, 100.0))
    steps: int = setting(300, Number(1, 10_000))
    start: Entries = setting((), ENTRIES)
    step: int | None = setting(None, Number(0, 10_000))
    nudge: int = setting(-5, Number(-13, 0))
    experiment: str | None = setting(None, OneOf.ids(*chain(*EXPERIMENTS.values())))

    # The open tab of each page.
    cost_tab: str = one_of("row", "total", "landscape", "squared")
    gradient_tab: str = one_of("descent", "rates", "race", "code")
    regularization_tab: str = one_of("boundary", "paths")
    summary_tab: str = one_of("formulas", "derivation", "check")
    results_tab: str = one_of("coefficients", "effect", "quality", "downloads")
    predict_tab: str = one_of("case", "file", "model")

    def changed(self, **changes: Any) -> "Settings":
        """These settings with `changes`, and without the choices that they make meaningless."""
        stale = {
            name: getattr(DEFAULTS, name)
            for cause, value in changes.items()
            if value != getattr(self, cause)
            for name in DEPENDENTS.get(cause, ())
        }
        if changes.get("firth"):
            stale["lam"] = 0.0
        if changes.get("lam"):
            stale["firth"] = False
        return replace(self, **(stale | changes))


DEFAULTS = Settings()
VALUE_TYPES: dict[str, ValueType] = {item.name: item.metadata["kind"] for item in fields(Settings)}

FILE_FORMAT = ("encoding", "separator", "decimal", "header_row")
COLUMN_CHOICES = ("target", "positive", "features", "categorical", "references", "missing")
MODEL = ("degree", "lam", "penalty", "standardise", "threshold")
OF_TERMS = ("theta", "entry", "axes", "start", "step")
OF_INPUTS = (*OF_TERMS, "effect", "drawn", "row", "point")
OF_TABLE = (*OF_INPUTS, *COLUMN_CHOICES)
OF_DATA = (*OF_TABLE, *FILE_FORMAT, "file_shape", "edits", "click", "firth")

DEPENDENTS: dict[str, tuple[str, ...]] = {
    "data": (*OF_DATA, "experiment"),
    **dict.fromkeys(FILE_FORMAT, OF_TABLE),
    "target": (*OF_INPUTS, "positive", "features"),
    **dict.fromkeys(("features", "categorical", "references", "missing"), OF_INPUTS),
    "size": ("row", "point"),
    "degree": OF_TERMS,
    "standardise": ("start", "step"),
    "theta_from": ("theta",),
    "row": ("point",),
    "steps": ("step",),
}


def settings_for(page: str, name: str) -> Settings:
    """An experiment starts from the defaults, so that what it claims always holds."""
    return replace(DEFAULTS, experiment=name, **EXPERIMENTS[page][name])


def span(name: str) -> tuple[Any, Any]:
    """The least and the greatest value of a number setting."""
    kind = VALUE_TYPES[name]
    assert isinstance(kind, Number)
    return kind.low, kind.high


def rungs(low: float, high: float) -> list[float]:
    """…, 1, 2, 5, 10, 20, … from `low` to `high`."""
    return [value for value in _RUNGS if low <= value <= high]


_RUNGS = [float(f"{rung}e{power}") for power in range(-12, 6) for rung in (1, 2, 5)]
LAMBDAS = (0.0, *rungs(0.001, span("lam")[1]))
