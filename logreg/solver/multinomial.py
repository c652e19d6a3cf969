"""`fit_softmax`: the minimum of the softmax cost, by the same search as for two classes.

Each row meets each rival class, with the margin z(own class) − z(rival). J has no minimum exactly
when some change of θ raises such a margin and lowers none, so these pairs take the place of rows
in `separation`. Adding one θ to every class changes no margin, so the unknowns are K − 1
contrasts between the classes, laid end to end after an intercept that is not used.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike

from logreg.blocks import Indices, row_blocks, spread
from logreg.checks import Array, as_classes, as_features, check_penalty, weights_or_ones
from logreg.interrupt import checkpoint
from logreg.scaling import Scaling
from logreg.softmax import row_costs, softmax
from logreg.solver.collinearity import find_null_space
from logreg.solver.design_matrix import DesignMatrix, Root, square_root
from logreg.solver.newton import Bfgs, minimise, steps
from logreg.solver.problem import Point, Problem
from logreg.solver.result import Fit, Status
from logreg.solver.separation import Minimum, search
from logreg.solver.solve import conclude, penalise, term_sizes

MANY_UNKNOWNS = 200


def _contrasts(classes: int) -> Array:
    """Helmert's: K − 1 columns of length 1, at right angles, each adding up to 0."""
    k = np.arange(1, classes)
    pattern = np.triu(np.ones((classes, classes - 1))) - k * np.eye(classes, classes - 1, -1)
    return pattern / np.sqrt(k * (k + 1))


def _products(contrasts: Array, X: Array) -> Array:
    """For each row, each of its contrasts times each of its terms."""
    terms = np.column_stack([np.ones(len(X)), X])
    return (contrasts[:, :, None] * terms[:, None, :]).reshape(len(X), -1)


@dataclass(frozen=True, kw_only=True)
class _Pairs(DesignMatrix):
    """The design matrix of the pairs, in which row k·m + i sets row i of X against class k."""

    y: Indices
    contrasts: Array
    own: Indices  # the pairs that set a row against its own class

    def __len__(self) -> int:
        return len(self.contrasts) * len(self.X)

    @property
    def width(self) -> int:
        return len(self.units.scale) + 1

    def by_class(self, theta: Array) -> Array:
        return self.contrasts @ theta[1:].reshape(-1, self.X.shape[1] + 1)

    def take(self, rows: Indices) -> DesignMatrix:
        rival, row = np.divmod(rows, len(self.X))
        differences = self.contrasts[self.y[row]] - self.contrasts[rival]
        return DesignMatrix(_products(differences, self.X[row]), self.units)

    def blocks(self) -> Iterator[tuple[slice, Array]]:
        for rows in row_blocks(len(self), self.width):
            yield rows, self.take(np.arange(*rows.indices(len(self)))).X

    def times(self, theta: Array) -> Array:
        checkpoint()
        by_class = self.by_class(theta)
        z = by_class[:, 1:] @ self.X.T
        z += by_class[:, :1]
        return np.subtract(z.take(self.own), z, out=z).ravel()


@dataclass(frozen=True)
class _SoftmaxProblem(Problem):
    terms: _Pairs
    weights: Array  # a pair's is its row's, or 0 if the rival is the row's own class or separated

    @classmethod
    def of(cls, binary: Problem, y: Indices, classes: int) -> "_SoftmaxProblem":
        """With the terms, weights and penalty of `binary`."""
        terms, width = binary.terms, binary.terms.width
        X = terms.units.apply(terms.X) if terms.converted else terms.X
        units = Scaling.identity((classes - 1) * width)
        pairs = _Pairs(
            X, units, y=y, contrasts=_contrasts(classes), own=y * len(y) + np.arange(len(y))
        )
        weights = binary.weighted(1.0 * (np.arange(classes)[:, None] != y)).ravel()
        free = (1 + binary.free + width * np.arange(classes - 1)[:, None]).ravel()
        l2 = np.r_[0.0, np.tile(binary.l2, classes - 1)]
        return cls(pairs, np.ones(len(pairs), np.int8), weights, free, l2, None)

    @property
    def m(self) -> float:
        return float(self.weights.sum()) / (len(self.terms.contrasts) - 1)

    def _row_weights(self) -> Array:
        return np.asarray(self.weights.reshape(-1, len(self.terms.y)).max(axis=0))

    def _scores(self, margins: Array) -> Array:
        """Each row's scores, less that of its own class. A separated rival's is −∞."""
        checkpoint()
        counts = self.weights > 0
        counts[self.terms.own] = True
        z = -margins if counts.all() else np.where(counts, -margins, -np.inf)
        return z.reshape(-1, len(self.terms.y)).T

    def at(self, theta: Array) -> Point:
        pairs, margins = self.terms, self.terms.times(theta)
        slopes = softmax(self._scores(margins)).T * self.weights.reshape(-1, len(pairs.y))
        slopes.put(pairs.own, -slopes.sum(axis=0))  # h − 1, with all its digits
        by_class = np.column_stack([slopes.sum(axis=1), slopes @ pairs.X])
        gradient = np.r_[0.0, (pairs.contrasts.T @ by_class).ravel()]
        return Point(theta, margins, gradient + self.l2 * theta)

    def cost(self, point: Point) -> float:
        costs = row_costs(self._scores(point.margins), self.terms.y)
        return float(self._row_weights() @ costs) + self.penalty(point.theta)

    def hessian_root(self, point: Point, columns: Indices) -> Root:
        """A row adds the covariance of the contrasts under its probabilities, times x xᵀ."""
        X, contrasts = self.terms.X, self.terms.contrasts
        h, weights = softmax(self._scores(point.margins)).T, self._row_weights()

        def deviations() -> Iterator[tuple[Array, Array]]:
            """Blocks of X, with how far each class (axis 0) is from each mean contrast (axis 1)."""
            for rows in row_blocks(len(X), self.terms.width + contrasts.size):
                away = contrasts[:, :, None] - contrasts.T @ h[:, rows]
                yield X[rows], away * np.sqrt(weights[rows] * h[:, None, rows])

        def blocks() -> Iterator[Array]:
            for block, away in deviations():
                yield from (_products(each.T, block)[:, columns - 1] for each in away)

        count, width = contrasts.shape[1], X.shape[1] + 1
        gram = np.zeros((count, width, count, width))
        for block, away in deviations():
            terms = np.ones((width, len(block)))
            terms[1:] = block.T
            for a, b in combinations_with_replacement(range(count), 2):
                checkpoint()
                gram[a, :, b] += (terms * np.einsum("ki,ki->i", away[:, a], away[:, b])) @ terms.T
                gram[b, :, a] = gram[a, :, b]
        chosen = gram.reshape(count * width, -1)[np.ix_(columns - 1, columns - 1)]
        return square_root(blocks, self.l2[columns], chosen)


