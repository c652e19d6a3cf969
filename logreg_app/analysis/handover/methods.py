"""A methods paragraph: each sentence is there only if it is true of this fit."""

from collections.abc import Iterator, Sequence

from logreg_app.analysis import findings, redundancy
from logreg_app.analysis.cross_validation import CrossValidation
from logreg_app.analysis.fitted import Fitted
from logreg_app.text import LISTED_AT_MOST, Message


def methods(fitted: Fitted, held_out: CrossValidation | None = None) -> list[Message]:
    sentences = [outcome(fitted), *rows(fitted), *terms(fitted), estimator(fitted)]
    if not fitted.choices.lam:
        sentences += [*findings.left_out(fitted), *redundancy.sentences(fitted)]
    if fitted.separation and fitted.can_predict:
        sentences.append(
            Message(
                "Because of quasi-separation, these terms have no finite estimate: {terms}.",
                terms=whole_list(fitted.unbounded_terms),
            )
        )
    elif not fitted.can_predict:
        sentences.append(Message("No finite estimates were found."))
    sentences += uncertainty(fitted)
    if held_out:
        sentences.append(
            Message(
                "Prediction was assessed on {cases:,} cases by stratified {folds}-fold "
                "cross-validation, with the model fitted afresh in each fold.",
                cases=held_out.cases,
                folds=held_out.folds,
            )
        )
    return sentences


def outcome(fitted: Fitted) -> Message:
    design = fitted.design
    figures = {"cases": design.cases, "events": design.row_counts.positives}
    if design.choices.has_events:
        return Message(
            "Logistic regression modelled the probability of the event counted in {target} "
            "({events:,} of {cases:,} cases).",
            target=design.target,
            **figures,
        )
    return Message(
        "Logistic regression modelled the probability that {target} is {positive} rather than "
        "{negative} ({events:,} of {cases:,} cases).",
        target=design.target,
        positive=design.positive,
        negative=design.negative,
        **figures,
    )


def rows(fitted: Fitted) -> Iterator[Message]:
    counts, choices = fitted.design.row_counts, fitted.choices
    if choices.counting:
        yield Message(
            "The cases were counted in {rows:,} rows, by way of {column}.",
            rows=counts.used,
            column=choices.counting,
        )
    if incomplete := counts.dropped - counts.empty:
        yield Message(
            "Rows with a missing value were excluded ({count:,} of {read:,}).",
            count=incomplete,
            read=counts.read,
        )
    if counts.filled:
        yield Message(
            "Missing values in {columns} were replaced by the median, or made a category of their "
            "own, and then treated as observed.",
            columns=whole_list(list(counts.filled)),
        )
    used = {fitted.design.target, *fitted.design.recipe.input_spans}
    changes = [
        Message("{cell} in {column} as missing", cell=cell, column=name)
        if reading is None
        else Message("{cell} in {column} as {reading}", cell=cell, column=name, reading=reading)
        for name, cell, reading in choices.values
        if name in used and cell != reading
    ]
    if changes:
        yield Message("Some values were recoded: {changes}.", changes=whole_list(changes))


def terms(fitted: Fitted) -> Iterator[Message]:
    recipe = fitted.design.recipe
    features = whole_list([term.method() for term in recipe.main_terms])
    yield Message("The predictors were {features}.", features=features)
    if recipe.degree > 1 and any(
        len(term.key) > 1 and term.key not in fitted.choices.interactions
        for term in recipe.term_list
    ):
        yield Message(
            "Powers and products of the number predictors were included, up to degree {degree}.",
            degree=recipe.degree,
        )
    if pairs := fitted.choices.interactions:
        products = [Message("{first} × {second}", first=a, second=b) for a, b in pairs]
        yield Message("The model included these interactions: {pairs}.", pairs=whole_list(products))


def estimator(fitted: Fitted) -> Message:
    choices = fitted.choices
    if choices.firth:
        return Message("It was fitted by Firth's penalised likelihood.")
    if not choices.lam:
        return Message("It was fitted by maximum likelihood.")
    figures = {"norm": int(choices.penalty[1]), "lam": choices.lam}
    if choices.standardise:
        return Message(
            "It was fitted with an L{norm} penalty of λ = {lam:g} on the standardised terms, so "
            "no intervals or p-values are given.",
            **figures,
        )
    return Message(
        "It was fitted with an L{norm} penalty of λ = {lam:g} on the terms in their own units, so "
        "no intervals or p-values are given.",
        **figures,
    )


def uncertainty(fitted: Fitted) -> list[Message]:
    """How the intervals and p-values were found, if there are any."""
    if not fitted.has_inference:
        return []
    if fitted.intervals == "wald":
        return [Message("The 95% intervals and p-values of the odds ratios are Wald's.")]
    if fitted.choices.firth:
        return [
            Message("The 95% intervals and p-values come from the profile penalised likelihood.")
        ]
    return [Message("The 95% intervals and p-values come from the profile likelihood.")]


def whole_list(items: Sequence[object]) -> Sequence[object]:
    """A Message cuts a long list short. In nested pieces, all of it is shown."""
    if len(items) <= LISTED_AT_MOST:
        return items
    starts = range(0, len(items), LISTED_AT_MOST)
    return whole_list([items[start : start + LISTED_AT_MOST] for start in starts])
