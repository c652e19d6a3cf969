"""The experiments that end each lesson. Their words are the passages `try_<name>` of its text."""

from typing import Any

EXPERIMENTS: dict[str, dict[str, dict[str, Any]]] = {
    "gradient": {
        "overshoot": {"alpha": 100.0},
        "scales": {"data": "exams", "standardise": False, "alpha": 0.0005},
        "separable": {"noise": 0.0},
    },
    "regularization": {
        "overfit": {
            "data": "moons",
            "size": 50,
            "seed": 2,
            "noise": 0.7,
            "degree": 8,
            "lam": 0.001,
        },
        "underfit": {"data": "rings", "degree": 2, "lam": 1000.0},
        "zeros": {
            "data": "xor",
            "degree": 3,
            "lam": 5.0,
            "penalty": "l1",
            "regularization_tab": "paths",
        },
    },
    "summary": {
        "flat": {"theta_from": "best", "summary_tab": "check"},
        "rounding": {"nudge": -13, "summary_tab": "check"},
    },
}
