"""Files that are now read in another way keep, under a version 1 link, the fit of bf29380."""

import pytest

from logreg_app.analysis.result import fit_design
from logreg_app.design.prepare import prepare
from logreg_app.reader.read import read_table
from logreg_app.settings.schema import Settings
from logreg_app.settings.selection import choices_for
from logreg_app.settings.version_1.first_reading import with_first_guesses
from tests.design.cases import AWKWARD_DIR
from tests.tables import as_csv, clinic

LAST_WEIGHT = {
    "code_999": 0.00209365,
    "codes_equal_as_numbers": 0.8873032,
    "count_column": 0.01561681,
    "genotypes": 0.05005022,
    "none_means_zero": 0.49545788,
    "sodium": -1.09861229,
    "target_minus_one": 0.04535474,
    "true_beside_one": 0.65677954,
    "two_currencies": 0.00002147,
}


def first_theta(source):
    table = read_table(source)
    choices = choices_for(table, with_first_guesses(Settings(data="upload"), table))
    return fit_design(prepare(table, choices), choices).fit.theta


@pytest.mark.parametrize("file", LAST_WEIGHT)
def test_nothing_is_asked_or_mended(file):
    assert first_theta(AWKWARD_DIR / f"{file}.csv")[-1] == pytest.approx(
        LAST_WEIGHT[file], abs=1e-7
    )


def test_the_last_class_is_positive_a_postcode_is_a_number_and_na_is_a_country():
    columns = clinic()
    columns["ward"] = [{"East": "DE", "North": "FR", "West": "NA"}[w] for w in columns["ward"]]
    columns["ill"] = ["Stayed" if ill == "yes" else "Left" for ill in columns["ill"]]
    columns["zip"] = [10001 + row * 37 % 500 for row in range(300)]
    theta = [-17.00802498, 0.04660492, -0.90896034, 0.21827639, 1.15306946, 0.00142843]
    assert first_theta(as_csv(columns)) == pytest.approx(theta, abs=1e-6)
