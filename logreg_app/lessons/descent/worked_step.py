"""One step of descent as sums that come out the same on a calculator."""

from collections.abc import Sequence

from logreg.checks import Array
from logreg.descent import batch
from logreg.loss import Objective
from logreg_app.text.formulas import digits_needed, factor, number


def update_lines(J: Objective, theta: Array, alpha: float, entries: Sequence[int]) -> str:
    """Markdown for θⱼ := θⱼ − α · slope, for each of `entries`. A long line wraps."""
    slope, (after, _) = J.gradient(theta), next(batch(J, theta, alpha))
    lines = (_line(j, theta[j], alpha, slope[j], is_stopped=after[j] == 0) for j in entries)
    return "\\\n".join(lines)


def _line(j: int, before: float, alpha: float, slope: float, *, is_stopped: bool) -> str:
    exact = before - alpha * slope
    n = digits_needed(
        lambda theta, alpha, slope: number(theta - alpha * slope), before, alpha, slope
    )
    result = (
        rf"{number(exact)} \to \mathbf{{0}}"
        if is_stopped and exact
        else rf"\mathbf{{{number(exact)}}}"
    )
    step = rf"{number(alpha, n)} \times {factor(slope, n)}"
    return rf"$\theta_{{{j}}} := {number(before, n)} - {step} = {result}$"
