"""The processor time that jobs are expected to take, beside the time that they do take."""

import time
from contextlib import suppress
from functools import partial

import numpy as np

import logreg
from logreg.interrupt import checking
from logreg.solver.lambda_path import fit_path
from logreg_app.ui.work import estimate

LAMBDAS = np.geomspace(1e-3, 1e3, 19)
# Rows, features and degree. Powers of a feature are nearly collinear, which slows every solver.
MODELS = [(200, 2, 8), (7000, 30, 1), (7000, 3, 5), (7000, 3, 8), (100_000, 20, 1), (2000, 400, 1)]
PATIENCE = 5  # seconds


def model(rows, features, degree):
    random = np.random.default_rng(0)
    inputs = random.uniform(0, 1, (rows, features))
    z = (inputs - 0.5) @ random.normal(size=features) * 5 / features**0.5
    return logreg.polynomial_features(inputs, degree), 1.0 * (random.logistic(size=rows) < z)


def jobs(X, y, degree):
    expected = partial(estimate.fitting, *X.shape, degree=degree)
    return {
        "fit": (lambda: logreg.fit(X, y, standardise=True), expected(3, lam=0)),
        "Firth": (lambda: logreg.firth(X, y), expected(12)),
        "L2 path": (lambda: fit_path(X, y, LAMBDAS, "l2", True), expected(len(LAMBDAS))),
        "L1 path": (
            lambda: fit_path(X, y, LAMBDAS, "l1", True),
            expected(len(LAMBDAS), l1=True, lam=LAMBDAS[0]),
        ),
        "descent": (
            lambda: logreg.gradient_descent(X, y, alpha=1e-3, steps=500),
            estimate.passes(*X.shape, 1000),
        ),
    }


def processor_time(job):
    def stop_when_late():
        if time.process_time() > began + PATIENCE:
            raise TimeoutError

    began = time.process_time()
    with suppress(TimeoutError), checking(stop_when_late):
        job()
    return time.process_time() - began


def main():
    print(f"Seconds expected / taken. A job is stopped after {PATIENCE}.")
    for rows, features, degree in MODELS:
        X, y = model(rows, features, degree)
        times = [
            f"{name} {expected:.2f} / {processor_time(job):.2f}"
            for name, (job, expected) in jobs(X, y, degree).items()
        ]
        print(f"{len(X):,} × {X.shape[1]}:", *times, sep="   ")


if __name__ == "__main__":
    main()