@np.errstate(all="ignore")
def fit_softmax(
    X: ArrayLike,
    y: ArrayLike,
    lam: float = 0.0,
    *,
    standardise: bool = False,
    weights: ArrayLike | None = None,
) -> Fit:
    """The θ that minimises the mean of −log h(own class), plus (λ / 2m) Σ θₖⱼ² for j ≥ 1.

    y holds 0 … K − 1. `theta` has a row for each class, and its rows add up to 0. If only some
    classes can be told apart without error, the status is quasi_separated.
    """
    check_penalty(lam, "l2")
    X = as_features(X)
    y = as_classes(y, weights_or_ones(weights, len(X)))
    binary, classes = Problem.checked(X, y == 0, weights), int(y.max()) + 1
    if classes == 1:
        return Fit(np.zeros((1, binary.terms.width)), 0.0, Status.single_class)
    binary = penalise(binary, lam, "l2", term_sizes(binary.terms, standardise, binary.weights))
    redundant: list[int] = []
    if not lam:
        null_space = find_null_space(binary.terms, binary.free, binary.present)
        binary, redundant = replace(binary, free=null_space.kept), null_space.repeated.tolist()
    problem = _SoftmaxProblem.of(binary, y, classes)
    quick = _fit_large(problem, binary)
    start = quick.theta if quick else _approach(problem)
    found = conclude(problem, quick if quick and quick.proved else search(problem, start), search)
    theta = binary.terms.units.to_original(problem.terms.by_class(found.theta))
    return Fit(theta, found.cost, found.status, tuple(redundant))


def _approach(problem: _SoftmaxProblem) -> Array | None:
    """A start for Newton's method, by BFGS, where one Hessian costs as much as dozens of steps."""
    if len(problem.free) < MANY_UNKNOWNS or not problem.penalised:
        return None
    point = problem.first_point(None)
    bfgs = Bfgs(problem.invert(problem.hessian_root(point, problem.free)))
    for step in steps(problem, point, bfgs, most=100):
        if step.decrement < 1e-11:
            break
    return step.start.theta


def _fit_large(problem: _SoftmaxProblem, binary: Problem) -> Minimum | None:
    """BFGS from the fit to a sample. With no penalty, a Newton step must still prove a minimum."""
    y, size = problem.terms.y, 1000 + 20 * len(problem.free)
    if len(y) < 3 * size:
        return None
    rows = spread(len(y), size)
    part = binary.take(rows, binary.weighted(np.full(len(rows), len(y) / len(rows)), rows))
    # A slight penalty, as the sample may be separable where the whole is not.
    ridge = 0.1 * Scaling.learn(part.terms.units.apply(part.terms.X)).scale ** 2
    part = replace(part, l2=part.l2 + np.r_[0.1, ridge])
    sample = _SoftmaxProblem.of(part, y[rows], len(problem.terms.contrasts))
    point, _ = minimise(sample, sample.first_point(None), tolerance=len(sample.free))
    bfgs = Bfgs(sample.invert(sample.hessian_root(point, sample.free)))
    for step in steps(problem, problem.at(point.theta), bfgs, most=30):
        if arrived := step.decrement < (1e-15 if problem.penalised else 1e-8):
            break
    theta = step.start.theta + step.change
    if arrived and problem.penalised:
        return Minimum(theta, problem.cost(step.start))
    return Minimum(theta, np.nan, proved=False)
