"""Newton's step under an L1 penalty, by an active-set method.

Once the sign of every θⱼ is fixed, Σ|θⱼ| is linear and the step is one linear system. So the
search is for the signs: a term leaves when it reaches 0, and enters when the data pull on it
harder than the penalty resists. The terms left out are exactly 0.
"""

import numpy as np

from logreg.blocks import Indices, Mask
from logreg.checks import Array
from logreg.interrupt import checkpoint
from logreg.solver.design_matrix import square_root

PULL_ROUNDING = 1e-10


def minimise_quadratic(root: Array, gradient: Array, start: Array, l1: Array) -> Array:
    """The θ that minimises gradient·d + |root d|² / 2 + Σ l1 |θ|, where d = θ − start."""

    def value(theta: Array) -> float:
        image = root @ (theta - start)
        return float(gradient @ (theta - start) + image @ image / 2 + l1 @ np.abs(theta))

    theta, slope, signs = start, gradient, np.sign(start)
    for _ in range(20 + 10 * len(start)):
        checkpoint()
        target = theta + _change_with_signs(root, slope, signs, l1)
        crossing = (target * signs < 0) & (l1 > 0)
        if (crossing & (theta == 0)).any():  # these have only just entered, the wrong way
            signs[crossing & (theta == 0)] = 0
            continue
        if crossing.any():
            all_stopped = np.where(crossing, 0.0, target)
            theta = min(_until_first_zero(theta, target, crossing), all_stopped, key=value)
        else:
            theta = target
        slope, signs = gradient + root @ (theta - start) @ root, np.sign(theta)
        if not crossing.any():
            excess = np.where((theta == 0) & (l1 > 0), np.abs(slope) - (1 + PULL_ROUNDING) * l1, 0)
            if excess.max() <= 0:
                break
            entering = _entering(root, excess, most=2 + int(np.count_nonzero(theta)) // 4)
            signs[entering] = -np.sign(slope[entering])
    return theta


def _entering(root: Array, excess: Array, most: int) -> Indices:
    """The strongest pulls enter together, few enough that most of them will stay.

    Of terms that are copies, any could take the weight. The first does, not the one that rounding
    favours.
    """
    pulled = np.flatnonzero(excess > 0)
    lengths = np.linalg.norm(root[:, pulled], axis=0)
    order = np.argsort(-excess[pulled] / lengths * (1 - 1e-6 * pulled))[:most]
    units = root[:, pulled[order]] / lengths[order]
    is_copy = (np.triu(np.abs(units.T @ units), 1) > 1 - 1e-12).any(axis=0)
    return np.asarray(pulled[order[~is_copy]])


def _change_with_signs(root: Array, slope: Array, signs: Array, l1: Array) -> Array:
    active = (signs != 0) | (l1 == 0)
    columns = root[:, active]
    hessian = square_root(lambda: [columns], np.zeros(columns.shape[1]))
    change = np.zeros(len(signs))
    change[active] = -hessian.solve((slope + l1 * signs)[active])
    return change


def _until_first_zero(theta: Array, target: Array, crossing: Mask) -> Array:
    shares = theta[crossing] / (theta - target)[crossing]
    stopped = theta + shares.min() * (target - theta)
    stopped[np.flatnonzero(crossing)[shares.argmin()]] = 0.0
    return stopped
