"""J over two entries of θ, ready to draw as a map."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from logreg.checks import Array
from logreg_app.lessons.training import Training

GRID = 41
Spans = tuple[tuple[float, float], ...]


class CostSurface(NamedTuple):
    axes: tuple[int, int]
    across: Array
    up: Array
    costs: Array  # one row for each value of `up`
    standardised: bool = False


def plane(held: Array, axes: tuple[int, int], across: Array, up: Array) -> Array:
    """Copies of `held` in which two entries run over a grid, one grid row after another."""
    points = np.tile(held, (len(up) * len(across), 1))
    points[:, axes[0]] = np.tile(across, len(up))
    points[:, axes[1]] = np.repeat(up, len(across))
    return points


def survey(
    cost: Callable[[Array], Array], held: Array, axes: tuple[int, int], spans: Spans
) -> CostSurface:
    across, up = (np.linspace(*span, GRID) for span in spans)
    return CostSurface(axes, across, up, cost(plane(held, axes, across, up)).reshape(GRID, GRID))


def of_training(
    training: Training, held: Array, axes: tuple[int, int], spans: Spans, *, scaled: bool
) -> CostSurface:
    """The lesson's J, over θ in descent's units if `scaled` and in the file's if not."""

    def cost(thetas: Array) -> Array:
        return training.objective.costs(thetas if scaled else training.scaling.to_scaled(thetas))

    standardised = scaled and training.choices.standardise
    return survey(cost, held, axes, spans)._replace(standardised=standardised)


def spans_around(training: Training, theta: Array, axes: tuple[int, int], *, scaled: bool) -> Spans:
    """A window on the best θ and on zero. It grows only when `theta` would fall outside."""
    best = training.minimum.theta if scaled else training.best.theta
    spread = np.append(1, training.spread.scale / (training.scaling.scale if scaled else 1))
    spans = []
    for entry in axes:
        reach = max(1.3 * abs(best[entry]), 3 / spread[entry])
        while abs(theta[entry] - best[entry]) > reach:
            reach *= 1.5
        spans.append((float(best[entry] - reach), float(best[entry] + reach)))
    return tuple(spans)
