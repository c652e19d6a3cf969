"""Descents: the cost by step, the distance from the minimum, and a playback of the path."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from logreg import Fit, Status
from logreg.convergence import TOLERANCE, Trace
from logreg_app.charts.lessons import cost_map
from logreg_app.charts.theme import ACCENT, GOOD, SERIES, Figure, Spec, axis, dots, figure, line
from logreg_app.lessons.descent.cost_surface import CostSurface
from logreg_app.text import tr

STRETCHES = 200  # of a long curve: about one for each pixel
SMALLEST_GAP = 1e-12  # below this, rounding is all that is left
HEIGHT = 330
Steps = NDArray[np.intp]


def thinned(trace: Trace, most: int) -> Steps:
    """At most `most` step numbers: all the early ones, where most happens, then ever fewer."""
    last = len(trace.costs) - 1
    if last < most:
        return np.arange(last + 1)
    wanted = np.geomspace(1, last + 1, most).round().astype(np.intp) - 1
    return np.maximum(wanted, np.arange(most))


def outline(trace: Trace) -> Steps:
    """The steps that a curve needs: the early ones, and J's extremes in each later stretch."""
    count = len(trace.costs)
    width = -(-count // STRETCHES)
    stretches = np.pad(trace.costs, (0, -count % width), mode="edge").reshape(-1, width)
    firsts = np.arange(0, count, width)
    extremes = [firsts + stretches.argmin(axis=1), firsts + stretches.argmax(axis=1)]
    return np.union1d(thinned(trace, STRETCHES), extremes)


def moving_path(surface: CostSurface, trace: Trace, best: Fit, frames: Steps) -> Figure:
    drawn = np.union1d(outline(trace), frames)
    marks = [
        *_goal(surface, best),
        cost_map.point(surface, trace.thetas[0], tr("start"), symbol="square", size=9),
        cost_map.path(surface, trace.thetas[drawn]),
        cost_map.point(surface, trace.thetas[-1], None, color=ACCENT) | {"cliponaxis": False},
    ]
    # Only a runaway leaves the map, and its dot waits at the edge.
    corners = np.array([surface.across, surface.up]).T[[0, -1]]
    heads = trace.thetas[frames][:, surface.axes].clip(*corners).tolist()
    chart = cost_map.contour(surface, marks, HEIGHT)
    return _moving(chart, drawn, frames, heads)


def moving_cost(trace: Trace, best: Fit, frames: Steps) -> Figure:
    drawn = np.union1d(outline(trace), frames)
    traces = [
        _floor(best, drawn[-1]),
        line(drawn, trace.costs[drawn], color=ACCENT),
        dots(drawn[-1:], trace.costs[-1:], color=ACCENT, size=12),
    ]
    heads = np.column_stack([frames, np.nan_to_num(trace.costs[frames])]).tolist()
    top = min(max(trace.costs.max(), best.cost), 1e3 * trace.costs[0] + 1)
    return _moving(_cost_figure(traces, drawn[-1], top), drawn, frames, heads)


def costs(runs: Mapping[str, Trace], best: Fit) -> Figure:
    """J by step for several descents from one start."""
    last = max(len(trace.costs) for trace in runs.values()) - 1
    traces: list[Spec] = []
    for (name, trace), colour in zip(runs.items(), SERIES, strict=False):
        drawn = outline(trace)
        curve = line(drawn, trace.costs[drawn], name, color=colour, width=2)
        traces.append(curve | {"legendrank": len(traces)})
    start = next(iter(runs.values())).costs[0]
    return _cost_figure([*traces[::-1], _floor(best, last)], last, 1.6 * max(start, best.cost))


def gaps(
    runs: Mapping[str, Trace], best: Fit, *, by_passes: bool = False, log_x: bool = False
) -> Figure:
    """How far J is above its least value, on a log scale."""
    traces, first, last = [], 1.0, 2.0
    for (name, trace), colour in zip(runs.items(), SERIES, strict=False):
        drawn = outline(trace)
        x = trace.passes[drawn] if by_passes else drawn
        gap = (trace.costs[drawn] - best.cost).clip(min=SMALLEST_GAP)
        traces.append(line(x, gap, name or None, color=colour, width=2))
        first, last = x[x > 0].min(initial=first), max(last, x[-1])
    title = tr("passes over the data") if by_passes else tr("step")
    height = tr("J − limit of J")
    if best.status == Status.converged:
        height = tr("J − least J")
        traces.append(line([first, last], [TOLERANCE] * 2, tr("converged"), width=1, dash="dash"))
    heights = [end(trace["y"]) for trace in traces for end in (np.nanmin, np.nanmax)]
    return figure(
        traces,
        axis(title, _decades(first, last), type="log", dtick=1)
        if log_x
        else axis(title, (0, last)),
        axis(
            height,
            _decades(min(heights), max(heights), 2),
            type="log",
            exponentformat="power",
            minorloglabels="none",
            ticklabelstandoff=4,
        ),
        tr("The distance of J from its least value, on a log scale"),
        HEIGHT,
    )


def _decades(low: float, high: float, step: int = 1) -> tuple[float, float]:
    """The ends of a log axis. Round ones mostly stay where they are while a slider moves."""
    lowest, highest = np.log10(np.clip([low, high], SMALLEST_GAP, 1e30)) / step
    return step * np.floor(lowest) - 0.1, step * np.ceil(highest) + 0.1


def paths(surface: CostSurface, runs: Mapping[str, Trace], best: Fit) -> Figure:
    trails = [
        cost_map.path(surface, trace.thetas[outline(trace)], color=colour)
        for trace, colour in zip(runs.values(), SERIES, strict=False)
    ]
    return cost_map.contour(surface, [*trails[::-1], *_goal(surface, best)], HEIGHT)


def _goal(surface: CostSurface, best: Fit) -> list[Spec]:
    return (
        [cost_map.star(surface, best.theta, tr("minimum"))]
        if best.status == Status.converged
        else []
    )


def _floor(best: Fit, last: int) -> Spec:
    name = tr("least J") if best.status == Status.converged else tr("limit of J")
    return line([0, last], [best.cost] * 2, name, color=GOOD, width=1.5, dash="dash")


def _cost_figure(traces: list[Spec], last: int, top: float) -> Figure:
    x = axis(tr("step"), (-0.03 * last, 1.03 * max(last, 1)))
    return figure(traces, x, axis("J", (0, 1.06 * top)), tr("The cost J at each step"), HEIGHT)


def _moving(chart: Figure, drawn: Steps, frames: Steps, heads: list[list[float]]) -> Figure:
    """The last two traces are a trail that grows and the dot at its head."""
    trail = len(chart.data) - 2
    lengths = (np.searchsorted(drawn, frames) + 1).tolist()
    return replace(chart, motion={trail: lengths, trail + 1: [([x], [y]) for x, y in heads]})
