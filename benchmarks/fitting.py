"""Time `logreg.fit` beside scikit-learn, glum and statsmodels: python -m benchmarks.fitting

Every library gets the same arrays in the same process, with its default number of threads.
`logreg.fit` runs with its defaults, so its time includes the input checks, the search for
redundant terms and the proof that a minimum exists. A peer counts if it ends within 1e-8 of the
least J that anyone found, and it gets the loosest power of ten as its tolerance that does so.
A peer is given up once it has used more than the fastest one's time without getting there.
statsmodels' Logit has no L2 penalty or weights, so it runs only without them.

The times are the best of several runs, taken in turns. The ratio is the fastest peer's time over
logreg's. Memory is the peak that tracemalloc sees during one fit, beyond X and y.
"""

import argparse
import tracemalloc
import warnings
from collections.abc import Callable
from statistics import geometric_mean
from typing import NamedTuple

import numpy as np
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression
from statsmodels.discrete.discrete_model import Logit

import logreg
from benchmarks.timing import best_time, timed, verdict
from logreg.checks import Array

GAP = 1e-8
LARGE = 50_000
TOLERANCES = [10.0**-power for power in range(1, 11)]
KINDS = ("independent", "correlated", "badly scaled", "rare dummies", "0.5% positives", "sorted")


class Case(NamedTuple):
    rows: int
    features: int
    kind: str
    lam: float


def cases(quick: bool) -> list[Case]:
    small = [(100, 2), (1000, 10), (10_000, 20)]
    large = [(50_000, 20)] if quick else [(50_000, 20), (50_000, 200), (1_000_000, 20)]
    found = [Case(*size, kind, lam) for size in small for kind in KINDS[:3] for lam in (0, 1)]
    for size in large:
        found += [Case(*size, kind, 0) for kind in KINDS]
        found += [Case(*size, kind, 1) for kind in (KINDS[0], KINDS[3])]
    return found


def make_data(case: Case, seed: int) -> tuple[Array, Array]:
    rng = np.random.default_rng([seed, case.rows, case.features, KINDS.index(case.kind)])
    m, n = case.rows, case.features
    X = rng.standard_normal((m, n))
    if case.kind == "correlated":  # neighbours correlate at 0.9
        X = X @ np.linalg.cholesky(0.9 ** np.abs(np.arange(n) - np.arange(n)[:, None])).T
    if case.kind == "rare dummies":  # a quarter of the columns, with 30 to 1,000 ones each
        X[:, -n // 4 :] = rng.random((m, n // 4)) < np.geomspace(30, 1000, n // 4) / m
    z = X @ rng.standard_normal(n)
    z *= 1.5 / z.std()
    y = rng.random(m) < logreg.sigmoid(z - (6.4 if case.kind == "0.5% positives" else 0.5))
    if case.kind == "badly scaled":
        X = (X + rng.uniform(0, 5, n)) * np.geomspace(0.01, 1000, n)
    if case.kind == "sorted":
        X, y = X[np.argsort(y, kind="stable")], np.sort(y)
    return X, y.astype(float)


Peer = Callable[[Array, Array, float, float, Array | None], Array]


def scikit_learn(solver: str) -> Peer:
    def run(X: Array, y: Array, lam: float, tolerance: float, weights: Array | None) -> Array:
        C = 1 / lam if lam else np.inf
        model = LogisticRegression(C=C, solver=solver, tol=tolerance, max_iter=40).fit(
            X, y, weights
        )
        return np.r_[model.intercept_, model.coef_[0]]

    return run


def glum(X: Array, y: Array, lam: float, tolerance: float, weights: Array | None) -> Array:
    m = len(y) if weights is None else weights.sum()
    model = GeneralizedLinearRegressor(
        family="binomial", alpha=lam / m, l1_ratio=0, gradient_tol=tolerance
    ).fit(X, y, sample_weight=weights)
    return np.r_[model.intercept_, model.coef_]


def statsmodels(X: Array, y: Array, lam: float, tolerance: float, weights: Array | None) -> Array:
    model = Logit(y, np.column_stack([np.ones(len(y)), X]), check_rank=False)
    return model.fit(tol=tolerance, disp=False).params


# lbfgs needs more than 40 steps only where it has already lost to newton-cholesky.
PEERS: dict[str, Peer] = {
    "newton-cholesky": scikit_learn("newton-cholesky"),
    "lbfgs": scikit_learn("lbfgs"),
    "glum": glum,
    "statsmodels": statsmodels,
}


def fastest_peer(
    X: Array, y: Array, lam: float, least: float, weights: Array | None = None
) -> tuple[str, Callable[[], Array]]:
    """The fastest peer that gets within GAP of the least cost, set to its loosest tolerance."""
    best = (np.inf, "none", None)
    for name, peer in PEERS.items():
        if (lam or weights is not None) and peer is statsmodels:
            continue
        for tolerance in TOLERANCES:

            def run(peer: Peer = peer, tolerance: float = tolerance) -> Array:
                return peer(X, y, lam, tolerance, weights)

            seconds, theta = timed(run)
            if seconds < 0.05:  # too short to trust one reading
                seconds = min(seconds, timed(run)[0], timed(run)[0])
            gap = logreg.cost(theta, X, y, lam, weights=weights) - least
            if gap < -1e-12:
                raise AssertionError(f"{name} ended {-gap:.1e} below logreg's minimum")
            if seconds > 1.5 * best[0]:
                break
            if gap < GAP:
                best = min(best, (min(seconds, best_time(run)), name, run))
                break
    return best[1:]


def extra_memory(X: Array, y: Array, lam: float) -> float:
    tracemalloc.start()
    logreg.fit(X, y, lam)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / X.nbytes


def measure(case: Case, seed: int) -> tuple[float, float]:
    """Print one line, and return the ratio of times and the share of extra memory."""
    X, y = make_data(case, seed)
    fit = logreg.fit(X, y, case.lam)
    name, peer = fastest_peer(X, y, case.lam, fit.cost)
    runs = (lambda: logreg.fit(X, y, case.lam), peer)
    ours, theirs = np.min([[best_time(run) for run in runs] for _ in range(2)], axis=0)
    ratio, target = theirs / ours, 2 if case.rows >= LARGE else 1
    print(
        f"{case.rows:>9,} × {case.features:<4}{case.kind:<15}λ={case.lam}  {fit.status:<10}"
        f"{1e3 * ours:8.2f} ms  {name:<16}{1e3 * theirs:8.2f} ms"
        f"{ratio:6.1f}× (target {target}×) {verdict(ratio >= target)}",
        flush=True,
    )
    return ratio, extra_memory(X, y, case.lam) if case.rows >= 1_000_000 else 0.0


def main(quick: bool = False, seed: int = 0) -> None:
    print("logreg.fit beside the fastest peer that gets within 1e-8 of the minimum of J")
    with warnings.catch_warnings(action="ignore"):
        results = {case: measure(case, seed) for case in cases(quick)}
    mean = geometric_mean(ratio for case, (ratio, _) in results.items() if case.rows >= LARGE)
    print(f"Geometric mean from {LARGE:,} rows up: {mean:.1f}× (target 4×) {verdict(mean >= 4)}")
    if memory := max(memory for _, memory in results.values()):
        print(
            f"Most extra memory at a million rows: {memory:.2f} of X "
            f"(target under 0.25) {verdict(memory < 0.25)}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Time logreg.fit beside its peers.")
    parser.add_argument("--quick", action="store_true", help="stop at 50,000 × 20")
    parser.add_argument("--seed", type=int, default=0, help="draw other data")
    main(**vars(parser.parse_args()))
