"""Gradient: descents down the cost, and the code that makes them."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from textwrap import dedent

import streamlit as st

from logreg import loss, model, optimisers
from logreg.convergence import Outcome, Trace
from logreg.descent import batch
from logreg_app.charts.lessons import descent as charts
from logreg_app.charts.panels import Panel
from logreg_app.lessons.descent.worked_step import update_lines
from logreg_app.settings.schema import Settings
from logreg_app.text import formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import cost_text
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.chart.live import following, lagging
from logreg_app.ui.lessons import descent
from logreg_app.ui.lessons.shared import frame
from logreg_app.ui.lessons.shared.context import LessonContext
from logreg_app.ui.lessons.verdicts import descent as verdict
from logreg_app.ui.work.panel import section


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
    s, J, last = context.settings, context.training.objective, len(trace.costs) - 1
    st.markdown(passage("gradient", f"rule_{J.penalty}" if J.lam else "rule_plain"))
    # The playback rests on the finished picture, but it is the first step that shows a move.
    step = s.step if s.step is not None and s.step < last else 0
    limits = 0, max(last - 1, 0)
    controls.whole("step", tr("From step"), step, limits, lambda k: state.update(step=k), width=180)
    theta = trace.thetas[step]
    entries = sorted({0, *context.axes, int(abs(J.gradient(theta)).argmax())})
    numbers = lagging("step")
    numbers.latex(update_lines(J, theta, s.alpha, entries))
    if s.standardise:
        original = formulas.fitted(context.training.scaling.to_original(trace.thetas[-1]))
        numbers.caption(passage("gradient", "units", z=original))


def several_rates(context: LessonContext) -> None:
    st.markdown(passage("gradient", "rates"))
    alphas = [context.settings.alpha * factor for factor in (0.01, 0.1, 1, 20)]
    runs = {
        f"α = {alpha:g}": descent.run(context, replace(context.settings, alpha=alpha))
        for alpha in alphas
    }
    best = context.training.minimum
    show([charts.costs(runs, best), charts.gaps(runs, best)], "rates")
    compare(context, runs, "rates")


def race(context: LessonContext) -> None:
    st.markdown(passage("gradient", "race"))
    names = {
        "batch": tr("Batch descent"),
        "sgd": tr("Mini-batch SGD"),
        "momentum": tr("Momentum"),
        "adam": "Adam",
        "newton": tr("Newton"),
    }
    runs = {title: descent.run(context, context.settings, name) for name, title in names.items()}
    best = context.training.minimum
    show([charts.gaps(runs, best, by_passes=by, log_x=True) for by in (False, True)], "race")
    compare(context, runs, "race")


def compare(context: LessonContext, runs: Mapping[str, Trace], name: str) -> None:
    """The paths of several descents on one map, and how each ended."""
    best = context.training.minimum
    rows = [passage("gradient", "outcomes")]
    for title, trace in runs.items():
        arrival = "– | –"
        if trace.status == Outcome.converged:
            step = trace.settled_at(best)
            arrival = f"{step} | {trace.passes[step]:.4g}"
        outcome, cost = verdict.outcome_text(trace), cost_text(trace.costs[-1])
        rows.append(f"| {title} | {outcome} | {arrival} | {cost} |")
    picture, words = st.columns([2, 3], gap="large")
    with picture:
        paths = charts.paths(descent.surface(context, trace.thetas[0]), runs, best)
        show(paths, f"{name}-paths", partial(descent.set_start, context))
    with words:
        lagging("outcomes").markdown("\n".join(rows))
    words.caption(passage("gradient", "verdicts"))
    if context.settings.lam:
        st.caption(passage("gradient", "penalty"))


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
