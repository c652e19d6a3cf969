"""Seeded two-class data sets to learn on.

Each shape places rows whose labels y are already chosen, so the class balance is exact.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator

from logreg.checks import Array


def study(y: Array, noise: float, random: Generator) -> Array:
    """Hours studied, against passing."""
    hours = 4 + 4 * y + random.normal(0, 0.3 + 3.4 * noise, len(y))
    return np.abs(hours)[:, None]


def clouds(y: Array, noise: float, random: Generator) -> Array:
    """Two round clouds that overlap."""
    centres = np.outer(2 * y - 1, [1.0, 0.7]) + [0.3, 0.2]
    return centres + random.normal(0, 0.2 + 1.6 * noise, centres.shape)


def exams(y: Array, noise: float, random: Generator) -> Array:
    """Two marks out of 100, against admission. Far from 0, they make descent crawl."""
    marks = np.array([52, 50]) + np.outer(y, [20, 22])
    marks += np.outer(random.normal(0, 8, len(y)), [1, -1])
    marks += random.normal(0, 2 + 18 * noise, marks.shape)
    return np.clip(marks, 0, 100)


def moons(y: Array, noise: float, random: Generator) -> Array:
    """Two half circles that hook into each other."""
    angle = random.uniform(0, np.pi, len(y))
    upper_moon = np.column_stack([np.cos(angle) - 0.5, np.sin(angle) - 0.25])
    points = upper_moon * (1 - 2 * y)[:, None]
    return points + random.normal(0, 0.03 + 0.5 * noise, points.shape)


def rings(y: Array, noise: float, random: Generator) -> Array:
    """One class in a ring around the other."""
    angle = random.uniform(0, 2 * np.pi, len(y))
    radius = 1.2 - 0.75 * y
    points = radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)])
    return points + random.normal(0, 0.03 + 0.45 * noise, points.shape)


def xor(y: Array, noise: float, random: Generator) -> Array:
    """Four clouds: the class is 1 where the two features differ in sign."""
    side = random.choice([-1.0, 1.0], len(y))
    points = np.column_stack([side, side * (1 - 2 * y)])
    return points + random.normal(0, 0.1 + noise, points.shape)


SHAPES: dict[str, Callable[[Array, float, Generator], Array]] = {
    shape.__name__: shape for shape in (clouds, study, exams, moons, rings, xor)
}


def make(
    shape: str, size: int = 120, noise: float = 0.5, balance: float = 0.5, seed: int = 0
) -> tuple[Array, Array]:
    """X and y for one of SHAPES. `balance` is the share of rows with y = 1."""
    if shape not in SHAPES:
        raise ValueError(f"shape must be one of {', '.join(SHAPES)}, not {shape!r}")
    if size < 2 or not 0 <= noise <= 1 or not 0 < balance < 1:
        raise ValueError("size must be 2 or more, and noise and balance between 0 and 1")
    random = np.random.default_rng(seed)
    positives = min(max(round(size * balance), 1), size - 1)
    y = (random.permutation(size) < positives).astype(float)
    return SHAPES[shape](y, noise, random).round(2), y
