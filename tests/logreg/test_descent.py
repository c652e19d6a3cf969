import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logreg
from logreg.convergence import descend, gradient_descent
from logreg.descent import batch
from logreg.loss import Objective
from logreg.optimisers import OPTIMISERS
from logreg.scaling import Scaling
from logreg_app.datasets import synthetic
from logreg_app.lessons.descent.cost_surface import plane
from logreg_app.lessons.descent.diagnosis import safe_alpha
from logreg_app.lessons.descent.gradient_check import central_differences
from logreg_app.lessons.descent.squared_error import TWO_MINIMA_X, TWO_MINIMA_Y, SquaredError
from tests.reference import CASES


def standardised(X):
    return Scaling.learn(X).apply(X)


@pytest.fixture
def exams(reference):
    rows = np.loadtxt(reference / "ex2data1.txt", delimiter=",")
    return rows[:, :2], rows[:, 2]


@pytest.mark.parametrize("run", range(4))
def test_the_exercise_descents(exams, run):
    X, y = exams
    want = CASES["ex2data1"]["exercise"]["gradient_descent_from_zero"][run]
    scaling = Scaling.identity(2) if want["features"] == "unscaled" else Scaling.learn(X)
    trace = gradient_descent(scaling.apply(X), y, want["alpha"], want["steps"])
    original = scaling.to_original(trace.thetas[-1])
    assert trace.thetas.shape == (want["steps"] + 1, 3)
    assert trace.thetas[-1] == pytest.approx(want["theta"], rel=1e-9)
    assert original == pytest.approx(want["theta_original_units"], rel=1e-9)
    assert trace.costs[-1] == pytest.approx(want["cost"], rel=1e-12)
    gap = trace.costs[-1] - logreg.fit(X, y).cost
    assert gap == pytest.approx(want["above_minimum"], abs=1e-12)
    assert np.mean(logreg.predict(original, X) == y) == want["accuracy"]
    assert np.sum(np.diff(trace.costs) > 1e-12) == want["steps_where_cost_rose"]
    assert trace.status == ("converged" if want["above_minimum"] < 1e-4 else "unfinished")


def test_raw_exam_marks_diverge_at_a_hundredth(exams):
    assert gradient_descent(*exams, alpha=0.01).status == "diverged"


def test_a_step_is_the_books_update():
    X, y = np.array([[1.0], [2.0], [-1.0]]), np.array([1, 0, 0])
    h = 1 / (1 + np.exp(-(0.5 - X[:, 0])))
    slope = [np.mean(h - y), np.mean((h - y) * X[:, 0]) + 3 / 3 * -1]
    trace = gradient_descent(X, y, alpha=0.3, steps=1, lam=3, start=[0.5, -1])
    assert trace.thetas[0].tolist() == [0.5, -1]
    assert trace.thetas[1] == pytest.approx([0.5, -1] - 0.3 * np.array(slope))


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@pytest.mark.parametrize("shape", synthetic.SHAPES)
@pytest.mark.parametrize(
    ("degree", "lam", "penalty"), [(1, 0, "l2"), (3, 2, "l2"), (1, 3, "l1"), (2, 3, "l1")]
)
def test_every_optimiser_reaches_the_minimum(optimiser, shape, degree, lam, penalty):
    X, y = synthetic.make(shape, noise=0.7)
    X = standardised(logreg.polynomial_features(standardised(X), degree))
    alpha = min(safe_alpha(Objective(X, y, lam, penalty)) / 2, 0.3 if optimiser == "adam" else 1)
    trace = gradient_descent(X, y, alpha, 1200, lam, penalty=penalty, optimiser=optimiser)
    gap = trace.costs[-1] - logreg.fit(X, y, lam, penalty=penalty).cost
    assert -1e-12 < gap < (5e-3 if optimiser == "sgd" else 1e-6)


@given(
    shape=st.sampled_from(list(synthetic.SHAPES)),
    seed=st.integers(0, 99),
    lam=st.sampled_from([0, 0.1, 50]),
    start=st.floats(-5, 5),
)
def test_below_the_safe_alpha_every_step_goes_down(shape, seed, lam, start):
    X, y = synthetic.make(shape, 40, seed=seed)
    alpha = 0.99 * safe_alpha(Objective(X, y, lam))
    trace = gradient_descent(X, y, alpha, 30, lam, np.full(X.shape[1] + 1, start))
    assert np.diff(trace.costs).max() < 1e-12


def test_the_safe_alpha_is_tight_where_the_minimum_is_at_zero():
    X, y = np.array([[-1.0], [-1], [1], [1]]), np.array([0.0, 1, 0, 1])
    assert safe_alpha(Objective(X, y)) == pytest.approx(8)  # the curvature is 1/4
    assert gradient_descent(X, y, 7.5, 200, start=[0, 0.1]).status == "converged"
    assert gradient_descent(X, y, 8.5, 200, start=[0, 0.1]).status == "diverged"


