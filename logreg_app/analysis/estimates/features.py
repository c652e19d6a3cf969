"""Each feature by itself: its test, its crude estimate, and its overlap with the others."""

import numpy as np
import pandas as pd

from logreg.interrupt import checkpoint
from logreg.stats.distributions import ChiSquaredTest
from logreg.stats.influence import variance_inflation
from logreg_app.analysis.fitted import Fitted
from logreg_app.design.recipe import Group
from logreg_app.design.subsets import with_features, with_terms


def likelihood_ratio_tests(fitted: Fitted) -> pd.DataFrame:
    """Type II: a feature is tested in the model that lacks its interactions."""
    groups = fitted.design.recipe.groups
    index = pd.Index([group.label for group in groups], name="feature")
    return pd.DataFrame([ratio_test(fitted, group) for group in groups], index)


def ratio_test(fitted: Fitted, group: Group) -> ChiSquaredTest:
    if not fitted.has_inference:
        return ChiSquaredTest(np.nan, len(group.entries), np.nan)
    checkpoint()
    groups = fitted.design.recipe.groups
    above = [j for other in groups if other.features > group.features for j in other.entries]
    return fitted.profile.test(group.entries, without=above)


def crude_coefficients(fitted: Fitted) -> pd.DataFrame:
    """Each feature's terms, fitted without the other features, on the same rows."""
    tables = []
    for group in fitted.design.recipe.groups:
        if len(group.features) == 1:
            checkpoint()
            alone = fitted.refit(with_features(fitted.design, *group.features))
            names = pd.Index([fitted.terms[entry] for entry in group.entries], name="term")
            tables.append(alone.coefficients.iloc[1:].set_axis(names))
    return pd.concat(tables)


def inflation_factors(fitted: Fitted) -> pd.DataFrame:
    """Each feature's generalised VIF, and the number of its terms that have an estimate.

    Products are left out of the model first, since they overlap with their factors by design.
    """
    if fitted.design.recipe.most_factors > 1:
        fitted = fitted.refit(with_terms(fitted.design, lambda key: len(key) == 1))
    groups, covariance = fitted.design.recipe.groups, fitted.covariance
    known = ~np.isnan(covariance.diagonal())
    columns = {
        "vif": variance_inflation(covariance, [group.entries for group in groups]),
        "df": [known[group.entries].sum() for group in groups],
    }
    return pd.DataFrame(columns, pd.Index([group.label for group in groups], name="feature"))
