"""Walk through many rows in pieces that stay in the processor's cache, or pick a few of them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from logreg.interrupt import checkpoint

Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

BLOCK_CELLS = 2**19
GOLDEN_RATIO = (1 + 5**0.5) / 2


def row_blocks(rows: int, columns: int = 0) -> Iterator[slice]:
    # A row also needs room for z, h and the like; and a block is never wider than it is tall.
    size = max(BLOCK_CELLS // (columns + 8), 4 * columns)
    for start in range(0, rows, size):
        checkpoint()
        yield slice(start, start + size)


def spread(rows: int, wanted: int) -> Indices:
    """At least `wanted` positions, or all: one from each equal stretch of the rows.

    The place within a stretch varies, so that a pattern which repeats is not missed.
    """
    stretch = rows // wanted
    if stretch <= 1:
        return np.arange(rows)
    count = np.arange(rows // stretch)
    return count * stretch + (count * (GOLDEN_RATIO * stretch)).astype(np.intp) % stretch
