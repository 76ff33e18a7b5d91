"""Run each as a module from the root. docs/developer/benchmarks.md has the figures."""

import time
from collections.abc import Callable, Sequence


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    """The best of so many runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def p95(values: Sequence[float]) -> float:
    return sorted(values)[int(0.95 * (len(values) - 1))]
