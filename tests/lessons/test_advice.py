import pytest

from logreg_app.datasets.examples import EXAMPLES
from logreg_app.datasets.synthetic import SHAPES
from logreg_app.lessons.advice import cure
from logreg_app.reader.read import read_table
from logreg_app.settings.schema import Settings
from tests.lessons.context import Stage


def cured(stage):
    return stage.then(**cure(stage.diagnose(), stage.training, stage.settings))


@pytest.mark.parametrize("data", [*SHAPES, *EXAMPLES])
def test_the_defaults_converge_on_every_built_in_set(data):
    stage = Stage(Settings(data=data))
    assert stage.diagnose() == "converged"
    assert cured(stage).settings == stage.settings


@pytest.mark.parametrize(
    ("diagnosis", "settings"),
    [
        ("too_slow", Settings(alpha=0.001)),
        ("too_slow", Settings(steps=2)),
        ("too_slow", Settings(data="moons", degree=3)),
        ("too_slow", Settings(start=((1, 300.0),), steps=10)),
        ("alpha_too_large", Settings(alpha=100.0)),
        ("alpha_too_large", Settings(alpha=100.0, steps=1)),
        ("alpha_too_large", Settings(lam=1000.0)),
        ("alpha_too_large", Settings(data="rings", degree=4, lam=2.0, penalty="l1", alpha=100.0)),
        ("unequal_scales", Settings(data="exams", standardise=False)),
        ("unequal_scales", Settings(data="penguins", standardise=False, alpha=1e-7)),
        ("unequal_scales", Settings(data="study", standardise=False, alpha=0.05)),
        ("no_minimum", Settings(noise=0.0)),
        ("no_minimum", Settings(data="xor", noise=0.0, degree=2)),
    ],
)
def test_each_fault_is_named_and_its_cure_works(diagnosis, settings):
    stage = Stage(settings)
    assert stage.diagnose() == diagnosis
    assert cured(stage).diagnose() == "converged"


@pytest.mark.parametrize("data", ["moons", "exams"])
def test_following_the_cures_ends_in_convergence_however_bad_the_start(data):
    stage = Stage(Settings(data=data, degree=6, standardise=False, alpha=100.0))
    for _ in range(5):
        stage = cured(stage)
    assert stage.diagnose() == "converged"


@pytest.mark.parametrize("alpha", [0.001, 0.01])
def test_raw_ex2data1_leads_to_standardising(reference, alpha):
    table = read_table(reference / "ex2data1.txt")
    assert Stage(Settings(data="upload"), table).diagnose() == "converged"
    stage = Stage(Settings(data="upload", standardise=False, alpha=alpha), table)
    assert stage.diagnose() == "unequal_scales"
    assert cured(stage).settings.standardise
    assert cured(stage).descend().costs[-1] == pytest.approx(0.203498, abs=1e-4)
