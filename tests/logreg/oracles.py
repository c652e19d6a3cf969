"""Answers found without the solver: the book's formulas, and linear programming."""

import numpy as np


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def probabilities(z):
    return np.exp(-np.logaddexp(0, -z))


def draw_labels(rng, z):
    return (rng.random(len(z)) < probabilities(z)).astype(float)


def textbook_newton(X, y, lam=0.0):
    """θ and its covariance by plain Newton steps, for data that has a minimum."""
    A = with_ones(X)
    ridge = lam * np.diag(np.arange(A.shape[1]) > 0)
    theta = np.zeros(A.shape[1])
    for _ in range(100):
        h = probabilities(A @ theta)
        hessian = A.T * (h * (1 - h)) @ A + ridge
        step = np.linalg.solve(hessian, A.T @ (h - y) + ridge @ theta)
        theta -= step
        if np.abs(A @ step).max() < 1e-9:
            return theta, np.linalg.inv(hessian)
    raise AssertionError("the oracle did not converge")


def separable_rows(X, y):
    """The rows whose margin some direction raises while it lowers none."""
    from scipy import sparse
    from scipy.optimize import linprog

    signed = with_ones(X) * (2 * y - 1)[:, None]
    m, n = signed.shape
    # Maximise the sum of t, where 0 ≤ t ≤ 1 and t ≤ the row's gain.
    answer = linprog(
        np.r_[np.zeros(n), -np.ones(m)],
        A_ub=sparse.hstack([-signed, sparse.eye(m)]),
        b_ub=np.zeros(m),
        bounds=[(None, None)] * n + [(0, 1)] * m,
    )
    assert answer.success
    return answer.x[n:] > 0.5


def awkward_problem(seed, most_rows=40, most_terms=5):
    """Small whole-number data, so that ties are exact: grids, rare dummies, narrow overlaps."""
    rng = np.random.default_rng(seed)
    m, n = rng.integers(4, most_rows), rng.integers(1, most_terms + 1)
    makers = [
        lambda: rng.integers(-2, 3, m),
        lambda: rng.random(m) < rng.choice([2 / m, 0.15, 0.5, 0.9]),
        lambda: np.round(100 * rng.normal(size=m)) / 64,
    ]
    kinds = rng.dirichlet(np.ones(3))
    X = np.column_stack([makers[rng.choice(3, p=kinds)]() for _ in range(n)]).astype(float)
    z = X @ rng.integers(-2, 3, n) + rng.integers(-1, 2)
    y = draw_labels(rng, z * rng.choice([0.3, 1, 3, 1000]))
    if seed % 4 == 0:  # one row of the other class, next to the row nearest the boundary
        nearest = np.abs(z).argmin()
        nudge = rng.integers(-1, 2, n) / rng.choice([16, 1024])
        X, y = np.vstack([X, X[nearest] + nudge]), np.r_[y, 1 - y[nearest]]
    if y.min() == y.max():
        y[0] = 1 - y[0]
    return X, y


def awkward_counts(seed, rows):
    """Very unequal, with zeros, but never all zero."""
    counts = np.random.default_rng(seed).choice([0, 1, 2, 7, 40], rows)
    counts[0] += 1
    return counts


def repeated(weights, *arrays):
    return [np.repeat(array, weights, axis=0) for array in arrays]
