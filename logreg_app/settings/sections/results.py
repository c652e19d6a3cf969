"""How the model is fitted and tested, and what Results and Predict show of it."""

from dataclasses import dataclass

from logreg_app.settings.fields import (
    COLUMN,
    COLUMNS,
    FLAG,
    LABELS,
    POSITION,
    REAL,
    TERMS,
    one_of,
    setting,
    tabs,
)
from logreg_app.settings.value_types import Group, Many, Number, OneOf

DEGREE, LAMBDA = Number(1, 8), Number(0.0, 1000.0)
STEP = Number(1e-100, 1e100)
COST = Number(0.01, 1e9)


@dataclass(frozen=True)
class ResultSettings:
    degree: int = setting(1, DEGREE, alters=TERMS)
    lam: float = setting(0.0, LAMBDA)
    penalty: str = one_of("l2", "l1")
    standardise: bool = setting(True, FLAG)
    firth: bool = setting(False, FLAG)
    threshold: float = setting(0.5, Number(0.01, 0.99))
    folds: int = setting(5, Number(2, 10))
    fold_seed: int = setting(0, Number(0, 9999))
    # What one mistake of each kind costs. They suggest a threshold, and do not set it.
    false_positive_cost: float = setting(1.0, COST)
    false_negative_cost: float = setting(1.0, COST)

    # An odds ratio is for the step in `per`, else for a round step if `round_steps`, else for 1.
    per: tuple[tuple[str, float], ...] = setting((), Many(Group((COLUMN, STEP)), 1001))
    round_steps: bool = setting(True, FLAG)
    # None is profile with Firth's correction, and Wald without.
    intervals: str | None = setting(None, OneOf.ids("wald", "profile"), reset_by=("firth",))

    results_tab: str = tabs(
        "coefficients", "tests", "checks", "effect", "compare", "quality", "downloads"
    )
    effect: int = setting(0, POSITION, reset_by=("inputs",))  # among the features
    effect_by: str | None = setting(None, COLUMN)  # the partner that splits it; None is the first

    # The model kept for comparison, if `kept_features` is set. Each is as the setting it names.
    kept_features: tuple[str, ...] | None = setting(None, COLUMNS)
    kept_categorical: tuple[str, ...] = setting((), COLUMNS)
    kept_missing: str = one_of("drop", "fill")
    kept_interactions: tuple[tuple[str, str], ...] = setting((), Many(Group((COLUMN, COLUMN)), 100))
    kept_logs: tuple[str, ...] = setting((), COLUMNS)
    kept_curves: tuple[str, ...] = setting((), COLUMNS)
    kept_degree: int = setting(1, DEGREE)
    kept_lam: float = setting(0.0, LAMBDA)
    kept_penalty: str = one_of("l2", "l1")
    kept_standardise: bool = setting(True, FLAG)
    kept_firth: bool = setting(False, FLAG)

    # The case typed on Predict, where it differs from the typical one.
    predict_tab: str = tabs("case", "file", "model")
    case_numbers: tuple[tuple[str, float], ...] = setting((), Many(Group((COLUMN, REAL)), 1001))
    case_levels: tuple[tuple[str, str], ...] = setting((), LABELS)
