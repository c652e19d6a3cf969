"""One-vs-all and softmax as the lesson fits them, and counted tables in the later lessons."""

import numpy as np
import pandas as pd
import pytest

from logreg_app.lessons import classes
from logreg_app.lessons.classes import Classifiers
from logreg_app.lessons.descent import cost_surface
from logreg_app.reader.read import read_table
from logreg_app.settings.schema import Settings
from tests.lessons.context import Stage
from tests.lessons.test_overfitting import judged


@pytest.mark.parametrize("name", ["triangle", "row", "penguins"])
def test_both_methods_match_scikit_learn(name):
    linear_model = pytest.importorskip("sklearn.linear_model")
    design = classes.example(name, 0.5)
    models, X = Classifiers.fitted(design, 2.0), (design.X - design.X.mean(0)) / design.X.std(0)

    def theirs(y):
        model = linear_model.LogisticRegression(C=0.5, solver="newton-cg", tol=1e-12)
        return model.fit(X, y).predict_proba(X)

    separate = np.column_stack([theirs(models.y == k)[:, 1] for k in range(3)])
    for thetas, got, want in zip(
        models.thetas, models.at(design.X), (separate, theirs(models.y)), strict=True
    ):
        assert got == pytest.approx(want, abs=1e-6)
        assert models.accuracy(thetas) == np.mean(want.argmax(axis=1) == models.y)


def test_the_penguins_classes_are_their_species():
    models = Classifiers.fitted(classes.example("penguins", 0), 0)
    counts = dict(zip(models.labels, np.bincount(models.y), strict=True))
    assert counts == {"Adelie": 151, "Chinstrap": 68, "Gentoo": 123}


@pytest.fixture(params=[(0.0, "l2"), (3.0, "l2"), (3.0, "l1")])
def counted_and_expanded(request):
    random = np.random.default_rng(0)
    y = np.tile([0, 1, 2], 14)
    frame = pd.DataFrame(random.normal(y[:, None], 1.5, (42, 2)).round(2), columns=["a", "b"])
    frame = frame.assign(y=np.array(["u", "v", "w"])[y], n=random.integers(1, 6, 42))
    lam, penalty = request.param
    chosen = {"data": "upload", "target": "y", "positive": (("y", "w"),), "features": ("a", "b")}
    chosen |= {"lam": lam, "penalty": penalty}
    expanded = frame.loc[frame.index.repeat(frame.n)]
    tables = (read_table(each.to_csv(index=False).encode()) for each in (frame, expanded))
    return (Settings(count="n", **chosen), next(tables)), (Settings(**chosen), next(tables))


def test_the_sample_of_a_long_counted_table_keeps_its_heavy_rows():
    random = np.random.default_rng(0)
    x = random.normal(size=30_000).round(3)
    frame = pd.DataFrame({"x": x, "y": (x + random.logistic(size=len(x)) > 0) * 1, "n": 1})
    frame.loc[:3] = [[-1, 1, 20_000], [1, 0, 20_000], [-2, 1, 9000], [2, 0, 9000]]
    settings = Settings(data="upload", target="y", features=("x",), count="n", lam=500.0)
    training = Stage(settings, read_table(frame.to_csv(index=False).encode())).training
    assert training.is_sampled
    sampled = training.scaling.to_original(training.minimum.theta)
    assert sampled == pytest.approx(training.best.theta, abs=0.08)


def test_a_counted_table_gives_the_numbers_of_its_cases(counted_and_expanded):
    def numbers(stage):
        training, axes = stage.training, stage.axes
        models = Classifiers.fitted(stage.design, stage.settings.lam)
        judgement = judged(stage)
        return [
            [stage.scored.cost, stage.scored.accuracy, training.safe_alpha],
            *(training.descend((), 1, 30, name).thetas for name in ("batch", "sgd", "adam")),
            stage.surface(stage.theta, stage.theta, scaled=False).costs,
            cost_surface.lowest(training, stage.theta, axes),
            [judgement.now.training, judgement.now.held_out],
            *models.thetas,
            list(map(models.accuracy, models.thetas)),
        ]

    counted, expanded = (numbers(Stage(*each)) for each in counted_and_expanded)
    for got, want in zip(counted, expanded, strict=True):
        assert got == pytest.approx(want, abs=1e-6)
