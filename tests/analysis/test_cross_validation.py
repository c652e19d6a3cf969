"""Held-out quality: nothing about a row may reach the fit that scores it."""

import numpy as np
import pytest

from logreg_app import DataError, analyze
from logreg_app.analysis.cross_validation import cross_validate, held_out_path
from logreg_app.design.choices import Choices
from logreg_app.design.prepare import prepare
from logreg_app.reader.read import read_table
from logreg_app.scoring.quality import CURVE_POINTS, Quality, cheapest_threshold
from tests.tables import as_csv, clinic, clinic_terms, newton


def validated(columns, folds=5, seed=0, **options):
    choices = Choices("ill", **options)
    return cross_validate(prepare(read_table(as_csv(columns)), choices), choices, folds, seed)


def test_each_fold_learns_its_own_median_and_theta():
    columns = clinic()
    X, y = clinic_terms(columns)
    columns["dose"][::4] = [""] * 75
    X[::4, 1] = np.nan
    result = validated(columns, missing="fill")
    for fold in range(5):
        out = result.fold == fold
        filled = np.nan_to_num(X, nan=np.nanmedian(X[~out, 1]))
        theta, _ = newton(filled[~out], y[~out])
        np.testing.assert_allclose(
            result.log_odds[out], theta[0] + filled[out] @ theta[1:], atol=1e-6
        )
        pairs = result.log_odds[out & (y == 1), None] - result.log_odds[out & (y == 0)]
        assert result.fold_aucs[fold] == pytest.approx((np.sign(pairs).mean() + 1) / 2)


def test_the_seed_fixes_the_split():
    first, again, other = (validated(clinic(), seed=seed).log_odds for seed in (1, 1, 2))
    assert (first == again).all()
    assert (first != other).any()


def test_shuffled_labels_score_as_a_guess_though_training_flatters():
    random = np.random.default_rng(0)
    columns = {f"v{j}": random.normal(size=400).round(3) for j in range(40)}
    analysis = analyze(as_csv(columns | {"y": random.permutation(400) % 2}))
    assert analysis.training.auc > 0.64
    shuffles = [analyze(as_csv(columns | {"y": random.permutation(400) % 2})) for _ in range(12)]
    aucs = [shuffled.cross_validate().auc for shuffled in shuffles]
    assert np.mean(aucs) == pytest.approx(0.5, abs=0.03)


def test_a_level_unseen_in_a_fold_is_scored_whatever_the_reference():
    columns = clinic()
    columns["ward"][0] = "Annex"
    results = [validated(columns, references=(("ward", level),)) for level in ("Annex", "West")]
    assert [result.unseen_rows for result in results] == [1, 1]
    assert results[0].log_odds[0] == pytest.approx(results[1].log_odds[0])
    assert "average of the known levels" in str(results[0].notes[-1])


def test_a_fold_may_lose_its_only_term():
    result = validated({"g": "a" * 19 + "b", "ill": [0, 1] * 10}, features=("g",))
    assert result.log_odds[-1] == pytest.approx(0, abs=1e-9)


def test_a_small_class_is_named():
    columns = clinic(40) | {"ill": ["yes"] * 3 + ["no"] * 37}
    result = validated(columns, features=("age",))
    assert result.folds == 3
    assert "“yes” has only 3 rows, too few for 5 folds" in str(result.notes[0])
    with pytest.raises(DataError, match="“no” has only one row"):
        validated(columns | {"ill": ["yes"] * 39 + ["no"]})


def test_a_separable_fold_is_reported_and_never_starts_from_its_held_out_rows():
    x = np.arange(1.0, 21)
    ill = (x > 10).astype(int)
    ill[2] = 1  # the one row that prevents separation
    result = validated({"x": x, "ill": ill}, features=("x",))
    assert result.separated_folds == 1
    assert "In 1 of 5 folds" in str(result.notes[0])
    out = result.fold == result.fold[2]
    theta = analyze(as_csv({"x": x[~out], "ill": ill[~out]}), features=["x"]).fit.theta
    np.testing.assert_allclose(result.log_odds[out], theta[0] + theta[1] * x[out])
    assert validated({"x": x, "ill": ill}, features=("x",), firth=True).separated_folds == 0


@pytest.mark.parametrize("penalty", ["l2", "l1"])
def test_the_path_agrees_with_one_validation_at_a_time(penalty):
    columns, lams, seen = clinic(103), [1e4, 0.1, 3.0], {}
    choices = Choices("ill", degree=2, penalty=penalty)
    path = held_out_path(read_table(as_csv(columns)), choices, lams, 5, 0, seen.__setitem__)
    losses = [validated(columns, degree=2, penalty=penalty, lam=lam).log_loss for lam in lams]
    np.testing.assert_allclose(path.held_out, losses, rtol=1e-5)
    assert path.best == np.argmin(losses)
    assert path.training[1] < path.training[2] < path.training[0]
    assert list(seen) == [0.2, 0.4, 0.6, 0.8, 1.0]
    alone = validated(columns, degree=2, penalty=penalty, lam=lams[1])
    assert seen[0.4].held_out[1] == pytest.approx(alone.among(alone.fold < 2).log_loss, rel=1e-5)


def test_tied_scores_count_half():
    scores = np.array([0.2, 0.5, 0.5, 0.8])
    assert Quality(np.array([0.0, 0, 1, 1]), np.log(scores / (1 - scores))).auc == 0.875


def test_the_cheapest_threshold_is_cheapest_for_honest_probabilities():
    h = np.repeat(np.arange(1, 100, 2) / 100, 2)
    y = np.tile([1.0, 0.0], 50)
    quality = Quality(y, np.log(h / (1 - h)), weights=100 * np.where(y, h, 1 - h))
    assert cheapest_threshold(1, 4) == 0.2
    thresholds = np.arange(0, 101, 2) / 100
    assert min(thresholds, key=lambda threshold: quality.mean_cost(threshold, 1, 4)) == 0.2
    assert quality.mean_cost(0, 3, 4) == pytest.approx(1.5)
    assert quality.summary(0.5)["specificity"] == pytest.approx(0.75)
    with pytest.raises(DataError, match="above 0"):
        cheapest_threshold(0, 1)


def test_long_curves_are_thinned_without_changing_shape():
    random = np.random.default_rng(0)
    y = random.integers(0, 2, 20_000).astype(float)
    quality = Quality(y, y + random.normal(size=len(y)))
    x, recall, _ = quality.roc
    assert len(x) <= CURVE_POINTS
    assert np.trapezoid(recall, x) == pytest.approx(quality.auc, abs=1e-3)
