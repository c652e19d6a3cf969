"""About how long fits take on one core. `python -m benchmarks estimates` checks the figures."""


def fitting(rows: int, terms: int, fits: float = 1, *, l1: bool = False) -> float:
    """Seconds for this many fits of a model, each started from the one before."""
    one = 5e-4 + 5e-9 * rows * terms + 1e-10 * rows * terms**2 + 1e-10 * terms**3
    return fits * one * (1 + terms / 25 if l1 else 1)  # L1 is slowest among collinear terms


def passes(rows: int, terms: int, count: float) -> float:
    """Seconds for this many evaluations of the cost and its gradient."""
    return count * (3e-5 + 3e-8 * rows + 1e-9 * rows * terms)
