"""The table of odds ratios as journals print it. Its cells are plain text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from logreg_app.analysis import redundancy
from logreg_app.analysis.estimates.features import crude_coefficients, ratio_test
from logreg_app.analysis.fitted import Fitted
from logreg_app.analysis.handover.methods import estimator, uncertainty
from logreg_app.analysis.wording import NOTHING, interval_text, p_text, ratio_text, shortened
from logreg_app.design.recipe import Group
from logreg_app.design.subsets import values_of, weights_of, with_features
from logreg_app.design.terms.main import MainTerm
from logreg_app.text import Message, tr


class Row(NamedTuple):
    label: str
    cases: str = ""
    events: str = ""
    crude: str = ""
    crude_p: str = ""
    adjusted: str = ""
    p: str = ""
    indented: bool = False
    entry: int | None = None  # its index into θ


class Journal(NamedTuple):
    headings: tuple[str, ...]
    rows: tuple[Row, ...]
    footnotes: tuple[Message, ...]


def journal_table(fitted: Fitted, crude: bool = True) -> Journal:
    """Without `crude`, its two columns are empty and no further model is fitted."""
    rows = Rows(fitted, crude_coefficients(fitted) if crude else None)
    ratios = (
        (tr("Crude OR (95% CI)"), tr("Adjusted OR (95% CI)"))
        if fitted.has_inference
        else (tr("Crude OR"), tr("Adjusted OR"))
    )
    headings = (tr("Feature"), tr("Cases"), tr("Events"), ratios[0], "p", ratios[1], "p")
    body = tuple(
        row._replace(label=shortened(row.label))
        for group in fitted.design.recipe.groups
        for row in rows.of(group)
    )
    return Journal(headings, body, tuple(footnotes(fitted)))


def is_curved(fitted: Fitted, group: Group) -> bool:
    """Whether it acts through a curve or through powers, which no one odds ratio describes."""
    terms = [term for term in fitted.design.recipe.term_list if set(term.key) == group.features]
    return len(terms) > 1 or not terms[0].has_odds_ratios


class Rows:
    def __init__(self, fitted: Fitted, crude: pd.DataFrame | None) -> None:
        self.fitted, self.design, self.crude = fitted, fitted.design, crude
        self.mains = {frozenset(term.key): term for term in self.design.recipe.main_terms}
        self.off_reference = redundancy.tangles(fitted).off_reference
        self.totals = f"{fitted.cases:,}", f"{self.design.row_counts.positives:,}"

    def of(self, group: Group) -> Iterator[Row]:
        term = self.mains.get(group.features)
        if is_curved(self.fitted, group):
            yield self.curve(group)
        elif term is None:
            for entry in group.entries:
                label, step = self.fitted.terms[entry].replace("*", " × "), self.fitted.steps[entry]
                yield self.row(label if step == 1 else per(label, step), ("", ""), entry)
        elif term.is_input and self.is_step_between_levels(term, group.entries[0]):
            yield from self.levels(term, group)
        else:
            (entry,) = group.entries
            label = per(term.names[0], self.fitted.steps[entry], term.unit)
            yield self.row(label, self.totals, entry)

    def is_step_between_levels(self, term: MainTerm, entry: int) -> bool:
        values = term.feature.level_values
        return len(values) > 1 and bool(values[1] - values[0] == self.fitted.steps[entry])

    def levels(self, term: MainTerm, group: Group) -> Iterator[Row]:
        feature, weights = term.feature, weights_of(self.design)
        level = feature.level_of(values_of(self.design, feature))
        counts = np.c_[np.bincount(level, weights), np.bincount(level, weights * self.design.y)]
        first, *others = [(f"{cases:,.0f}", f"{events:,.0f}") for cases, events in counts]
        reference = tr("1 (reference)")
        yield Row(feature.name)
        crude = "" if self.crude is None else reference
        yield Row(feature.labels[0], *first, crude, "", reference, indented=True)
        for label, count, entry in zip(feature.labels[1:], others, group.entries, strict=True):
            yield self.row(label, count, entry)._replace(indented=True)

    def row(self, label: str, counts: tuple[str, str], entry: int) -> Row:
        name, crude = self.fitted.terms[entry], ("", "")
        if self.crude is not None and name in self.crude.index:
            crude = cells(self.crude, name)
        if entry in self.off_reference:
            return Row(label, *counts, *crude, NOTHING, NOTHING)
        return Row(label, *counts, *crude, *cells(self.fitted.coefficients, name), entry=entry)

    def curve(self, group: Group) -> Row:
        is_feature, crude = len(group.features) == 1, ("", "")
        if is_feature and self.crude is not None:
            alone = self.fitted.refit(with_features(self.design, *group.features))
            crude = tr("curve"), p_text(ratio_test(alone, *alone.design.recipe.groups).p_value)
        p = p_text(ratio_test(self.fitted, group).p_value)
        if is_feature:
            return Row(group.label, *self.totals, *crude, tr("curve"), p)
        return Row(group.label.replace("*", " × "), adjusted=tr("curve"), p=p)


def per(term: str, step: float, unit: str = "") -> str:
    return tr("{term}, per {amount}", term=term, amount=f"{step:,.12g} {unit}".strip())


def cells(table: pd.DataFrame, term: str) -> tuple[str, str]:
    names = ["odds_ratio", "odds_ratio_lower", "odds_ratio_upper", "p_value"]
    ratio, lower, upper, p = (float(table[name][term]) for name in names)
    return ratio_text(ratio) if np.isnan(p) else interval_text(ratio, lower, upper), p_text(p)


def footnotes(fitted: Fitted) -> Iterator[Message]:
    groups = fitted.design.recipe.groups
    yield Message(
        "OR is the odds ratio: crude with the feature alone, and adjusted with all the features, "
        "on the same cases."
    )
    if not fitted.is_maximum_likelihood:
        yield estimator(fitted)
    yield from uncertainty(fitted)
    if any(len(group.features) > 1 for group in groups):
        yield Message(
            "The adjusted odds ratio of a feature in a product holds where its partner's term is "
            "0, as at a reference level. The product's row multiplies it, for each step or level "
            "of the partner."
        )
    if any(is_curved(fitted, group) for group in groups):
        yield Message("A curve has no single odds ratio. Its p is from a likelihood-ratio test.")
    yield from redundancy.sentences(fitted)
    if fitted.coefficients["estimate"].iloc[1:].isna().any():
        yield Message("{mark} stands where the data gives no estimate.", mark=NOTHING)
