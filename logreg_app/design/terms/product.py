"""A term that multiplies others: an interaction, or a power."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod
from typing import Any, ClassVar

import numpy as np

from logreg.checks import Array
from logreg_app.design.terms.main import Built, Key, MainTerm


@dataclass(frozen=True)
class ProductTerm:
    """The product of all its factors but the last must come earlier."""

    factors: tuple[MainTerm, ...]
    kind: ClassVar[str] = "product"
    is_input: ClassVar[bool] = False

    @property
    def key(self) -> Key:
        return tuple(factor.feature.name for factor in self.factors)

    @property
    def has_odds_ratios(self) -> bool:
        return all(factor.has_odds_ratios for factor in self.factors)

    @property
    def names(self) -> tuple[str, ...]:
        return self._joined("*", "{}^{}", lambda factor: factor.names)

    @property
    def in_equation(self) -> tuple[str, ...]:
        return self._joined("*", "{}^{}", lambda factor: factor.in_equation)

    @property
    def width(self) -> int:
        return prod(factor.width for factor in self.factors)

    def write(self, built: Built, out: Array) -> None:
        pairs = product(built[self.key[:-1]].T, built[self.key[-1:]].T)
        for (left, right), column in zip(pairs, out.T, strict=True):
            np.multiply(left, right, out=column)

    def step(self, per: Mapping[str, float]) -> float:
        return prod(factor.step(per) for factor in self.factors)

    def saved(self) -> dict[str, Any]:
        return {"kind": self.kind, "of": self.key}

    def python(self, quote: Callable[[str], str]) -> list[str]:
        return list(self._joined(" * ", "{} ** {}", lambda factor: factor.python(quote)))

    def r(self, names: Mapping[str, str]) -> str:
        return self._joined(":", "I({}^{})", lambda factor: [factor.r(names)])[0]

    def _joined(self, times: str, power: str, words: Callable[[MainTerm], Any]) -> tuple[str, ...]:
        each = (
            [word if count == 1 else power.format(word, count) for word in words(factor)]
            for factor, count in Counter(self.factors).items()
        )
        return tuple(map(times.join, product(*each)))


Term = MainTerm | ProductTerm
