"""Three or more classes: one model for each class against the rest, and one softmax model."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from logreg import Fit, fit, fit_softmax
from logreg.checks import Array
from logreg.model import log_odds, sigmoid
from logreg.softmax import softmax
from logreg_app.datasets.examples import EXAMPLES
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import Design, prepare
from logreg_app.errors import DataError
from logreg_app.lessons.projection import Projection
from logreg_app.reader.table import Table

MOST_CLASSES = 10  # more colours cannot be told apart
ROWS_A_CLASS = 50
CENTRES = {
    "triangle": [(-1.3, -0.75), (1.3, -0.75), (0.0, 1.5)],
    "row": [(-2.2, -0.7), (0.0, 0.0), (2.2, 0.7)],
}


def example(name: str, noise: float) -> Design:
    """Three clouds around CENTRES, or the species of the penguins."""
    if name == "penguins":
        bill = ("bill_length_mm", "bill_depth_mm")
        return prepare(EXAMPLES[name].table(), Choices("species", ("Adelie",), bill))
    centres = np.repeat(CENTRES[name], ROWS_A_CLASS, axis=0)
    x1, x2 = np.random.default_rng(0).normal(centres, 0.15 + 1.3 * noise).round(2).T
    y = np.repeat([1.0, 2, 3], ROWS_A_CLASS)
    table = Table.from_arrays({"x1": x1, "x2": x2, "y": y})
    return prepare(table, Choices("y", ("1",), ("x1", "x2")))


def class_count(design: Design) -> int:
    return len(design.positive) + len(design.negative)


class Probabilities(NamedTuple):
    """Each has one entry for each class."""

    one_vs_all: Array
    softmax: Array


@dataclass(frozen=True, eq=False)
class Classifiers:
    """Both methods on a design's rows and terms, with every label of its target as a class."""

    design: Design
    labels: tuple[str, ...]
    y: NDArray[np.intp]
    one_vs_all: tuple[Fit, ...]
    softmax: Fit

    @classmethod
    def fitted(cls, design: Design, lam: float) -> "Classifiers":
        """λ is the strength of an L2 penalty on standardised terms."""
        if class_count(design) > MOST_CLASSES:
            raise DataError(
                "{column} has {count} classes, and this page can draw at most {most}.",
                column=design.target,
                count=class_count(design),
                most=MOST_CLASSES,
            )
        target, X, weights = design.table.columns[design.target], design.X, design.weights
        codes, y = np.unique(target.codes[design.rows], return_inverse=True)
        each = (fit(X, y == k, lam, standardise=True, weights=weights) for k in range(len(codes)))
        together = fit_softmax(X, y, lam, standardise=True, weights=weights)
        return cls(design, tuple(target.labels[code] for code in codes), y, tuple(each), together)

    @property
    def thetas(self) -> tuple[Array, Array]:
        """Of one-vs-all and of softmax, with a row for each class."""
        return np.array([each.theta for each in self.one_vs_all]), self.softmax.theta

    def accuracy(self, thetas: Array) -> float:
        """Either method predicts the class with the largest z."""
        is_right = log_odds(thetas.T, self.design.X).argmax(axis=1) == self.y
        return float(np.average(is_right, weights=self.design.weights))

    def at(self, terms: Array) -> Probabilities:
        """With a row for each row of `terms`."""
        separate, together = (log_odds(thetas.T, terms) for thetas in self.thetas)
        return Probabilities(sigmoid(separate), softmax(together))

    def listed(self, terms: Array) -> Probabilities:
        """For one place, to three decimals. Softmax's largest takes up the others' rounding."""
        separate, together = np.round(self.at(terms), 3)[:, 0]
        together[together.argmax()] += 1 - together.sum()
        return Probabilities(separate, together.round(3))


def spot_on(projection: Projection, wanted: tuple[float, float] | None) -> Array:
    """The place that the table describes: on the chart, and at first on a row."""
    if wanted is None:
        return projection.points[0]
    return np.clip(wanted[: len(projection.spans)], *np.transpose(projection.spans))
