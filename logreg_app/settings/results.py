"""How the model is fitted and tested, and what Results and Predict show of it."""

from dataclasses import dataclass

from logreg_app.settings.fields import (
    COLUMN,
    FLAG,
    LABELS,
    POSITION,
    REAL,
    TERMS,
    one_of,
    setting,
    tabs,
)
from logreg_app.settings.value_types import Group, Many, Number


@dataclass(frozen=True)
class ResultSettings:
    degree: int = setting(1, Number(1, 8), alters=TERMS)
    lam: float = setting(0.0, Number(0.0, 1000.0))
    penalty: str = one_of("l2", "l1")
    standardise: bool = setting(True, FLAG)
    firth: bool = setting(False, FLAG)
    threshold: float = setting(0.5, Number(0.01, 0.99))
    folds: int = setting(5, Number(2, 10))
    fold_seed: int = setting(0, Number(0, 9999))

    results_tab: str = tabs("coefficients", "effect", "quality", "downloads")
    effect: int = setting(0, POSITION, reset_by=("inputs",))  # among the features

    # The case typed on Predict, where it differs from the typical one.
    predict_tab: str = tabs("case", "file", "model")
    case_numbers: tuple[tuple[str, float], ...] = setting((), Many(Group((COLUMN, REAL)), 1001))
    case_levels: tuple[tuple[str, str], ...] = setting((), LABELS)
