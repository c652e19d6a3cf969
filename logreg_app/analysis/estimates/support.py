"""Tell cases that are unlike any in the data, such as a high bill for no services."""

import numpy as np

from logreg.blocks import Indices, row_blocks
from logreg.checks import Array, weights_or_ones
from logreg.scaling import Scaling

RIDGE = 1e-9  # keeps the correlations invertible where some inputs fix another exactly


class Support:
    """How far each input ever lies from what a linear regression on the others expects of it."""

    def __init__(self, inputs: Array, weights: Array | None) -> None:
        self.scaling = Scaling.learn(inputs, weights)
        shares = weights_or_ones(weights, len(inputs))
        shares = shares / shares.sum()
        correlation = RIDGE * np.eye(inputs.shape[1])
        for rows in row_blocks(*inputs.shape):
            scaled = self.scaling.apply(inputs[rows])
            correlation += (scaled.T * shares[rows]) @ scaled
        precision = np.linalg.inv(correlation)
        self.to_residuals = precision / precision.diagonal()
        blocks = row_blocks(*inputs.shape)
        residuals = (self.scaling.apply(inputs[rows]) @ self.to_residuals for rows in blocks)
        ends = np.vstack([(block.min(axis=0), block.max(axis=0)) for block in residuals])
        self.low, self.high = ends.min(axis=0), ends.max(axis=0)

    def excess(self, inputs: Array, columns: Indices) -> Array:
        """How far each row lies beyond the range seen in those columns, in widths of that range."""
        residuals = self.scaling.apply(inputs) @ self.to_residuals[:, columns]
        low, high = self.low[columns], self.high[columns]
        beyond = np.maximum(low - residuals, residuals - high) / np.maximum(high - low, 1e-4)
        return beyond.max(axis=1, initial=0.0)
