"""The solver's tables on disk: their names, their format, and mapping one into a process."""

from __future__ import annotations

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
    """Float32 values, then a CRC-32 of the file's name and those values."""

    def __init__(self, file: Path) -> None:
        data = np.memmap(file, np.uint8, "r")
        if len(data) < 8 or bytes(data[-4:]) != checksum(file, data[:-4]):
            raise ValueError("damaged")
        self.array: Array = np.asarray(data[:-4]).view("<f4")


def checksum(file: Path, data: Array) -> bytes:
    return zlib.crc32(data.data, zlib.crc32(file.name.encode())).to_bytes(4, "little")


def is_whole(file: Path) -> bool:
    return _read(file) is not None


def load(name: str) -> Stored | None:
    return _read(path(name))


def _read(file: Path) -> Stored | None:
    try:
        stat = file.stat()
        return _mapped(file, (stat.st_ino, stat.st_size, stat.st_mtime_ns))
    except (OSError, ValueError):
        return None


@lru_cache(maxsize=len(NAMES))
def _mapped(file: Path, stamp: object) -> Stored:
    return Stored(file)
