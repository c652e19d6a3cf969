"""Per-feature tests and profile intervals beside the same refits in statsmodels.

The data is Telco churn where LOGREG_REFERENCE_DIR has it, and else a simulated table of its size.
Both sides start from the finished fit. statsmodels starts each refit at the minimum of the fit's
quadratic approximation, and finds each limit by the secant method from Wald's. Its answers must
equal ours.
"""

import os
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.stats import norm
from statsmodels.discrete.discrete_model import Logit

from benchmarks.timing import verdict
from logreg_app import analyze
from logreg_app.reader.table import Table

CRITICAL = norm.ppf(0.975)


def churn():
    if folder := os.environ.get("LOGREG_REFERENCE_DIR"):
        return "Telco churn", analyze(Path(folder) / "Telco-Customer-Churn.csv", "Churn")
    random = np.random.default_rng(0)
    columns = {f"x{j}": random.normal(size=7032) for j in range(5)}
    columns |= {f"g{j}": random.choice(list("abc"), 7032) for j in range(9)}
    z = columns["x0"] - columns["x1"] / 2 + (columns["g0"] == "a") - 1.5
    y = random.random(7032) < 1 / (1 + np.exp(-z))
    return "Simulated", analyze(Table.from_arrays(columns | {"y": y}), "y", 1, list(columns))


class Statsmodels:
    def __init__(self, analysis):
        self.A, self.y = np.c_[np.ones(analysis.cases), analysis.design.X], analysis.design.y
        self.theta = analysis.fit.theta
        self.kept = np.delete(np.arange(len(self.theta)), analysis.fit.redundant)
        self.full = self.refit(self.kept, self.theta[self.kept])
        # Without a feature, a redundant term may be needed again. That is settled off the clock.
        self.without = [
            self.independent(np.delete(np.arange(len(self.theta)), group.entries))
            for group in analysis.design.recipe.groups
        ]

    def independent(self, columns):
        kept = []
        for j in columns:
            if np.linalg.matrix_rank(self.A[:, [*kept, j]]) > len(kept):
                kept.append(j)
        return kept

    def refit(self, columns, start, offset=None):
        model = Logit(self.y, self.A[:, columns], offset=offset, check_rank=False)
        return model.fit(start, disp=False, skip_hessian=True)

    def tests(self):
        h = self.full.predict()
        information = (self.A.T * (h * (1 - h))) @ self.A
        starts = [
            np.linalg.solve(
                information[np.ix_(columns, columns)], information[columns] @ self.theta
            )
            for columns in self.without
        ]
        return [2 * (self.full.llf - fit.llf) for fit in map(self.refit, self.without, starts)]

    def intervals(self):
        covariance = self.full.cov_params()
        return [self.interval(k, covariance[k]) for k in range(len(self.kept))]

    def interval(self, k, covariances):
        j, others = self.kept[k], np.delete(self.kept, k)
        slope = np.delete(covariances, k) / covariances[k]

        def root(shift):
            start = self.theta[others] + shift * slope
            fit = self.refit(others, start, self.A[:, j] * (self.theta[j] + shift))
            return np.sqrt(max(2 * (self.full.llf - fit.llf), 0))

        def limit(side):
            before, shift = (0.0, 0.0), side * CRITICAL * np.sqrt(covariances[k])
            while True:
                found = root(shift)
                step = (CRITICAL - found) * (shift - before[0]) / (found - before[1])
                before, shift = (shift, found), shift + step
                if abs(found - CRITICAL) < 1e-4 * CRITICAL:
                    return self.theta[j] + shift

        return limit(-1), limit(1), 2 * norm.sf(root(-self.theta[j]))


def best_time(run):
    times = []
    for _ in range(7):
        began, result = time.perf_counter(), run()
        times.append(time.perf_counter() - began)
    return min(times), result


def main():
    name, analysis = churn()
    print(f"{name}: {analysis.cases:,} rows, {len(analysis.terms)} terms. Seconds, best of 7.")
    peer = Statsmodels(analysis)

    def fresh(**changes):
        return replace(analysis, choices=replace(analysis.choices, **changes))

    def intervals():
        return fresh(intervals="profile").coefficients[["ci_lower", "ci_upper", "p_value"]].dropna()

    for job, ours, theirs in [
        ("Tests", lambda: fresh().tests["chi_squared"], peer.tests),
        ("Profile intervals", intervals, peer.intervals),
    ]:
        (our_time, found), (their_time, expected) = best_time(ours), best_time(theirs)
        np.testing.assert_allclose(found, expected, rtol=1e-4, atol=1e-5)
        ratio = their_time / our_time
        print(
            f"{job}: {our_time:.3f}, statsmodels {their_time:.3f}, "
            f"{ratio:.1f}× (3× {verdict(ratio >= 3)})"
        )
    for job, run in [
        ("Tests", lambda: fresh().tests),
        ("Checks", lambda: fresh().checks),
        ("Report", lambda: fresh().report()),
    ]:
        seconds, _ = best_time(run)
        print(f"{job}: {seconds:.3f} (under 2 s {verdict(seconds < 2)})")


if __name__ == "__main__":
    main()
