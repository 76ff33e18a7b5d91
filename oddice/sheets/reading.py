"""Reading a class's recorded rolls, from a file or from pasted cells."""

from __future__ import annotations

import warnings
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

from oddice.base.errors import InvalidInput, quote
from oddice.sheets.cells import read_cells, text_at
from oddice.sheets.choices import Choices
from oddice.sheets.files import opening
from oddice.sheets.proposing import propose
from oddice.sheets.rolls import ClassRolls
from oddice.sheets.values import whole

if TYPE_CHECKING:
    import pandas as pd

_WARNINGS_SHOWN = 5
_OTHER_DICE = (
    "If other dice were rolled, give --dice, --sides and --values, or those keywords in Python."
)


def read_rolls(
    path: str | PathLike[str],
    *,
    roles: Mapping[str, str] | None = None,
    turned: bool | None = None,
    sheets: str | Iterable[str] | None = None,
    values: str | None = None,
    tables: Iterable[int] | None = None,
    dice: int | None = None,
    sides: int | None = None,
) -> pd.DataFrame:
    """A row for each roll in the CSV, TSV, xlsx, xls or ods file at `path`, as a DataFrame.

    Its columns are `row`, `student`, each die, and `result`, which for other dice than the game's
    is the sum. For single dice they are `row`, `student` and `face`. `.attrs` says how the file was
    understood, and what was left out. A warning names wrong results and numbers that were not read.

    The layout is inferred, and an ambiguous file's error names the option that settles it.
    `roles` maps a column's letter to "result", "face", "count", "die", "dice", "name" or "ignore".
    `turned` swaps rows and columns. `sheets` names those to read, and `tables` picks among several
    on a sheet, from 1. A roll is of so many `dice` with so many `sides`, and `values` is "faces",
    "sums" or "results".

    >>> from importlib.resources import files
    >>> import oddice
    >>> rolls = oddice.read_rolls(files("oddice.data") / "class-rolls" / "simulated-dice.csv")
    >>> list(rolls)
    ['row', 'student', 'die_1', 'die_2', 'die_3', 'die_4', 'die_5', 'result']
    """
    if not isinstance(path, str | PathLike):
        raise InvalidInput(f'Give the path of a file, such as "rolls.csv", not {quote(path)}.')
    rolls = read_file(Path(path), Choices.of(roles, turned, sheets, values, tables, dice, sides))
    remarks = rolls.mismatches + rolls.warnings
    if len(remarks) > _WARNINGS_SHOWN:
        remarks[_WARNINGS_SHOWN:] = [f"And {len(remarks) - _WARNINGS_SHOWN} more, in .attrs."]
    if remarks:
        warnings.warn(" ".join(remarks), stacklevel=2)
    return rolls.to_frame()


def read_file(path: Path, choices: Choices | None = None) -> ClassRolls:
    try:
        with path.open("rb") as file:
            return read_bytes(file.read(opening.MAX_BYTES + 1), choices)
    except OSError as error:
        raise InvalidInput(f"Can't read {path}: {error.strerror}.") from None


def read_bytes(data: bytes, choices: Choices | None = None) -> ClassRolls:
    proposal = propose(sheets := read_cells(data), choices)
    counted, doubts = proposal.counted, proposal.doubts
    if doubts:
        raise InvalidInput("\n".join(doubt.for_code() for doubt in doubts[:_WARNINGS_SHOWN]))
    if counted.problem:
        raise InvalidInput(f"{counted.problem!s} {_OTHER_DICE}")
    for bad in counted.bad:
        is_a_number = whole(text_at(sheets[bad.sheet].grid, bad.row, bad.column)) is not None
        raise InvalidInput(f"{bad.words!s} {_OTHER_DICE}" if is_a_number else bad.words)
    return counted.rolls
