"""Every formula, written once for all languages, and the same formulas with numbers in them.

A user's column names never come here: LaTeX cannot show them safely.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from logreg.checks import Array

TERMS_SHOWN = 6
EXACT_DIGITS = 17
_H = r"h_\theta(x^{(i)})"
_MEAN = r"\frac{1}{m}\sum_{i=1}^{m}"
_SLOPE = r"\frac{\partial J}{\partial\theta_j}"
_DATA_SLOPE = rf"{_SLOPE} = {_MEAN}\big({_H} - y^{{(i)}}\big)\,x_j^{{(i)}}"
_ROW_SLOPE = r"\frac{\partial\,\mathrm{cost}}{\partial\theta_j}"

FORMULAS = {
    "sigmoid": r"g(z) = \dfrac{1}{1 + e^{-z}}",
    "hypothesis": r"h_\theta(x) = g(\theta^\top x) = P(y = 1 \mid x; \theta)",
    "row_cost": r"\mathrm{cost}(h, y) = -y \log h - (1 - y) \log(1 - h)",
    "cost": rf"J(\theta) = {_MEAN} \mathrm{{cost}}\big({_H}, y^{{(i)}}\big)"
    r" + \frac{\lambda}{2m}\sum_{j=1}^{n}\theta_j^2",
    "l2": r"\frac{\lambda}{2m}\sum_{j\ge1}\theta_j^2",
    "l1": r"\frac{\lambda}{m}\sum_{j\ge1}\lvert\theta_j\rvert",
    "softmax": r"P(y = k) = \dfrac{e^{z_k}}{e^{z_1} + e^{z_2} + \dots + e^{z_K}}",
    "data_slope": _DATA_SLOPE,
    "gradient": _DATA_SLOPE + r" + \frac{\lambda}{m}\theta_j",
    "gradient_l1": _DATA_SLOPE + r" + \frac{\lambda}{m}\operatorname{sign}\theta_j",
    "update": rf"\theta_j := \theta_j - \alpha\,{_SLOPE}",
    "logs": r"{\log h = -\log(1 + e^{-z}),} \qquad \allowbreak {\log(1 - h) = -\log(1 + e^{z})}",
    "cost_in_z": r"\mathrm{cost} = y \log(1 + e^{-z}) + (1 - y) \log(1 + e^{z})",
    "chain_rule": _ROW_SLOPE + r" = \left[\frac{-y}{1 + e^{z}}"
    r" + \frac{(1 - y)\,e^{z}}{1 + e^{z}}\right] x_j",
    "error_times_x": _ROW_SLOPE + r" = \left[\frac{e^{z}}{1 + e^{z}} - y\right] x_j = (h - y)\,x_j",
    "difference": r"\frac{J(\theta_j + \varepsilon) - J(\theta_j - \varepsilon)}{2\varepsilon}",
}


def number(value: float, digits: int = 4) -> str:
    mantissa, _, power = f"{value + 0.0:.{digits}g}".partition("e")
    if power:
        return rf"{mantissa}{{\times}}10^{{{int(power)}}}"
    return mantissa.replace("inf", r"\infty")


def probability(h: float) -> str:
    """Four decimals, unless those would round it to 0 or 1."""
    if 0 < h < 1e-4:
        return number(h, 2)
    return f"1 - {number(1 - h, 2)}" if 0 < 1 - h < 1e-4 else f"{h:.4f}"


def factor(value: float, digits: int = 4) -> str:
    return f"({number(value, digits)})" if value < 0 else number(value, digits)


def signed(value: float, digits: int = 4) -> str:
    return f"{'-' if value < 0 else '+'} {number(abs(value), digits)}"


def digits_needed(result: Callable[..., str], *operands: ArrayLike, least: int = 4) -> int:
    """The significant digits with which `operands` give a calculator the printed `result`."""

    def printed(digits: int) -> list[Array]:
        rounded = np.vectorize(lambda value: float(f"{value:.{digits}g}"), otypes=[float])
        return [rounded(values)[()] for values in operands]

    with np.errstate(all="ignore"):
        exact = result(*printed(EXACT_DIGITS))
        tries = range(least, EXACT_DIGITS)
        return next((n for n in tries if result(*printed(n)) == exact), EXACT_DIGITS)


def fitted(theta: Array) -> str:
    """z with θ's numbers in it."""
    terms = [f"{signed(value)}\\,x_{{{j}}}" for j, value in enumerate(theta[1:TERMS_SHOWN], 1)]
    more = [r"+ \dots"] if len(theta) > TERMS_SHOWN else []
    return " ".join([f"z = {number(theta[0], 5)}", *terms, *more])
