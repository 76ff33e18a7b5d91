"""Solving a whole table on several cores. Run as a program, this is one of the crew.

Threads would spend much of their time handing over Python's lock, so each core has a process, with
its own copy of the table. After each level the others send their shares, and are sent the whole.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO

import numpy as np

from oddice.inverted.odds.hands import Array
from oddice.inverted.solver import storage
from oddice.inverted.solver.goals import check_goal
from oddice.inverted.solver.induction import Progress, Solution, begin, levels

MOST_CORES = 4
SHARED_FROM = 40
"""Each process solves a level of fewer batches than this for itself."""


def solve_together(name: str, progress: Progress) -> Array:
    """The share of a process that has died, or never started, is solved here."""
    solution, done = _begin(name), 1
    is_big = any(len(batches) >= SHARED_FROM for batches in levels(solution))
    cores = min(os.cpu_count() or 1, MOST_CORES) if is_big else 1
    with _one_thread(), ExitStack() as stack:
        crew = [stack.enter_context(_member(name, place, cores)) for place in range(1, cores)]
        for batches in levels(solution):
            level = np.concatenate(batches)
            if len(batches) < SHARED_FROM:
                _fill(solution, batches)
            else:
                _fill(solution, batches[::cores])
                for place, (shares, _) in enumerate(crew, 1):
                    if not _receive(shares, solution, np.concatenate(batches[place::cores])):
                        _fill(solution, batches[place::cores])
                for _, orders in crew:
                    _send(orders, solution, level)
            done += len(level)
            progress(done / len(solution.table))
    return solution.table


def _take_part(name: str, place: int, cores: int, shared_from: int) -> None:
    """It ends at its next exchange if the process that started it has gone."""
    solution = _begin(name)
    for batches in levels(solution):
        if len(batches) < shared_from:
            _fill(solution, batches)
            continue
        _fill(solution, batches[place::cores])
        _send(sys.stdout.buffer, solution, np.concatenate(batches[place::cores]))
        if not _receive(sys.stdin.buffer, solution, np.concatenate(batches)):
            return


@contextmanager
def _member(name: str, place: int, cores: int) -> Iterator[tuple[IO[bytes] | None, ...]]:
    """The pipes from it and to it."""
    import subprocess

    command = [sys.executable, "-P", "-m", __name__, name, *map(str, (place, cores, SHARED_FROM))]
    pipe = subprocess.PIPE
    try:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL)
    except OSError:
        yield None, None
        return
    try:
        yield process.stdout, process.stdin
    finally:
        process.kill()
        process.communicate()


@contextmanager
def _one_thread() -> Iterator[None]:
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1):
        yield


def _begin(name: str) -> Solution:
    goal, rules = storage.read_name(name)
    return begin(check_goal(goal, rules), rules.boxes)


def _fill(solution: Solution, batches: list[Array]) -> None:
    for masks in batches:
        solution.fill(masks)


def _send(pipe: IO[bytes] | None, solution: Solution, masks: Array) -> None:
    with suppress(OSError):
        if pipe:
            pipe.write(solution.table.take(masks, axis=0).data)
            pipe.flush()


def _receive(pipe: IO[bytes] | None, solution: Solution, masks: Array) -> bool:
    size = len(masks) * solution.table[0].nbytes
    if not pipe or len(data := pipe.read(size)) < size:
        return False
    solution.table[masks] = np.frombuffer(data, solution.table.dtype).reshape(len(masks), -1)
    return True


if __name__ == "__main__":
    with _one_thread():
        _take_part(sys.argv[1], *map(int, sys.argv[2:]))
