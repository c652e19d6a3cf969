"""Gradient: descents down the cost, and the code that makes them."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from textwrap import dedent

import streamlit as st

from logreg import Fit, loss, model, optimisers
from logreg.convergence import Outcome, Trace
from logreg.descent import batch
from logreg_app.charts.lessons import descent as charts
from logreg_app.charts.panels import BREAK, Panel
from logreg_app.charts.theme import Figure
from logreg_app.lessons.descent.worked_step import update_lines
from logreg_app.settings.schema import Settings
from logreg_app.text import formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import cost_text
from logreg_app.ui import controls, state
from logreg_app.ui.chart.live import following, lagging
from logreg_app.ui.lessons import descent
from logreg_app.ui.lessons.shared import frame
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.lessons.verdicts import descent as verdict
from logreg_app.ui.work.panel import section

Runs = Mapping[str, Trace]  # descents, by their titles


def draw() -> None:
    titles = {
        "descent": tr("One descent"),
        "rates": tr("Several α"),
        "race": tr("A race of optimisers"),
        "code": tr("The code"),
    }
    frame.lesson("gradient", titles, draw_tab)


@following()
def draw_tab(tab: str) -> None:
    if tab == "code":
        the_code()
        return
    context = LessonContext()
    descent.knobs(context)
    with section():
        {"descent": one_descent, "rates": several_rates, "race": race}[tab](context)
        context.explain_sample()


def one_descent(context: LessonContext) -> None:
    trace = descent.run(context, context.settings)
    descent.play(context, trace)
    verdict.draw(context, trace)
    notes = {"pictures": True, "slice": context.training.size > 2, "penalty": context.settings.lam}
    st.caption(" ".join(passage("gradient", name) for name, applies in notes.items() if applies))
    context.explain_view()
    rule, distance = st.columns(2, gap="large")
    with rule:
        st.markdown(passage("gradient", "rule"))
        worked_step(context, trace)
    with distance:
        st.markdown(passage("gradient", "standardising"))
        if context.training.has_minimum:
            st.markdown(passage("gradient", "distance"))
            descent.followed(context, "gap", partial(_gap, context)).chart()


def _gap(context: LessonContext, s: Settings) -> Panel:
    return Panel([charts.gaps({"": descent.run(context, s)}, context.training.minimum)])


def worked_step(context: LessonContext, trace: Trace) -> None:
    training, J = context.training, context.training.objective
    st.markdown(passage("gradient", f"rule_{J.penalty}" if J.lam else "rule_plain"))
    step, limits = _worked_from(context.settings, trace), (0, max(len(trace.costs) - 2, 0))
    with lagging("from-step", width=180):
        controls.whole("step", tr("From step"), step, limits, lambda k: state.update(step=k))

    def sums(s: Settings) -> Panel:
        trace = descent.run(context, s)
        theta = trace.thetas[_worked_from(s, trace)]
        entries = sorted({0, *context.axes, int(abs(J.gradient(theta)).argmax())})
        parts = [update_lines(J, theta, s.alpha, entries)]
        if s.standardise:
            original = formulas.fitted(training.scaling.to_original(trace.thetas[-1]))
            parts.append(passage("gradient", "units", z=original))
        return Panel([], BREAK.join(parts))

    panel = descent.followed(context, "step", sums)
    with panel.place():
        for write, part in zip((st.markdown, st.caption), panel.now.parts, strict=False):
            write(part)


def _worked_from(s: Settings, trace: Trace) -> int:
    """The playback rests on the finished picture, but it is the first step that shows a move."""
    return s.step if s.step is not None and s.step < len(trace.costs) - 1 else 0


def several_rates(context: LessonContext) -> None:
    factors = {"α/100": 0.01, "α/10": 0.1, "α": 1, "20α": 20}

    def runs(s: Settings) -> Runs:
        alphas = {name: s.alpha * factor for name, factor in factors.items()}
        return {
            f"{n}&nbsp;=&nbsp;{a:g}": descent.run(context, replace(s, alpha=a))
            for n, a in alphas.items()
        }

    def figures(runs: Runs, best: Fit) -> list[Figure]:
        runs = dict(
            zip(factors, runs.values(), strict=True)
        )  # a legend that stays is quick to draw
        return [charts.costs(runs, best), charts.gaps(runs, best)]

    compare(context, "rates", runs, figures)


def race(context: LessonContext) -> None:
    names = {
        "batch": tr("Batch descent"),
        "sgd": tr("Mini-batch SGD"),
        "momentum": tr("Momentum"),
        "adam": "Adam",
        "newton": tr("Newton"),
    }

    def runs(s: Settings) -> Runs:
        return {title: descent.run(context, s, name) for name, title in names.items()}

    def figures(runs: Runs, best: Fit) -> list[Figure]:
        return [charts.gaps(runs, best, by_passes=by, log_x=True) for by in (False, True)]

    compare(context, "race", runs, figures)


def compare(
    context: LessonContext,
    name: str,
    runs: Callable[[Settings], Runs],
    figures: Callable[[Runs, Fit], list[Figure]],
) -> None:
    """The costs of several descents, their paths on one map, and how each ended."""
    st.markdown(passage("gradient", name))
    best = context.training.minimum
    descent.followed(context, name, lambda s: Panel(figures(runs(s), best))).chart()

    def paths(s: Settings) -> Panel:
        surface = descent.surface(context, context.training.start(s.start))
        return Panel([charts.paths(surface, runs(s), best)], _outcomes(runs(s), best))

    panel = descent.followed(context, f"{name}-paths", paths)
    picture, words = st.columns([2, 3], gap="large")
    with picture:
        panel.chart(partial(descent.set_start, context))
    with words:
        panel.markdown()
    words.caption(passage("gradient", "verdicts"))
    if context.settings.lam:
        st.caption(passage("gradient", "penalty"))


def _outcomes(runs: Runs, best: Fit) -> str:
    rows = [passage("gradient", "outcomes")]
    for title, trace in runs.items():
        arrival = "– | –"
        if trace.status == Outcome.converged:
            step = trace.settled_at(best)
            arrival = f"{step} | {trace.passes[step]:.4g}"
        outcome, cost = verdict.outcome_text(trace), cost_text(trace.costs[-1])
        rows.append(f"| {title} | {outcome} | {arrival} | {cost} |")
    return "\n".join(rows)


def the_code() -> None:
    taught: dict[str, list[Callable[..., object]]] = {
        "code_hypothesis": [model.log_odds, model.sigmoid],
        "code_cost": [loss.row_cost, loss.Objective.cost],
        "code_gradient": [loss.row_slope, loss.Objective.gradient],
        "code_descent": [batch],
        "code_others": [optimisers.sgd, optimisers.momentum, optimisers.adam, optimisers.newton],
    }
    for name, functions in taught.items():
        st.markdown(passage("gradient", name))
        st.code("\n\n".join(dedent(inspect.getsource(function)) for function in functions))
