"""About how long fits take on one core. `python -m benchmarks estimates` checks the figures."""


def fitting(rows: int, terms: int, fits: float = 1, *, l1: bool = False) -> float:
    """Seconds for this many fits of a model, each started from the one before."""
    one = 5e-4 + 3e-8 * rows * terms + 2e-10 * rows * terms**2 + 1e-9 * terms**3
    return fits * one * (3 if l1 else 1)


def passes(rows: int, terms: int, count: float) -> float:
    """Seconds for this many evaluations of the cost and its gradient."""
    return count * (3e-5 + 3e-8 * rows + 1e-9 * rows * terms)
