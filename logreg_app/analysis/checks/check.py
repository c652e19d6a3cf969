"""What every check returns."""

from dataclasses import dataclass
from enum import StrEnum

import pandas as pd

from logreg_app.analysis.cures import Cure
from logreg_app.text import Message

# For each of the two checks that are tests, so that a correct model is seldom faulted.
FALSE_ALARMS = 0.02
LARGE_GAP = 0.05  # in probability. With many cases a test finds misfits too small to matter.
TITLES = {
    "giveaway": Message("A feature that gives the outcome away"),
    "overlap": Message("Overlapping features"),
    "bend": Message("Bent relations"),
    "influence": Message("Rows that move the result"),
    "calibration": Message("Calibration"),
    "events": Message("Enough events"),
}


class Verdict(StrEnum):
    clear = "clear"
    found = "found"
    skipped = "skipped"


@dataclass(frozen=True, eq=False)
class Check:
    name: str
    verdict: Verdict
    sentence: Message
    picture: pd.DataFrame | None = None
    limit: float | None = None  # a line to draw in the picture
    undermines: bool = False  # whether the table of odds ratios is in doubt
    cure: Cure | None = None
    feature: str | None = None  # that the picture is of

    @property
    def title(self) -> Message:
        return TITLES[self.name]
