"""One step of descent as sums that come out the same on a calculator."""

from collections.abc import Sequence

from logreg.checks import Array
from logreg.descent import batch
from logreg.loss import Objective
from logreg_app.lessons.training import significant
from logreg_app.text.formulas import number

FEWEST_DIGITS = 4


def update_lines(J: Objective, theta: Array, alpha: float, entries: Sequence[int]) -> str:
    """LaTeX for θⱼ := θⱼ − α · slope, with a line for each of `entries`."""
    slope, (after, _) = J.gradient(theta), next(batch(J, theta, alpha))
    lines = (_line(j, theta[j], alpha, slope[j], is_stopped=after[j] == 0) for j in entries)
    return r"\begin{aligned}" + r"\\".join(lines) + r"\end{aligned}"


def _line(j: int, before: float, alpha: float, slope: float, *, is_stopped: bool) -> str:
    # Enough digits for the rounded numbers to give the rounded result.
    exact = before - alpha * slope
    for digits in range(FEWEST_DIGITS, 18):
        redone = significant(before, digits) - alpha * significant(slope, digits)
        if significant(redone, FEWEST_DIGITS) == significant(exact, FEWEST_DIGITS):
            break
    factor = f"({number(slope, digits)})" if slope < 0 else number(slope, digits)
    result = number(exact, FEWEST_DIGITS)
    result = rf"{result} \to \mathbf{{0}}" if is_stopped and exact else rf"\mathbf{{{result}}}"
    return (
        rf"\theta_{{{j}}} &:= {number(before, digits)} && - {number(alpha, 15)} \cdot {factor}"
        rf" && = {result}"
    )
