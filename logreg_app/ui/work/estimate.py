"""About how long fits take on one core. `python -m benchmarks estimates` checks the figures."""


def fitting(
    rows: int, terms: int, fits: float = 1, *, l1: bool = False, lam: float = 1, degree: int = 1
) -> float:
    """Seconds for this many fits of a model, each started from the one before, down to `lam`."""
    one = 5e-4 + 5e-9 * rows * terms + 1e-10 * rows * terms**2 + 1e-10 * terms**3
    # Powers of a feature are nearly collinear, which costs many steps without an L2 penalty.
    if degree > 1 and l1:
        one *= 1 + terms / (16 if lam < 0.01 else 160)
    elif degree > 1 and not lam:
        one *= 1 + terms / 30
    return fits * one * (2 if l1 else 1)


def passes(rows: int, terms: int, count: float) -> float:
    """Seconds for this many evaluations of the cost and its gradient."""
    return count * (3e-5 + 3e-8 * rows + 1e-9 * rows * terms)
