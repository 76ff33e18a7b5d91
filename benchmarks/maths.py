"""Inverted Dice's odds, simulation and solver, and the reader of class files.

The names of parts, such as `points_table`, run only those.
"""

import json
import os
import subprocess
import sys
import tempfile
import timeit
import tracemalloc
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from pathlib import Path
from time import process_time

import numpy as np

from benchmarks import seconds
from oddice import die, inverted
from oddice.base.paths import cache_dir
from oddice.inverted.solver import storage
from oddice.sheets.files.writing import to_csv, to_xlsx
from oddice.sheets.reading import read_bytes

_ICEPOOL = """
import icepool, time
start = time.{clock}()
{}
print(time.{clock}() - start)
"""
_BUILD = """
from oddice.inverted.solver import precompute
precompute.build("points")
print(int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) / 1e3)
"""


def python(code: str) -> float:
    return float(subprocess.check_output([sys.executable, "-c", code]))


def timed(command: list[str]) -> tuple[float, float, float]:
    """The number that a program prints, the seconds that it takes, and its processor time."""
    before = os.times()
    printed = float(subprocess.check_output(command))
    after = os.times()
    user = after.children_user - before.children_user
    system = after.children_system - before.children_system
    return printed, after.elapsed - before.elapsed, user + system


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def distributions() -> None:
    """oddice caches nothing here. icepool does, so each of its runs is a new process."""
    for dice, sides in ((5, 6), (100, 6), (10, 20), (30, 20)):
        ours = seconds(lambda: dict(inverted.distribution(dice, sides)), 3)
        inverse = f"{sum(range(sides + 1))} - icepool.d({sides}).pool({dice}).unique().sum()"
        theirs = min(python(_ICEPOOL.format(inverse, clock="perf_counter")) for _ in range(3))
        print(f"{dice}d{sides}: {1e3 * ours:.2f} ms, {theirs / ours:.0f}× icepool")


def algebra() -> None:
    """Both sides end with the number of ways to get each sum. The times are the processor's."""
    ours = min(timeit.repeat(lambda: 100 @ die(20), timer=process_time, number=1, repeat=5))
    for way in ("100 @ icepool.d(20)", "sum([icepool.d(20)] * 100)", "4 @ (25 @ icepool.d(20))"):
        theirs = min(python(_ICEPOOL.format(way, clock="process_time")) for _ in range(3))
        print(f"100 @ die(20): {1e3 * ours:.1f} ms, {theirs / ours:.0f}× {way}")


def rolls() -> None:
    def obvious() -> object:
        dice = np.random.default_rng(1).integers(1, 7, (10**7, 5))
        return sum(face * ~(dice == face).any(axis=1) for face in range(1, 7))

    ours = partial(inverted.simulate, 10**7, seed=1)
    time, memory = seconds(ours, 3), peak_bytes(ours) / ours().nbytes
    print(
        f"simulate: {time:.3f} s, {seconds(obvious, 3) / time:.0f}× NumPy, {memory:.2f}× its result"
    )


def points_table() -> None:
    """C on one core, and a new Python that builds and stores the table, each at its fastest."""
    program, source = cache_dir() / "solve", Path(__file__).with_name("solve.c")
    flags = ["-O3", "-march=native", "-ffast-math", "-DREAL=float"]
    subprocess.run(["cc", *flags, source, "-o", program], check=True)
    theirs, ours = [], []
    for _ in range(3):
        storage.path("points").unlink(missing_ok=True)
        theirs.append(timed([str(program), "points"]))
        ours.append(timed([sys.executable, "-c", _BUILD]))
    value, c_wall, c_processor = min(theirs, key=itemgetter(1))
    memory, wall, processor = min(ours, key=itemgetter(1))
    assert abs(inverted.outlook() - value) < 0.001
    print(
        f"points table: {memory:.0f} MB a process; {wall:.1f} s against {c_wall:.1f} s in C,"
        f" {wall / c_wall:.2f}×; processor time {processor:.1f} s against {c_processor:.1f} s,"
        f" {processor / c_processor:.2f}×"
    )


def house_tables() -> None:
    """Checks the reference's whole cards, which take too long for the tests."""
    reference = Path(__file__).parents[1] / "tests/reference/variants.json"
    for case in json.loads(reference.read_text())["house_rules"]:
        if not case["scored"]:
            card = inverted.Card(rules=inverted.Rules(case["dice"], case["rolls"], case["bonus"]))
            time, value = seconds(partial(inverted.outlook, card)), inverted.outlook(card)
            assert abs(value - case["points"]) < 0.001
            print(f"{card.rules.describe()}: {time:.0f} s, {value:.4f}")
    time = seconds(partial(inverted.outlook, inverted.Card(rules=inverted.QUICK)))
    print(f"the quick game: {1e3 * time:.0f} ms")


def solver() -> None:
    advise = partial(inverted.advise, inverted.Card({3, 9}, {20}), [1, 2, 3, 3, 4])
    print(f"advise: {1e3 * seconds(advise, 20):.2f} ms")
    totals: list[int] = []
    time = seconds(lambda: totals.extend(inverted.simulate_totals("optimal", 100_000, seed=1)))
    margin = 1.96 * np.std(totals) / len(totals) ** 0.5
    print(
        f"100,000 games: {time:.1f} s, mean {np.mean(totals):.2f} ± {margin:.2f}, solver"
        f" {inverted.outlook():.4f}"
    )
    time, exact = seconds(inverted.final_totals), inverted.final_totals()
    print(f"final totals: {time:.0f} s, mean {sum(t * p for t, p in exact.items()):.6f}")


def class_files() -> None:
    for count in (10_000, 100_000):
        faces = inverted.roll_faces(count, seed=1).tolist()
        rows = [
            ["Name", *(f"Die {n}" for n in range(1, 6))],
            *([f"S{i % 30}", *f] for i, f in enumerate(faces)),
        ]
        for kind, data in (("csv", to_csv(rows)), ("xlsx", to_xlsx({"Rolls": rows}))):
            read = partial(read_bytes, data)
            print(
                f"{count:,} rows of {kind}: {seconds(read):.2f} s, {peak_bytes(read) / 1e6:.0f} MB"
            )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["ODDICE_HOME"] = home
        parts = distributions, algebra, rolls, points_table, house_tables, solver, class_files
        for part in parts:
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part()
