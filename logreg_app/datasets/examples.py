"""Real data sets that come with the app. examples/README.md has the full credits."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from logreg_app.reader.read import read_table
from logreg_app.reader.table import CLEAN_FORMAT, Table
from logreg_app.text import Message


@cache
def _read(file: str) -> Table:
    return read_table(Path(__file__).parents[1] / "examples" / file, CLEAN_FORMAT)


@dataclass(frozen=True)
class Example:
    file: str
    title: Message
    credit: Message
    target: str
    positive: tuple[str, ...]
    features: tuple[str, ...]

    def table(self) -> Table:
        return _read(self.file)


EXAMPLES = {
    "penguins": Example(
        "penguins.csv",
        Message("Palmer penguins"),
        Message(
            "Penguins measured by Kristen Gorman at Palmer Station, Antarctica LTER, and "
            "published by Horst, Hill and Gorman (2020). Licence: CC0."
        ),
        target="sex",
        positive=("male",),
        features=("bill_depth_mm", "body_mass_g"),
    ),
    "election": Example(
        "election.csv",
        Message("US election of 1996"),
        Message("944 voters from the 1996 American National Election Study. Public domain."),
        target="vote",
        positive=("Dole",),
        features=("age", "own_left_right", "income_band"),
    ),
    "cancer": Example(
        "cancer.csv",
        Message("Wisconsin breast cancer"),
        Message(
            "Cell nuclei measured by Wolberg, Mangasarian, Street and Street (1993), from the UCI "
            "Machine Learning Repository. Licence: CC BY 4.0."
        ),
        target="diagnosis",
        positive=("malignant",),
        features=("mean_radius", "mean_texture"),
    ),
}
