"""The solver's tables on disk: their names, their format, and mapping one into a process.

A file holds float32 values, then a CRC-32 of the file's name and those values. A name such as
"points" is for the published rules, and a house table's name spells out its rules.
"""

from __future__ import annotations

import os
import re
import threading
import time
import zlib
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

import numpy as np

from oddice.base.errors import OddiceError
from oddice.base.messages import tr
from oddice.base.paths import cache_dir
from oddice.base.terminal import takes_commands
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import BOXES, PUBLISHED, Rules
from oddice.inverted.solver.goals import GOALS, mask_of

VERSION = 1
TOTALS = "totals"
NAMES = (*GOALS, TOTALS)
HOUSE_TABLES = 8
"""The most tables that are kept for house rules. Each has at most 34 MB."""
IN_USE_FOR = 3600
"""Seconds after its last use for which no page can have a house table replaced."""
SHIPPED = Path(__file__).with_name("tables")
"""Only the zip for Windows has this folder. Nothing is written there."""

_HOUSE_NAME = re.compile(r"points-dice(\d)-rolls(\d)-bonus(\d+)-boxes([0-9a-f]{5})")
_CHECKING = threading.Lock()


class TableUnavailable(OddiceError):
    """A table that is missing and can't be built."""


def path(name: str) -> Path:
    return cache_dir() / f"{name}-v{VERSION}.table"


def kept_at(name: str) -> Path:
    """A shipped table comes first, unless it is damaged."""
    shipped = SHIPPED / path(name).name
    return shipped if is_whole(shipped) else path(name)


def name_of(goal: str, rules: Rules) -> str:
    if rules.is_published:
        return goal
    boxes = mask_of(frozenset(rules.boxes), PUBLISHED.boxes)
    return f"{goal}-dice{rules.dice}-rolls{rules.rolls}-bonus{rules.bonus}-boxes{boxes:05x}"


def read_name(name: str) -> tuple[str, Rules]:
    """The goal and the rules that `name_of` was given."""
    if not (match := _HOUSE_NAME.fullmatch(name)):
        return name, PUBLISHED
    dice, rolls, bonus, mask = match.groups()
    boxes = [box for bit, box in enumerate(BOXES) if int(mask, 16) >> bit & 1]
    return "points", Rules(int(dice), int(rolls), int(bonus), boxes)


def lock(name: str) -> Path:
    """House tables share a lock file, so that only one of them is built at a time."""
    return path(name if name in NAMES else "house").with_suffix(".lock")


def note_use(name: str) -> None:
    """A house table's time of access says when it was last used."""
    if name not in NAMES:
        with suppress(OSError):
            os.utime(path(name), ns=(time.time_ns(), path(name).stat().st_mtime_ns))


def has_room() -> bool:
    """Whether one more house table can be kept without replacing one that is in use."""
    in_use = [used for used, _ in _house_tables() if used > time.time() - IN_USE_FOR]
    return len(in_use) < HOUSE_TABLES


def make_room(name: str) -> None:
    """Delete the house tables that were used longest ago, and what stopped builds have left."""
    others = [file for _, file in _house_tables() if file != path(name)]
    litter = [*cache_dir().glob("points-dice*.part"), *cache_dir().glob("points-dice*.progress")]
    for file in others[HOUSE_TABLES - 1 :] + litter:
        with suppress(OSError):
            file.unlink()


def _house_tables() -> list[tuple[float, Path]]:
    """Each with the time of its last use, the latest first."""
    tables = []
    for file in cache_dir().glob("points-dice*.table"):
        with suppress(OSError):
            tables.append((file.stat().st_atime, file))
    return sorted(tables, reverse=True)


def command(name: str) -> str:
    """What to type to build this table."""
    goal, rules = read_name(name)
    if rules.is_published:
        return f"oddice tables {goal}"
    flags = f"--dice {rules.dice} --rolls {rules.rolls} --bonus {rules.bonus}"
    if rules.boxes != PUBLISHED.boxes:
        flags += f" --boxes {' '.join(map(str, rules.boxes))}"
    return f"oddice tables {flags}"


NOT_READY = tr("The solver could not get ready. Check that this computer’s disk is not full.")
"""For a teacher who can't be asked to type a command."""


def no_room(name: str) -> TableUnavailable:
    if not takes_commands():
        words = tr("The solver is busy with other house rules. Try again in an hour.")
        return TableUnavailable(words)
    return TableUnavailable(
        tr(
            "The solver keeps tables for {count} sets of house rules, and all are in use. "
            'Try again in an hour, or ask whoever set up oddice to run "{command}".',
            count=HOUSE_TABLES,
            command=command(name),
        )
    )


def unwritable(name: str) -> TableUnavailable:
    if not takes_commands():
        return TableUnavailable(NOT_READY)
    return TableUnavailable(
        tr(
            "The solver's \"{name}\" table is missing from {folder}, which can't be written to. "
            'Ask whoever set up oddice to run "{command}", or set ODDICE_HOME to another folder.',
            name=name,
            folder=cache_dir(),
            command=command(name),
        )
    )


class Stored:
    """A table's values, mapped read-only. It is hashable, as an array is not."""

    def __init__(self, array: Array) -> None:
        self.array = array


def load(name: str) -> Stored | None:
    """None if the table is missing or damaged."""
    return _read(kept_at(name))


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
    # Windows can't delete it while a page is reading it.
    with suppress(OSError):
        file.with_suffix(".progress").unlink()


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


@lru_cache(maxsize=len(NAMES) + HOUSE_TABLES)
def _mapped(file: Path, stamp: object) -> Stored | None:
    data = np.memmap(file, np.uint8, "r")
    if len(data) < 8 or bytes(data[-4:]) != _checksum(file, data[:-4]):
        return None
    return Stored(np.asarray(data[:-4]).view("<f4"))
