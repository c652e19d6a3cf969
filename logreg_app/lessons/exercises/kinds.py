"""The three kinds of exercise: an experiment to predict, a challenge and a calculation."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from numpy.random import Generator

from logreg.checks import Array
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.training import Training
from logreg_app.settings.schema import DEFAULTS, Settings

Setup = Mapping[str, Any]  # changes to the default settings, so that what is claimed always holds

# Changing one of these would make any challenge another problem.
PROBLEM = (
    *("data", "size", "noise", "balance", "seed", "edits"),
    *("degree", "lam", "penalty", "standardise", "threshold", "theta_from"),
)


def is_as_set_up(
    settings: Settings, setup: Setup, also: tuple[str, ...] = (), free: tuple[str, ...] = ()
) -> bool:
    return all(
        getattr(settings, name) == setup.get(name, getattr(DEFAULTS, name))
        for name in (*PROBLEM, *setup, *also)
        if name not in free and not name.endswith("_tab")
    )


class Live(Protocol):
    """The state of the page."""

    settings: Settings
    training: Training
    projection: Projection
    theta: Array


class Reading(NamedTuple):
    """How a challenge stands. `values` fill the slots of its passage."""

    met: bool
    values: Mapping[str, str]


@dataclass(frozen=True)
class Challenge:
    setup: Setup
    free: tuple[str, ...]  # the settings that the student is to change
    check: Callable[[Live], Reading]

    def is_intact(self, settings: Settings) -> bool:
        """Whether this is still the problem that was set."""
        return is_as_set_up(settings, self.setup, free=self.free)


@dataclass(frozen=True)
class Sum:
    """A calculation. `slips` are the answers that common mistakes lead to, by their names."""

    values: Mapping[str, str]
    answer: float
    tolerance: float
    slips: Mapping[str, float] = field(default_factory=dict)

    def is_right(self, given: float) -> bool:
        return abs(given - self.answer) <= self.tolerance

    def slip(self, given: float) -> str | None:
        near = (name for name, wrong in self.slips.items() if abs(given - wrong) <= self.tolerance)
        return next(near, None)


@dataclass(frozen=True)
class Exercises:
    experiments: Mapping[str, Setup]
    challenges: Mapping[str, Challenge]
    calculation: Callable[[Generator], Sum]