@pytest.mark.parametrize("optimiser", OPTIMISERS)
@given(power=st.integers(-3, 300), lam=st.sampled_from([0, 1, 1e6]), unit=st.integers(-20, 100))
def test_no_descent_ends_in_nan(optimiser, power, lam, unit):
    X, y = synthetic.make("clouds", 30, noise=1)
    trace = gradient_descent(X * 10.0**unit, y, 10.0**power, 20, lam, optimiser=optimiser)
    assert np.isfinite(trace.thetas).all()
    assert np.isfinite(trace.costs).all()


@pytest.mark.parametrize(
    ("optimiser", "alpha"),
    [*((name, 2) for name in OPTIMISERS), ("batch", 20), ("batch", 50), ("sgd", 20), ("adam", 50)],
)
def test_converged_means_that_it_stays(optimiser, alpha):
    X, y = synthetic.make("clouds")
    X, least = standardised(X), logreg.fit(X, y).cost
    gaps = gradient_descent(X, y, alpha, 900, optimiser=optimiser).costs - least
    # The runs most likely to deceive end on a step at which J happens to be low.
    low = np.flatnonzero(gaps[:600] < 1e-4)
    assert len(low)
    for steps in low[:: len(low) // 15 + 1]:
        status = gradient_descent(X, y, alpha, steps, optimiser=optimiser).status
        assert (status == "converged") == (gaps[steps : steps + 301].max() < 1e-4)


def test_a_start_beside_the_minimum_has_not_converged_if_it_slowly_spirals_out():
    X, y = np.array([[-1.0], [-1], [1], [1]]), np.array([0.0, 1, 0, 1])
    assert gradient_descent(X, y, 8.05, 10, start=[0, 1e-9]).status != "converged"
    assert gradient_descent(X, y, 8.05, 3000, start=[0, 1e-9]).costs[-1] > np.log(2) + 1e-4
    assert gradient_descent(X, y, 8.05, 10).status == "converged"  # exactly on it, nothing moves


@pytest.mark.parametrize("optimiser", OPTIMISERS)
def test_counted_rows_descend_as_their_cases_do(optimiser):
    X, y = synthetic.make("clouds", 30)
    counts = np.random.default_rng(0).integers(0, 6, 30)
    counted = Objective(X, y, 2, "l2", counts.astype(float))
    cases = Objective(np.repeat(X, counts, axis=0), np.repeat(y, counts), 2)
    best = logreg.fit(cases.X, cases.y, 2)
    got, want = (descend(J, best, np.zeros(3), 1, 40, optimiser) for J in (counted, cases))
    assert got.thetas == pytest.approx(want.thetas, abs=1e-7)
    assert got.passes == pytest.approx(want.passes)


def test_sgd_on_billions_of_cases_nears_the_minimum():
    X, y = synthetic.make("clouds", 30, noise=1)
    counts = np.random.default_rng(0).integers(1, 10**9, 30).astype(float)
    best = logreg.fit(X, y, weights=counts)
    trace = descend(Objective(X, y, weights=counts), best, np.zeros(3), 0.05, 2000, "sgd")
    assert trace.costs[-1] - best.cost < 0.01


def test_a_runaway_stops_and_says_so():
    trace = gradient_descent(*synthetic.make("clouds"), alpha=100, steps=5000, lam=1000)
    assert trace.status == "diverged"
    assert len(trace.costs) < 100


def test_separable_classes_have_no_minimum_to_converge_to():
    trace = gradient_descent([[-2], [-1], [1], [2]], [0, 0, 1, 1], alpha=50, steps=3000)
    assert trace.costs[-1] < 1e-4
    assert trace.status == "no_minimum"


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"alpha": 0}, "alpha"),
        ({"alpha": np.nan}, "alpha"),
        ({"steps": -1}, "steps"),
        ({"steps": 2.5}, "steps"),
        ({"start": [0]}, "shape"),
        ({"optimiser": "luck"}, "optimiser"),
    ],
)
def test_bad_arguments_are_named(wrong, cause):
    with pytest.raises(ValueError, match=cause):
        gradient_descent([[0], [1], [2]], [0, 1, 0], **wrong)


@pytest.mark.parametrize(
    ("start", "end", "cost"),
    [((0, 0), (0.145003, -0.047460), 0.121269), ((0, 1), (0.462015, 0.905793), 0.115648)],
)
def test_squared_error_has_two_minima(start, end, cost):
    J = SquaredError(TWO_MINIMA_X, TWO_MINIMA_Y)
    steps = batch(J, np.array(start, dtype=float), 0.5)
    theta = [next(steps)[0] for _ in range(2000)][-1]
    assert theta == pytest.approx(end, abs=1e-6)
    assert J.cost(theta) == pytest.approx(cost, abs=1e-6)


def test_central_differences_of_a_known_function():
    slopes = central_differences(lambda t: t[0] ** 3 + 5 * t[1], np.array([2.0, 7]), 1e-5, [0, 1])
    assert slopes == pytest.approx([12, 5])


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_plane_of_costs_is_the_cost_at_each_point(penalty):
    X, y = synthetic.make("moons", 1000)
    points = plane(np.array([1.0, 2, 3]), (2, 0), np.arange(9.0), np.arange(5.0))
    assert points[10].tolist() == [1, 2, 1]
    one_by_one = [logreg.cost(theta, X, y, 2, penalty) for theta in points]
    assert Objective(X, y, 2, penalty).costs(points) == pytest.approx(one_by_one)
