"""Tell cases that are unlike any in the data, such as a high bill for no services."""

import numpy as np

from logreg.blocks import Indices, row_blocks
from logreg.checks import Array, weights_or_ones
from logreg.scaling import Scaling

RIDGE = 1e-9  # keeps the correlations invertible where some inputs fix another exactly


class Support:
    """How far some inputs ever lie from what a linear regression on the others expects of them."""

    def __init__(
        self, inputs: Array, weights: Array | None, columns: Indices, cases: Array
    ) -> None:
        """`cases` are the inputs that will be given other values in these `columns`."""
        scaling = Scaling.learn(inputs, weights)
        shares = weights_or_ones(weights, len(inputs))
        shares = shares / shares.sum()
        correlation = RIDGE * np.eye(inputs.shape[1])
        for rows in row_blocks(*inputs.shape):
            scaled = scaling.apply(inputs[rows])
            correlation += (scaled.T * shares[rows]) @ scaled
        precision = np.linalg.inv(correlation)
        to_residuals = (precision / precision.diagonal() / scaling.scale[:, None])[:, columns].T
        blocks = (inputs[rows] - scaling.center for rows in row_blocks(*inputs.shape))
        residuals = (to_residuals @ block.T for block in blocks)
        ends = np.vstack([(block.min(axis=1), block.max(axis=1)) for block in residuals])
        self.low, self.high = ends.min(axis=0)[:, None], ends.max(axis=0)[:, None]
        self.center, self.slopes = scaling.center[columns], to_residuals[:, columns]
        to_residuals[:, columns] = 0
        self.from_others = to_residuals @ (cases - scaling.center).T

    def excess(self, values: Array) -> Array:
        """How far each case lies beyond the range seen, in its widths, when given these values."""
        residuals = self.from_others + (self.slopes @ (values - self.center))[:, None]
        beyond = np.maximum(self.low - residuals, residuals - self.high)
        return (beyond / np.maximum(self.high - self.low, 1e-4)).max(axis=0, initial=0.0)
