"""Worked sums in LaTeX. Each is printed with enough digits to be redone on a calculator."""

from collections.abc import Callable, Sequence

import numpy as np

from logreg.checks import Array
from logreg.model import sigmoid
from logreg_app.text.formulas import (
    EXACT_DIGITS,
    TERMS_SHOWN,
    digits_needed,
    factor,
    number,
    probability,
    signed,
)


def _equals(result: str) -> str:
    return rf" = \mathbf{{{result}}}"


def worked(pattern: str, compute: Callable[..., float], *operands: float, digits: int = 4) -> str:
    """`pattern` with the operands in place of its # signs, and then the result."""
    needed = digits_needed(lambda *x: number(compute(*x), digits), *operands, least=digits)
    for operand in operands:
        pattern = pattern.replace("#", number(operand, needed), 1)
    return pattern + _equals(number(compute(*operands), digits))


def _gathered(value: float, first: int, last: int, digits: int) -> str:
    """The terms that do not fit, as one number."""
    return rf"\underbrace{{{factor(value, digits)}}}_{{x_{{{first}}} \dots x_{{{last}}}}}"


def weighted_sum(theta: Array, x: Array, digits: int = 4) -> str:
    """θ₀ + θ₁x₁ + …, term by term."""
    shown = min(len(x), TERMS_SHOWN - 1)
    operands = theta[0], theta[1 : shown + 1], x[:shown], float(theta[shown + 1 :] @ x[shown:])

    def result(intercept: float, weights: Array, values: Array, rest: float) -> str:
        total = intercept + float(weights @ values) + rest
        is_rounding_error = abs(total) < 1e-14 * abs(intercept)
        return number(0 if is_rounding_error else total, digits)

    n = digits_needed(result, *operands)
    terms = [rf"{signed(theta[j + 1], n)} \times {factor(x[j], n)}" for j in range(shown)]
    if shown < len(x):
        terms.append(f"+ {_gathered(operands[-1], shown + 1, len(x), n)}")
    return " ".join([number(theta[0], n), *terms]) + _equals(result(*operands))


def z_and_h(theta: Array, x: Array, z: float) -> tuple[str, str]:
    """One row's way to its z, and from there to its h."""
    digits = digits_needed(lambda z: probability(float(sigmoid(z))), z)
    squeezed = rf"h = \dfrac{{1}}{{1 + e^{{{number(-z, digits)}}}}}"
    h = probability(float(sigmoid(z)))
    return f"z = {weighted_sum(theta, x, digits)}", squeezed + _equals(h)


def decision(h: float, threshold: float) -> str:
    """h against the threshold, with the decimals that it takes to tell them apart."""
    label, shown = h >= threshold, probability(h)
    for decimals in range(4, EXACT_DIGITS):
        if (round(h, decimals) >= threshold) == label:
            break
        shown = f"{h:.{decimals + 1}f}"
    sign = r"\ge" if label else "<"
    return f"{shown} {sign} {threshold:g}"


def product(factors: Sequence[float]) -> str:
    pattern = r" \times ".join("#" * len(factors))
    return worked(pattern, lambda *x: np.prod(x), *factors, digits=3)


def total(terms: Array) -> str:
    n = digits_needed(lambda terms: number(terms.sum(), 3), terms, least=3)
    written = [number(terms[0], n), *(signed(term, n) for term in terms[1:])]
    return " ".join(written) + _equals(number(terms.sum(), 3))


def share(parts: Sequence[float], wholes: Sequence[float]) -> str:
    """Counts over counts, as a percentage."""
    above, below = (" + ".join(f"{count:.12g}" for count in side) for side in (parts, wholes))
    fraction = rf"\dfrac{{{above}}}{{{below}}}"
    if not sum(wholes):
        return fraction
    return fraction + _equals(rf"{100 * sum(parts) / sum(wholes):.1f}\%")


def mean_cost(row_sum: float, m: float, penalty_cost: float | None) -> str:
    mean = rf"J = \dfrac{{#}}{{{m:.12g}}}"
    if penalty_cost is None:
        return worked(mean, lambda total: total / m, row_sum, digits=6)
    return worked(
        f"{mean} + #", lambda total, fee: total / m + fee, row_sum, penalty_cost, digits=6
    )


def penalty(kind: str, lam: float, m: float, weights: Array, spreads: Array | None) -> str:
    """The λ term of J. With `spreads`, each weight is first put in standardised units."""
    power, divisor = (2, rf"2 \times {m:.12g}") if kind == "l2" else (1, f"{m:.12g}")
    scales = np.ones(len(weights)) if spreads is None else spreads
    shown = min(len(weights), TERMS_SHOWN - 1)
    rest = (np.abs(weights * scales)[shown:] ** power).sum()
    operands = lam, weights[:shown], scales[:shown], rest

    def result(lam: float, weights: Array, scales: Array, rest: float) -> str:
        return number(lam / (power * m) * ((np.abs(weights * scales) ** power).sum() + rest), 6)

    n = digits_needed(result, *operands)
    terms = []
    for weight, scale in zip(weights[:shown], scales, strict=False):
        size = number(weight, n) + ("" if spreads is None else rf" \times {number(scale, n)}")
        terms.append(f"({size})^2" if kind == "l2" else rf"\lvert {size} \rvert")
    if shown < len(weights):
        terms.append(_gathered(rest, shown + 1, len(weights), n))
    inside = " + ".join(terms)
    return rf"\dfrac{{{number(lam, n)}}}{{{divisor}}} \times [{inside}]" + _equals(
        result(*operands)
    )
