"""Changes of the choices that mend a model."""

from typing import Any, NamedTuple

from logreg_app.design.choices import Choices
from logreg_app.text import Message


class Cure(NamedTuple):
    label: Message
    changes: dict[str, Any]  # fields of Choices


FIRTH = Cure(Message("Use Firth's correction"), {"firth": True, "lam": 0.0})
PENALTY = Cure(Message("Add a penalty, λ = 1"), {"lam": 1.0, "penalty": "l2", "firth": False})


def leave_out(choices: Choices, *names: str) -> Cure | None:
    """None if no feature would be left."""
    changes = {
        "features": tuple(name for name in choices.features or () if name not in names),
        "interactions": tuple(pair for pair in choices.interactions if not {*pair} & {*names}),
        "logs": tuple(name for name in choices.logs if name not in names),
        "curves": tuple(name for name in choices.curves if name not in names),
        "per": tuple(step for step in choices.per if step[0] not in names),
    }
    label = Message("Leave out {columns}", columns=names)
    return Cure(label, changes) if changes["features"] else None


def use_reference(choices: Choices, name: str, level: str) -> Cure:
    references = dict(choices.references) | {name: level}
    label = Message("Compare {column} with {level} instead", column=name, level=level)
    return Cure(label, {"references": tuple(references.items())})


def as_categories(choices: Choices, name: str) -> Cure:
    changes = {
        "categorical": (*choices.categorical, name),
        "logs": tuple(other for other in choices.logs if other != name),
        "per": tuple(step for step in choices.per if step[0] != name),
    }
    return Cure(Message("Treat {column} as categories", column=name), changes)


def use_curve(choices: Choices, name: str) -> Cure:
    changes = {
        "curves": (*choices.curves, name),
        "logs": tuple(other for other in choices.logs if other != name),
    }
    return Cure(Message("Use a curve for {column}", column=name), changes)
