"""Cost function: from the likelihood to the log loss, for one row and for all."""

import numpy as np

from logreg.checks import Array
from logreg.model import sigmoid
from logreg_app.charts.lessons import boundary, curves, students
from logreg_app.charts.panels import Panel
from logreg_app.lessons.projection import Projection
from logreg_app.lessons.students import Curve
from logreg_app.lessons.training import Score, Training
from logreg_app.settings.schema import Settings
from logreg_app.text import sums, tr
from logreg_app.text.formulas import number, probability
from logreg_app.text.lessons import passage

COSTLIEST = 5


def likelihood(settings: Settings) -> Panel:
    curve, count = Curve.of(settings), settings.included
    chances = curve.chances_of_truth
    alt = tr("The product of the probabilities, which shrinks with every student")
    product = students.running(chances.cumprod(), count, tr("Likelihood"), alt)
    words = passage("cost", "product", product=sums.product(list(chances[:count])))
    return Panel([students.truth_stems(curve, count), product], words)


def logs(settings: Settings) -> Panel:
    curve, count = Curve.of(settings), settings.included
    terms = -curve.costs
    alt = tr("The sum of the logs, which falls by a little with every student")
    total = students.running(terms.cumsum(), count, tr("Log-likelihood"), alt)
    words = passage(
        "cost",
        "logs_sums",
        sum=sums.total(terms[:count]),
        same=sums.worked(r"\log(#)", np.log, curve.chances_of_truth[:count].prod(), digits=3),
        all=number(terms.sum(), 3),
        cost=sums.worked(
            rf"J = \dfrac{{#}}{{{len(terms)}}}", lambda x: x / len(terms), -terms.sum(), digits=3
        ),
    )
    return Panel([students.truth_stems(curve, count), total], words)


def one_row(settings: Settings, projection: Projection, score: Score) -> Panel:
    words = passage(
        "cost",
        "row_sums",
        positive=sums.worked(r"-\log(#)", lambda h: -np.log(h), settings.h, digits=3),
        negative=sums.worked(r"-\log(1 - #)", lambda h: -np.log1p(-h), settings.h, digits=3),
    )
    return Panel([curves.cost_curves(projection, score.z, settings.h)], words)


def all_rows(training: Training, projection: Projection, theta: Array, score: Score) -> Panel:
    choices, m = training.choices, projection.cases.sum()
    fee = score.penalty_cost if choices.lam else None
    words = [passage("cost", "total_sum", sum=sums.mean_cost(m * score.data_cost, m, fee))]
    if choices.lam:
        spreads = training.spread.scale if choices.standardise else None
        term = sums.penalty(choices.penalty, choices.lam, m, theta[1:], spreads)
        words.append(passage("cost", "penalty", lam=f"{choices.lam:g}", sum=term))
        words += [passage("cost", "spreads")] if choices.standardise else []
    chart = boundary.hypothesis(projection, theta, row_costs=score.row_costs, height=360)
    return Panel([chart], "\n\n".join(words))


def costliest(projection: Projection, score: Score) -> str:
    """A table of the rows that add most to J."""
    design, cases = projection.design, projection.cases
    costs = cases * score.row_costs
    worst = np.argpartition(-costs, min(COSTLIEST, len(costs)) - 1)[:COSTLIEST]
    lines = [passage("cost", "costliest")]
    for i in sorted(worst, key=lambda i: -costs[i]):
        h, cost = probability(float(sigmoid(score.z[i]))), _row_cost(score.row_costs[i], cases[i])
        share = costs[i] / (costs.sum() or 1)
        lines.append(
            f"| {projection.row_numbers[i]} | {design.y[i]:g} | ${h}$ | ${cost}$ | {share:.1%} |"
        )
    return "\n".join(lines)


def _row_cost(cost: float, cases: float) -> str:
    times = "" if cases == 1 else rf"{cases:.12g} \times "
    if cost > 700:  # the probability is too small for a float, or a calculator
        return number(cases * cost)
    return sums.worked(rf"-{times}\log(#)", lambda p: -cases * np.log(p), np.exp(-cost))
