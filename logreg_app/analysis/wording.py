"""Numbers as journals print them."""

import math

from logreg_app.text import LONGEST, Message

NOTHING = "–"


def p_text(p: float) -> str:
    if math.isnan(p):
        return NOTHING
    return "<0.001" if p < 0.001 else ">0.999" if p > 0.999 else f"{p:.3f}"


def p_phrase(p: float) -> Message:
    return Message("p < 0.001") if p < 0.001 else Message("p = {p:.3f}", p=p)


def ratio_text(ratio: float) -> str:
    """Two decimals, and more where those would hide the difference from 0 or from 1."""
    if math.isnan(ratio):
        return NOTHING
    if math.isinf(ratio):
        return "∞"
    if not 1e-4 <= ratio < 1e6:
        return f"{ratio:.2g}"
    if ratio >= 100:
        return f"{ratio:,.0f}"
    if ratio < 0.1:
        return f"{ratio:#.2g}"
    if 0 < abs(ratio - 1) < 0.005:
        return f"{ratio:.{min(-math.floor(math.log10(abs(ratio - 1))), 8)}f}"
    return f"{ratio:.2f}"


def interval_text(ratio: float, lower: float, upper: float) -> str:
    """2.23 (1.17–4.32). Near 1, all three get the decimals that the interval's width needs."""
    decimals = max(2, -math.floor(math.log10((upper - lower) / 2))) if 0 < upper - lower < 1 else 2
    texts = [
        f"{value:.{min(decimals, 8)}f}" if 0.1 <= value < 100 else ratio_text(value)
        for value in (ratio, lower, upper)
    ]
    return "{} ({}–{})".format(*texts)


class OddsRatio:
    """For a Message: e to a change in log-odds, written as the table writes it."""

    def __init__(self, change: float) -> None:
        self.ratio = math.exp(change) if change < 709 else math.inf

    def __str__(self) -> str:
        return ratio_text(self.ratio)


def shortened(name: str) -> str:
    """A level can be a whole cell of any length. Its end is kept, where levels often differ."""
    return name if len(name) <= LONGEST else f"{name[: LONGEST - 41]}…{name[-40:]}"
