"""A student with a calculator, who redoes the sums that a page prints."""

import math
import re
from decimal import Decimal

KEYS = [
    (r"\\underbrace\{(.*?)\}_\{x_\{\d+\} \\dots x_\{\d+\}\}", r"\1"),
    (r"\{\\times\}10\^\{(-?\d+)\}", r"e\1"),
    (r"(?<![\d.])e\^\{(.*?)\}", r"exp(\1)"),
    (r"\\dfrac\{(.*?)\}\{(.*?)\}", r"((\1) / (\2))"),
    (r"\\lvert(.*?)\\rvert", r"abs(\1)"),
    (r"\\times", "*"),
    (r"\\log", "log"),
    (r"\^", "**"),
    (r"\[", "("),
    (r"]", ")"),
    (r"\\%", "e-2"),
]


def typed(latex):
    for pattern, keys in KEYS:
        latex = re.sub(pattern, keys, latex)
    return latex


def value(latex):
    return eval(typed(latex), {"exp": math.exp, "log": math.log})


def printed_sums(markdown):
    """Each formula that ends in a bold result: its name, its sum and that result."""
    return re.findall(r"\$(?:(\w) = )?([^$=]+) = \\mathbf\{([^$]+)\}\$", markdown)


def agrees(latex, result):
    """Whether the sum rounds to the result. `1 - 2e-9` is as exact as its last number."""
    last = Decimal(typed(result).split(" - ")[-1])
    slack = 0.5 * 10.0 ** last.as_tuple().exponent
    if "." not in result and abs(last) < 10:  # “4” has had its zeros dropped
        slack = min(slack, 0.005)
    return abs(value(latex) - value(result)) <= slack * (1 + 1e-9) + 2e-16
