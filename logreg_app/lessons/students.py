"""The models of the twenty students: a straight line, and the S-curve that the visitor shapes."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array
from logreg.loss import row_cost
from logreg.model import classify, sigmoid
from logreg_app.datasets.students import HOURS, PASSED
from logreg_app.settings.schema import Settings

# The intercept and the slope of least squares, as they are printed.
LINE = np.polyfit(HOURS, PASSED, 1)[::-1].round(3)


class Curve(NamedTuple):
    intercept: float
    slope: float

    @classmethod
    def of(cls, settings: Settings) -> "Curve":
        return cls(settings.intercept, settings.slope)

    def z(self, hours: ArrayLike) -> Array:
        # Rounded, so that a student on the boundary has z = 0, as on paper.
        return np.round(self.intercept + self.slope * np.asarray(hours), 12)

    def h(self, hours: ArrayLike) -> Array:
        return sigmoid(self.z(hours))

    def risk_ratio(self, hours: ArrayLike) -> Array:
        """What one more hour multiplies the probability by."""
        return self.h(np.add(hours, 1)) / self.h(hours)

    @property
    def odds_ratio(self) -> float:
        return float(np.exp(self.slope))

    @property
    def boundary(self) -> float | None:
        """The hours at which h is one half. A flat curve has no such place."""
        return -self.intercept / self.slope if self.slope else None

    @property
    def rightly_predicted(self) -> int:
        return int((classify(self.h(HOURS), 0.5) == PASSED).sum())

    @property
    def costs(self) -> Array:
        return row_cost(self.z(HOURS), PASSED)

    @property
    def chances_of_truth(self) -> Array:
        """The probability that each student's real result was given."""
        return np.exp(-self.costs)
