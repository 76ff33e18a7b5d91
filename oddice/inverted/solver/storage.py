"""The solver's tables on disk: their names, their format, and mapping one into a process.

A file holds float32 values, then a CRC-32 of the file's name and those values.
"""

from __future__ import annotations

import os
import threading
import zlib
from functools import lru_cache
from pathlib import Path

import numpy as np

from oddice.errors import OddiceError
from oddice.inverted.solver.goals import GOALS
from oddice.inverted.solver.hands import Array
from oddice.paths import cache_dir

VERSION = 1
TOTALS = "totals"
NAMES = (*GOALS, TOTALS)

_CHECKING = threading.Lock()


class TableUnavailable(OddiceError):
    """A table that is missing and can't be built."""


def path(name: str) -> Path:
    return cache_dir() / f"{name}-v{VERSION}.table"


def unwritable(name: str) -> TableUnavailable:
    return TableUnavailable(
        f"The solver's \"{name}\" table is missing from {cache_dir()}, which can't be written to. "
        'Ask whoever set up oddice to run "oddice tables", or set ODDICE_HOME to another folder.'
    )


class Stored:
    """A table's values, mapped read-only. It is hashable, as an array is not."""

    def __init__(self, array: Array) -> None:
        self.array = array


def load(name: str) -> Stored | None:
    """None if the table is missing or damaged."""
    return _read(path(name))


def is_whole(file: Path) -> bool:
    return _read(file) is not None


def store(name: str, values: Array) -> None:
    """Only for the holder of the table's lock file."""
    file = path(name)
    draft, data = file.with_suffix(".part"), values.astype("<f4", copy=False).ravel()
    with draft.open("wb") as out:
        out.writelines([data.data, _checksum(file, data)])
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
    file.with_suffix(".progress").unlink(missing_ok=True)


def note_progress(name: str, done: float) -> None:
    path(name).with_suffix(".progress").write_text(str(done))


def progress(name: str) -> float:
    """The share that the table's builder has last noted."""
    try:
        return float(path(name).with_suffix(".progress").read_text())
    except (OSError, ValueError):
        return 0.0


def _checksum(file: Path, data: Array) -> bytes:
    return zlib.crc32(data.data, zlib.crc32(file.name.encode())).to_bytes(4, "little")


def _read(file: Path) -> Stored | None:
    try:
        stat = file.stat()
        # Of many pages that ask at once, one checks the file and the rest use its answer.
        with _CHECKING:
            return _mapped(file, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=len(NAMES))
def _mapped(file: Path, stamp: object) -> Stored | None:
    data = np.memmap(file, np.uint8, "r")
    if len(data) < 8 or bytes(data[-4:]) != _checksum(file, data[:-4]):
        return None
    return Stored(np.asarray(data[:-4]).view("<f4"))
