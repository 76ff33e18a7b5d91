"""The solver's tables on disk: built once, checked, and mapped into every process that asks.

A process of its own builds each table, since reloading a page ends the kernel that asked.
"""

from __future__ import annotations

import os
import sys
import time
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from oddice.errors import OddiceError
from oddice.inverted.card import BOXES, Card
from oddice.inverted.solver.goals import GOALS, Goal
from oddice.inverted.solver.hands import Array
from oddice.inverted.solver.induction import Progress, Solution, solve
from oddice.paths import cache_dir
from oddice.progress_bar import progress_bar

if TYPE_CHECKING:
    from subprocess import Popen

VERSION = 1
TOTALS = "totals"
NAMES = (*GOALS, TOTALS)
SMALL = 8
"""A card with no more open boxes than this is solved on the spot."""

_builders: dict[Path, Popen[bytes]] = {}


class TableUnavailable(OddiceError):
    """A table that is missing and can't be built."""


def path(name: str) -> Path:
    return cache_dir() / f"{name}-v{VERSION}.table"


def solution(goal: Goal, card: Card) -> Solution:
    """A solution that covers this card, once its table is there."""
    if len(card.open) <= SMALL:
        return _small_solution(goal, card.open)
    return _whole_solution(goal, _wait_for(goal.name))


def wait_for(name: str) -> Array:
    return _wait_for(name).array


def building(name: str, card: Card | None = None) -> float | None:
    """None if the table is ready, or this card needs none. Otherwise how far it has got."""
    if (card and len(card.open) <= SMALL) or _open(name):
        return None
    if sys.platform == "emscripten":
        from oddice.inverted.solver.fetching import fetch

        return fetch(path(name))
    _start(name)
    with suppress(OSError, ValueError):
        return float(path(name).with_suffix(".progress").read_text())
    return 0.0


class _Table:
    """Float32 values, then a CRC-32 of the file's name and those values."""

    def __init__(self, file: Path) -> None:
        data = np.memmap(file, np.uint8, "r")
        if len(data) < 8 or bytes(data[-4:]) != _checksum(file, data[:-4]):
            raise ValueError("damaged")
        self.array: Array = np.asarray(data[:-4]).view("<f4")


def _checksum(file: Path, data: Array) -> bytes:
    return zlib.crc32(data.data, zlib.crc32(file.name.encode())).to_bytes(4, "little")


def is_whole(file: Path) -> bool:
    return _read(file) is not None


def _open(name: str) -> _Table | None:
    return _read(path(name))


def _read(file: Path) -> _Table | None:
    try:
        stat = file.stat()
        return _mapped(file, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=len(NAMES))
def _mapped(file: Path, stamp: object) -> _Table:
    return _Table(file)


@lru_cache(maxsize=len(NAMES))
def _whole_solution(goal: Goal, table: _Table) -> Solution:
    return Solution(goal, table.array.reshape(2 ** len(BOXES), goal.standings))


@lru_cache(maxsize=64)
def _small_solution(goal: Goal, boxes: frozenset[int]) -> Solution:
    return solve(goal, boxes)


def _wait_for(name: str) -> _Table:
    if table := _open(name):
        return table
    if sys.platform == "emscripten":
        from oddice.inverted.solver.fetching import fetch_now

        fetch_now(path(name))
    with progress_bar(f"Solving Inverted Dice ({name})") as show:
        while not (table := _open(name)):
            show(building(name) or 0)
            time.sleep(0.2)
        show(1)
    if builder := _builders.pop(path(name), None):
        builder.wait()
    return table


def _start(name: str) -> None:
    import subprocess

    from filelock import FileLock, Timeout

    file = path(name)
    if builder := _builders.get(file):
        if builder.poll() is None:
            return
        del _builders[file]
        if builder.returncode > 0:
            raise TableUnavailable(
                f'The solver\'s "{name}" table could not be built in {file.parent}. '
                f'Run "oddice tables {name}" to see why.'
            )
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        if not os.access(file.parent, os.W_OK):
            raise PermissionError
        with FileLock(file.with_suffix(".lock"), timeout=0):
            pass
    except Timeout:
        return
    except OSError:
        raise _unwritable(name) from None
    quiet = subprocess.DEVNULL
    _builders[file] = subprocess.Popen(
        [sys.executable, "-P", "-c", f"import {__name__} as t; t.build({name!r}, patience=1)"],
        stdin=quiet,
        stdout=quiet,
        stderr=quiet,
        start_new_session=True,
    )


def _unwritable(name: str) -> TableUnavailable:
    return TableUnavailable(
        f"The solver's \"{name}\" table is missing from {cache_dir()}, which can't be written to. "
        'Ask whoever set up oddice to run "oddice tables", or set ODDICE_HOME to another folder.'
    )


def build(name: str, progress: Progress | None = None, patience: float = -1) -> None:
    """Build the table in this process, unless it is there or another is slow to let go of it."""
    from filelock import FileLock, Timeout

    file = path(name)
    note, draft = file.with_suffix(".progress"), file.with_suffix(".part")

    def report(done: float) -> None:
        note.write_text(str(done))
        if progress:
            progress(done)

    if _open(name):
        return
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(file.with_suffix(".lock"), timeout=patience):
            if _open(name):
                return
            report(0)
            data = _compute(name, report).astype("<f4", copy=False).ravel()
            with draft.open("wb") as out:
                out.writelines([data.data, _checksum(file, data)])
                out.flush()
                os.fsync(out.fileno())
            draft.replace(file)
            note.unlink()
    except Timeout:
        return
    except OSError as error:
        raise _unwritable(name) from error


def _compute(name: str, progress: Progress) -> Array:
    if name != TOTALS:
        return solve(GOALS[name], progress=progress).table
    from oddice.inverted.solver.totals import chances_of_totals

    build("points")
    return chances_of_totals(solution(GOALS["points"], Card()), Card(), progress)
