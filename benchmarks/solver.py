"""The solver's other jobs beside their peers: python -m benchmarks.solver [l1 path degree …]

As in `fitting`, a peer counts if it ends within 1e-8 of the minimum of J, and gets the loosest
power of ten as its tolerance that does so. The Telco rows need LOGREG_REFERENCE_DIR.
"""

import sys
import warnings
from functools import partial

import numpy as np
import pandas as pd
from glum import GeneralizedLinearRegressor
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV

import logreg
from benchmarks.fitting import GAP, KINDS, TOLERANCES, Case, fastest_peer, make_data
from benchmarks.timing import best_time, timed, verdict
from logreg.loss import Objective
from logreg.model import log_odds
from logreg.scaling import Scaling
from logreg.softmax import row_costs
from logreg.solver.lambda_path import fit_path
from logreg.stats.folds import stratified_folds
from logreg_app.settings.schema import LAMBDAS
from tests.reference import REFERENCE_DIR

SOLVERS = ("lbfgs", "newton-cholesky")


def report(what, ours, peer, theirs, target):
    ratio = theirs / ours
    print(
        f"{what:<46}{1e3 * ours:9.1f} ms  {peer:<21}{1e3 * theirs:9.1f} ms"
        f"{ratio:6.1f}× (target {target}×) {verdict(ratio >= target)}",
        flush=True,
    )


def loosest(peer, gap):
    """The peer at the first tolerance where `gap` of its answer is small enough."""
    for tolerance in TOLERANCES:
        if gap(peer(tolerance)) < GAP:
            return partial(peer, tolerance)
    raise AssertionError("the peer never reached the minimum")


def standardised(X):
    return Scaling.learn(X).apply(X)


def telco(copies=1, degree=1):
    """X and y. Seven of the dummies repeat others."""
    table = pd.read_csv(REFERENCE_DIR / "Telco-Customer-Churn.csv", na_values=" ").dropna()
    numbers = ["tenure", "MonthlyCharges", "TotalCharges"]
    dummies = pd.get_dummies(table.drop(columns=["customerID", "Churn", *numbers]), drop_first=True)
    X = np.hstack([logreg.polynomial_features(table[numbers], degree), dummies.to_numpy(float)])
    return np.tile(X, (copies, 1)), np.tile(table.Churn == "Yes", copies)


def l1():
    X, y = telco(copies=10)
    X = standardised(X)
    for lam in 0.1, 10, 300:
        ours = partial(logreg.fit, X, y, lam, penalty="l1")

        def glum(tolerance, lam=lam):
            model = GeneralizedLinearRegressor(
                family="binomial", alpha=lam / len(y), l1_ratio=1, gradient_tol=tolerance
            ).fit(X, y)
            return logreg.cost(np.r_[model.intercept_, model.coef_], X, y, lam, "l1")

        least = ours().cost
        peer = loosest(glum, lambda cost, least=least: cost - least)
        report(f"L1 on 10 × Telco, λ = {lam}", best_time(ours), "glum", best_time(peer), 2)


def path():
    for kind in KINDS[:2]:
        held_out_path(kind)


def held_out_path(kind):
    X, y = make_data(Case(5000, 500, kind, 0), 0)
    lams, fold = np.array(LAMBDAS[:0:-1]), stratified_folds(y, 5)
    splits = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in range(5)]

    def ours(train, test):
        fits = fit_path(X[train], y[train], lams)
        return fits, Objective(X[test], y[test]).costs(np.array([fit.theta for fit in fits]))

    def peer(tolerance, solver, splits=splits[:1]):  # one fold is enough to find the tolerance
        options = {"solver": solver, "tol": tolerance, "max_iter": 5000, "refit": False}
        return LogisticRegressionCV(Cs=1 / lams, cv=splits, **options).fit(X, y)

    def gap(model):
        thetas, train = np.roll(model.coefs_paths_[1.0][0], 1, axis=1), splits[0][0]
        each = zip(thetas, lams, found[0][0], strict=True)
        return max(
            logreg.cost(theta, X[train], y[train], lam) - fit.cost for theta, lam, fit in each
        )

    seconds, found = timed(lambda: [ours(*split) for split in splits])
    peers = [loosest(partial(peer, solver=solver), gap) for solver in SOLVERS]
    theirs, _ = timed(partial(min(peers, key=lambda run: timed(run)[0]), splits=splits))
    report(f"Held-out path, 5,000 × 500, {kind}", seconds, "LogisticRegressionCV", theirs, 2)


def degree():
    X, y = telco(degree=8)
    seconds, _ = timed(lambda: [fit_path(X, y, LAMBDAS[1:], kind, True) for kind in ("l1", "l2")])
    what = f"L1 and L2 paths, Telco at degree 8, {X.shape[1]} terms"
    print(f"{what:<46}{seconds:9.1f} s (target under 10 s) {verdict(seconds < 10)}", flush=True)


def weights():
    for case in Case(50_000, 20, KINDS[0], 0), Case(500_000, 20, KINDS[3], 1):
        X, y = make_data(case, 0)
        counts = np.floor(np.random.default_rng(0).lognormal(1, 1, len(y)))
        ours = partial(logreg.fit, X, y, case.lam, weights=counts)
        name, peer = fastest_peer(X, y, case.lam, ours().cost, counts)
        what = f"Weights, {case.rows:,} × {case.features}, {case.kind}"
        report(what, best_time(ours), name, best_time(peer), 2)


def softmax():
    for lam in 1, 0:
        five_classes(lam)


def five_classes(lam):
    rng = np.random.default_rng(0)
    X = rng.standard_normal((50_000, 20))
    y = (X @ rng.normal(0, 0.3, (20, 5)) + rng.gumbel(size=(len(X), 5))).argmax(axis=1)
    ours = partial(logreg.fit_softmax, X, y, lam)

    def peer(tolerance, solver):
        return LogisticRegression(C=1 / lam if lam else np.inf, solver=solver, tol=tolerance).fit(
            X, y
        )

    least = ours().cost

    def gap(model):
        z = log_odds(np.vstack([model.intercept_, model.coef_.T]), X)
        return row_costs(z, y).mean() + lam * (model.coef_**2).sum() / (2 * len(y)) - least

    theirs, name = min(
        (best_time(loosest(partial(peer, solver=solver), gap)), solver) for solver in SOLVERS
    )
    report(f"Softmax, 50,000 × 20, 5 classes, λ = {lam}", best_time(ours), name, theirs, 1)


def firth():
    few, many = (best_time(partial(logreg.firth, *telco(copies))) for copies in (1, 10))
    ratio = many / few
    print(
        f"{'Firth, Telco and ten times its rows':<46}{1e3 * few:9.1f} ms, then {1e3 * many:.1f} ms:"
        f" {ratio:.1f}× (target at most 12×) {verdict(ratio <= 12)}"
    )


NEED_TELCO = [l1, degree, firth]
JOBS = {job.__name__: job for job in [path, weights, softmax, *NEED_TELCO]}


def main(names):
    for job in (JOBS[name] for name in names or JOBS):
        if job in NEED_TELCO and not REFERENCE_DIR:
            print(f"{job.__name__}: skipped, as LOGREG_REFERENCE_DIR is not set")
            continue
        with warnings.catch_warnings(action="ignore"):
            job()


if __name__ == "__main__":
    main(sys.argv[1:])
