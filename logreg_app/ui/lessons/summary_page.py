"""Summary: the formulas together, their derivation, and a check of the gradient."""

from decimal import Decimal
from itertools import count

import streamlit as st

from logreg_app.charts.panels import Panel
from logreg_app.lessons.descent import gradient_check
from logreg_app.lessons.descent.gradient_check import Finding
from logreg_app.settings.schema import Settings
from logreg_app.text import tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import theta_name
from logreg_app.ui import controls
from logreg_app.ui.chart.live import Live, following, lagging
from logreg_app.ui.lessons.shared import frame, layout, theta
from logreg_app.ui.lessons.shared.context import LessonContext


def draw() -> None:
    titles = {
        "formulas": tr("Five formulas"),
        "glossary": tr("Glossary"),
        "derivation": tr("The derivation"),
        "check": tr("Check the gradient"),
    }
    frame.lesson("summary", titles, draw_tab)


@following()
def draw_tab(tab: str) -> None:
    if tab == "formulas":
        formula_cards(passage("summary", "formulas"))
        st.markdown(passage("summary", "course"))
    elif tab == "glossary":
        layout.side_by_side(passage("summary", "glossary"))
    elif tab == "derivation":
        st.markdown(passage("summary", "calculus"))
        formula_cards(passage("summary", "derivation"))
    else:
        check(LessonContext())


def formula_cards(text: str) -> None:
    for step in text.split("\n---\n"):
        words, _, formula = step.partition("$$")
        left, right = st.container(border=True).columns(2, vertical_alignment="center")
        left.markdown(words)
        right.markdown(rf"$\displaystyle {formula.strip().removesuffix('$$')}$")


def check(context: LessonContext) -> None:
    st.markdown(passage("summary", "check"))
    training = context.training

    def checked(s: Settings) -> gradient_check.Check:
        at = training.scaling.to_scaled(training.theta(s, context.projection))
        return gradient_check.check(training.objective, at, 10.0**s.nudge)

    result = checked(context.settings)
    panel = Live(
        "slopes",
        lambda s: _table(checked(s)),
        ["nudge", *theta.sliders(range(training.size))],
        seconds=lambda _: training.size * theta.scoring_seconds(context),
        now=_table(result),
    )
    table, knobs = layout.picture_and_knobs()
    with table:
        panel.markdown()
        with lagging("findings"):
            _verdicts(result.findings)
        if context.settings.standardise:
            st.caption(tr("The slopes are those of J over standardised terms."))
        context.explain_sample()
    with knobs:
        controls.slider("nudge", tr("Size of the nudge ε"), format="1e%d")
        theta.panel(context)


def _table(result: gradient_check.Check) -> Panel:
    rows = map(_row, count(), result.by_formula, result.by_nudging)
    return Panel([], "\n".join([passage("summary", "table"), *rows]))


def _row(entry: int, *slopes: float) -> str:
    """The difference is that of the two numbers as they are printed."""
    style = "z.9f" if max(map(abs, slopes)) < 1e6 else ".9e"
    first, second = (Decimal(format(slope, style)) for slope in slopes)
    cells = (format(value, style) for value in (first, second, abs(first - second)))
    return f"| {theta_name(entry)} | {' | '.join(cells)} |"


def _verdicts(findings: list[Finding]) -> None:
    if set(findings) == {Finding.agree}:
        st.success(tr("**They agree**, to a millionth. The formula gives the true slopes."))
    causes = {
        Finding.corner: tr(
            "**The nudge crosses a corner** at {weights}. The L1 penalty is shaped like a V, with "
            "its point at 0. A corner has no single slope, so the two methods need not agree there."
        ),
        Finding.nudge_too_large: tr(
            "**ε is too large** for {weights}. Over so long a nudge J bends, and nudging measures "
            "the bend as well as the slope."
        ),
        Finding.nudge_too_small: tr(
            "**ε is too small** for {weights}. The two costs are so alike that the computer's "
            "rounding spoils their difference."
        ),
    }
    for cause, sentence in causes.items():
        if names := [theta_name(j) for j, finding in enumerate(findings) if finding == cause]:
            say = st.info if cause == Finding.corner else st.warning
            say(sentence.format(weights=tr(", ").join(names)))
