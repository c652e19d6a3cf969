"""Gradient: descents down the cost, and the code that makes them."""

import inspect
from collections.abc import Callable, Mapping
from functools import partial
from textwrap import dedent

import streamlit as st

from logreg import loss, model, optimisers
from logreg.convergence import Outcome, Trace
from logreg.descent import batch, stop_at_zero
from logreg_app.charts.lessons import descent as charts
from logreg_app.text import formulas, tr
from logreg_app.text.lessons import passage
from logreg_app.text.notation import cost_text
from logreg_app.ui import controls, state
from logreg_app.ui.chart.component import show
from logreg_app.ui.lessons import descent, frame
from logreg_app.ui.lessons.context import LessonContext


def draw() -> None:
    frame.begin("gradient")
    titles = {
        "descent": tr("One descent"),
        "rates": tr("Several α"),
        "race": tr("A race of optimisers"),
        "code": tr("The code"),
    }
    tab, container = controls.tabs("gradient_tab", titles)
    with container:
        if tab == "code":
            the_code()
        else:
            context = LessonContext()
            descent.knobs(context)
            {"descent": one_descent, "rates": several_rates, "race": race}[tab](context)
            context.explain_sample()
    frame.end("gradient")


def one_descent(context: LessonContext) -> None:
    trace = descent.run(context)
    descent.play(context, trace)
    descent.explain(context, trace)
    context.explain_view()
    rule, distance = st.columns(2, gap="large")
    with rule:
        update_rule(context, trace)
    with distance:
        st.markdown(passage("gradient", "distance"))
        show(charts.gaps({"": trace}, context.training.minimum), "gap")


def update_rule(context: LessonContext, trace: Trace) -> None:
    step, alpha, J = (
        descent.chosen_step(context, trace),
        context.settings.alpha,
        context.training.objective,
    )
    penalty = J.penalty if J.lam else "l2"
    st.markdown("\n\n".join(passage("gradient", name) for name in ("rule", f"rule_{penalty}")))
    binding = controls.bind("step", step, lambda step: state.update(step=step))
    st.number_input(tr("Step"), 0, len(trace.costs) - 1, step, width=180, **binding)
    theta = trace.thetas[step]
    after, _ = next(batch(J, theta, alpha))
    entries = sorted({0, *context.axes, int(abs(after - theta).argmax())})
    st.latex(formulas.updates(entries, theta, alpha, J.gradient(theta), after))
    if context.settings.standardise:
        original = formulas.fitted(context.training.scaling.to_original(theta))
        st.caption(passage("gradient", "units").replace("<z>", original))
    if context.training.size > 2:
        st.caption(passage("gradient", "slice"))


def several_rates(context: LessonContext) -> None:
    alphas = [context.settings.alpha * factor for factor in (0.01, 0.1, 1, 20)]
    runs = {f"α = {alpha:g}": descent.run(context, alpha) for alpha in alphas}
    best = context.training.minimum
    show([charts.costs(runs, best), charts.gaps(runs, best)], "rates")
    compare(context, runs, "rates")


def race(context: LessonContext) -> None:
    names = {
        "batch": tr("Batch descent"),
        "sgd": tr("Mini-batch SGD"),
        "momentum": tr("Momentum"),
        "adam": "Adam",
        "newton": tr("Newton"),
    }
    runs = {title: descent.run(context, optimiser=name) for name, title in names.items()}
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
        outcome, cost = descent.outcome_text(trace), cost_text(trace.costs[-1])
        rows.append(f"| {title} | {outcome} | {arrival} | {cost} |")
    picture, words = st.columns([2, 3], gap="large")
    with picture:
        paths = charts.paths(descent.surface(context, trace), runs, best)
        show(paths, f"{name}-paths", partial(descent.set_start, context))
    words.markdown("\n".join(rows))
    st.markdown(passage("gradient", name))


def the_code() -> None:
    taught: dict[str, list[Callable[..., object]]] = {
        "code_hypothesis": [model.log_odds, model.sigmoid],
        "code_cost": [loss.row_cost, loss.Objective.cost],
        "code_gradient": [loss.row_slope, loss.Objective.gradient],
        "code_descent": [batch, stop_at_zero],
        "code_others": [optimisers.sgd, optimisers.momentum, optimisers.adam, optimisers.newton],
    }
    for name, functions in taught.items():
        st.markdown(passage("gradient", name))
        st.code("\n\n".join(dedent(inspect.getsource(function)) for function in functions))
