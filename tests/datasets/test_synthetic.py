import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import logreg
from logreg_app.datasets.synthetic import SHAPES, make


@given(
    shape=st.sampled_from(list(SHAPES)),
    size=st.integers(2, 300),
    noise=st.floats(0, 1),
    balance=st.floats(0.01, 0.99),
    seed=st.integers(0, 9999),
)
def test_size_balance_and_seed(shape, size, noise, balance, seed):
    X, y = make(shape, size, noise, balance, seed)
    assert X.shape == (size, 1 if shape == "study" else 2)
    assert 0 < y.sum() < size
    assert abs(y.sum() - size * balance) <= 1
    assert np.array_equal(X, make(shape, size, noise, balance, seed)[0])
    assert not np.array_equal(X, make(shape, size, noise, balance, seed + 1)[0])


@pytest.mark.parametrize(
    ("shape", "degree"),
    [("study", 1), ("clouds", 1), ("exams", 1), ("rings", 2), ("xor", 2), ("moons", 3)],
)
def test_noise_takes_a_shape_from_separable_to_overlapping(shape, degree):
    def status(noise):
        X, y = make(shape, noise=noise)
        return logreg.fit(logreg.polynomial_features(X, degree), y).status

    assert (status(0), status(0.5)) == ("separated", "converged")


def test_bad_arguments_are_named():
    with pytest.raises(ValueError, match="shape"):
        make("spirals")
    with pytest.raises(ValueError, match="balance"):
        make("xor", balance=1)
