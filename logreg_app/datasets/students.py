"""The twenty made-up students with whom the course begins."""

import numpy as np

HOURS = np.arange(1, 21) / 2
PASSED = np.array([0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1], dtype=float)
