"""Whether J has a minimum, against a linear programme."""

from collections import Counter

import numpy as np
import pytest

import logreg
from tests.logreg.oracles import (
    awkward_counts,
    awkward_problem,
    repeated,
    separable_rows,
    with_ones,
)


@pytest.mark.parametrize("batch", range(4))
def test_the_status_agrees_with_a_linear_programme(batch):
    pytest.importorskip("scipy")
    seen = Counter()
    for seed in range(400 * batch, 400 * (batch + 1)):
        X, y = awkward_problem(seed)
        rows, fit = separable_rows(X, y), logreg.fit(X, y)
        expected = "separated" if rows.all() else "quasi_separated" if rows.any() else "converged"
        assert fit.status == expected, seed
        assert fit.separated_rows is None or (fit.separated_rows == rows).all(), seed
        seen[expected] += 1
    assert len(seen) == 3
    assert min(seen.values()) > 40


@pytest.mark.parametrize("seed", [268, 1920, 3536, 9220, 18224, 26196, 31100, 31680, 51948])
def test_separation_is_found_where_rounding_swamps_newtons_step(seed):
    pytest.importorskip("scipy")
    X, y = awkward_problem(seed)
    counts = awkward_counts(seed, len(y))
    long = *repeated(counts, X, y), None
    for rows, labels, weights in (X, y, np.ones(len(y))), (X, y, counts), long:
        present = slice(None) if weights is None else weights > 0
        expected = separable_rows(rows[present], labels[present])
        fit = logreg.fit(rows, labels, weights=weights)
        assert fit.status != "not_converged"
        found = np.zeros(len(labels), bool) if fit.status == "converged" else fit.separated_rows
        assert (found[present] == expected).all()


def test_the_evidence_holds_on_the_rows_in_any_units():
    for seed in range(300):
        X, y = awkward_problem(seed)
        fit = logreg.fit(X, y)
        assert logreg.fit(X * 2.0**-30 + 1, y).status == fit.status, seed
        if fit.status == "converged":
            assert logreg.gradient(fit.theta, X, y) == pytest.approx(0 * fit.theta, abs=1e-8), seed
            continue
        gains = with_ones(X) @ fit.direction * (2 * y - 1)
        assert (gains[fit.separated_rows] > 1e-6).all(), seed
        assert np.abs(gains[~fit.separated_rows]).max(initial=0) < 1e-6, seed


def test_only_the_terms_of_the_direction_are_unbounded():
    X = np.array([[1, 0], [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [2, 1], [5, 1]])
    fit = logreg.fit(X, [0, 0, 1, 0, 1, 1, 1, 1])
    assert (fit.status, fit.unbounded) == ("quasi_separated", (2,))
    assert fit.theta[1] == pytest.approx(1.214028, abs=1e-6)


def test_a_penalty_always_brings_a_minimum():
    X, y = [[1], [2], [3], [4]], [0, 0, 1, 1]
    assert logreg.fit(X, y).status == "separated"
    for penalty in "l1", "l2":
        assert logreg.fit(X, y, 1e-6, penalty=penalty).status == "converged"
