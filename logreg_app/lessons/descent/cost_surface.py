"""J over two entries of θ, ready to draw as a map."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from logreg.checks import Array
from logreg.descent import record
from logreg.loss import Objective
from logreg.model import log_odds
from logreg.optimisers import newton
from logreg_app.lessons.training import Training

GRID = 41
WIDEST = 1000  # times the usual window: a runaway θ must not shrink the valley to nothing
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


def spans_around(
    training: Training, inside: Array, axes: tuple[int, int], *, scaled: bool
) -> Spans:
    """A window on the best θ and on zero. A side moves out to hold `inside`, one θ or a stack."""
    best = training.minimum.theta if scaled else training.best.theta
    spread = np.append(1, training.spread.scale / (training.scaling.scale if scaled else 1))
    spans = []
    for entry in axes:
        usual = max(1.3 * abs(best[entry]), 3 / spread[entry])
        offsets = (inside[..., entry] - best[entry]) / usual
        needed = np.array([-offsets.min(), offsets.max()]).clip(0.5, WIDEST if scaled else None)
        # In jumps, so that the map stays still while θ moves about on it.
        below, above = usual * 1.5 ** np.ceil(np.log(1.05 * needed) / np.log(1.5)).clip(min=0)
        spans.append((float(best[entry] - below), float(best[entry] + above)))
    return tuple(spans)


@dataclass(frozen=True)
class _Slice(Objective):
    """J with the entries of θ that are `held` kept still."""

    held: tuple[int, ...] = ()

    def gradient(self, theta: Array) -> Array:
        slope = super().gradient(theta)
        slope[list(self.held)] = 0
        return slope

    def hessian(self, theta: Array) -> Array:
        curvature = super().hessian(theta)
        for entry in self.held:
            curvature[entry] = curvature[:, entry] = 0
            curvature[entry, entry] = 1
        return curvature


def lowest(training: Training, held: Array, axes: tuple[int, int]) -> Array:
    """`held`, in the file's units, with two entries moved to the bottom of their map."""
    J, scaling = training.objective, training.scaling
    # Scaled as the penalty wants them, but not centred, which would mix the weights into θ₀.
    X, scale = J.X + scaling.center / scaling.scale, np.append(1, scaling.scale)
    moving, still = sorted(axes), held * scale
    still[moving] = 0
    # Start from the z that is most like the best θ's, however far off the other entries are.
    columns = np.column_stack([X[:, entry - 1] if entry else np.ones(len(X)) for entry in moving])
    wanted = log_odds(training.minimum.theta, J.X) - log_odds(still, X)
    start: Array = np.linalg.lstsq(columns, wanted)[0].astype(float)
    # The entries that stay add a fixed amount to each z: one more column, whose weight is held.
    terms = np.column_stack([columns[:, 1:] if 0 in axes else columns, log_odds(still, X)])
    fixed = (2,) if 0 in axes else (0, 3)
    start = np.append(start if 0 in axes else [0, *start], 1.0)
    part = _Slice(terms, J.y, J.lam, J.penalty, J.weights, fixed)
    theta = record(part, start, newton(part, start, alpha=0), 200).thetas[-1]
    bottom = held.copy()
    bottom[moving] = np.delete(theta, fixed) / scale[moving]
    return bottom
