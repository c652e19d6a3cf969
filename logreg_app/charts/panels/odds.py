"""Odds: one chance on three scales, the model on them, and the ratios for one more hour."""

from operator import truediv

import numpy as np

from logreg.model import sigmoid
from logreg_app.charts.lessons import odds, students
from logreg_app.charts.panels import Panel
from logreg_app.lessons.students import Curve
from logreg_app.settings.schema import Settings
from logreg_app.text import sums
from logreg_app.text.formulas import number
from logreg_app.text.lessons import passage


def one_chance(settings: Settings) -> Panel:
    p = settings.chance
    words = passage("odds", "odds_sums", p=number(p), **_odds_and_log(p, 1 - p))
    return Panel([odds.hundred(p), odds.rulers(p)], words)


def three_scales(settings: Settings) -> Panel:
    curve, hours = Curve.of(settings), settings.hours
    z = float(curve.z(hours))
    z_sum, h_sum = sums.z_and_h(np.array(curve), np.array([hours]), z)
    back = _odds_and_log(float(sigmoid(z)), float(sigmoid(-z)))
    words = passage("odds", "scales_sums", z=z_sum, h=h_sum, **back)
    return Panel(students.three_scales(curve, hours), words)


def ratios(settings: Settings) -> Panel:
    curve, hours = Curve.of(settings), settings.hours
    after_and_before = curve.z([hours + 1, hours])
    words = passage(
        "odds",
        "ratio_sums",
        before=f"{hours:g}",
        after=f"{hours + 1:g}",
        odds=_divided(*np.exp(after_and_before)),
        power=sums.worked("e^{#}", np.exp, curve.slope),
        risks=_divided(*sigmoid(after_and_before)),
    )
    return Panel([students.two_ratios(curve, hours)], words)


def _divided(above: float, below: float) -> str:
    return sums.worked(r"\dfrac{#}{#}", truediv, above, below)


def _odds_and_log(yes: float, no: float) -> dict[str, str]:
    return {"odds": _divided(yes, no), "log": sums.worked(r"\log(#)", np.log, yes / no)}
