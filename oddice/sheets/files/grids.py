"""A sheet's cells as text, and the limits that hold whatever the file's format."""

import datetime
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice
from typing import Any, TypeAlias

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr

Grid: TypeAlias = list[list[str]]

MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_LONG, LONG_ROWS = 10_000, 20
"""A sheet of so few rows may have so many columns."""
MAX_CELLS = 4_000_000
TOP = 50
"""The header is looked for in so many rows."""
UNCALCULATED = "#UNCALCULATED"
"""The text of a formula whose value the file doesn't hold."""
TOO_LONG = tr(
    "This has more than {rows} rows or {cells} cells, which is the limit.",
    rows=MAX_ROWS,
    cells=MAX_CELLS,
)


@dataclass(frozen=True)
class Sheet:
    """A merged range has its text in its first cell only. A text file's sheet has no name."""

    name: str
    grid: Grid
    hidden: bool = False


class Allowance:
    """What one file may still hold, so that many sheets can't multiply the limit."""

    def __init__(self) -> None:
        self._left = MAX_CELLS
        self._empty_rows = 0

    def skip(self, rows: int) -> None:
        """Empty rows cost a file nothing to claim, but take time and memory to list."""
        self._empty_rows += rows
        if self._empty_rows > MAX_ROWS + TOP:
            raise InvalidInput(TOO_LONG)

    def spend(self, cells: int) -> None:
        self._left -= cells
        if self._left < 0:
            raise InvalidInput(TOO_LONG)


def check_place(row: int, column: int) -> None:
    """Refuses a filled cell that lies past the limits. Both are counted from 1."""
    if column > (MAX_COLUMNS if row > LONG_ROWS else MAX_LONG):
        raise InvalidInput(
            tr(
                "A sheet may have {most} columns, or {long} if it has no more than {rows} rows.",
                most=MAX_COLUMNS,
                long=MAX_LONG,
                rows=LONG_ROWS,
            )
        )
    if row > MAX_ROWS + TOP:
        raise InvalidInput(TOO_LONG)


def trimmed(texts: list[str]) -> list[str]:
    while texts and not texts[-1]:
        texts.pop()
    return texts


class Survey:
    """Where a sheet's cells lie, so that it can be refused before a library builds it."""

    def __init__(self, allowance: Allowance) -> None:
        self._allowance = allowance
        self._widths: dict[int, int] = {}
        self.height = self.width = 0
        self.uncalculated: dict[int, list[int]] = {}
        self.merged: list[tuple[int, int, int, int]] = []
        """Top, bottom, left and right, as in slices."""

    def fill(self, row: int, column: int, is_uncalculated: bool = False) -> None:
        """Both are counted from 1."""
        if (wider := column - self._widths.get(row, 0)) > 0:
            check_place(max(self.height, row), max(self.width, column))
            self._allowance.spend(wider)
            self._widths[row] = column
            self.height, self.width = max(self.height, row), max(self.width, column)
        if is_uncalculated:
            self.uncalculated.setdefault(row, []).append(column)

    def grid(self, rows: Iterable[Sequence[Any]], text_of: Callable[[Any], str]) -> Grid:
        """From the library's rows of cells."""
        self._allowance.skip(self.height - len(self._widths))
        grid = [
            [text_of(cell) for cell in cells[: self._widths.get(row, 0)]]
            for row, cells in enumerate(islice(rows, self.height), 1)
        ]
        for row, columns in self.uncalculated.items():
            for column in columns:
                grid[row - 1][column - 1] = UNCALCULATED
        # Some programs keep what a merged range covers.
        for top, bottom, left, right in self.merged:
            for number, texts in enumerate(grid[top:bottom]):
                self._allowance.spend(1)
                covered = slice(left + (number == 0), right)
                texts[covered] = [""] * len(texts[covered])
        return list(map(trimmed, grid))


def as_text(value: object, is_percentage: bool = False) -> str:
    """A spreadsheet keeps 15 digits, so 12.000000000000002 is the 12 that it shows."""
    match value:
        case None:
            return ""
        case bool():
            return str(value)
        case int() | float():
            return f"{value * 100:.15g}%" if is_percentage else f"{value:.15g}"
        case datetime.datetime() if value.time() == datetime.time():
            return value.date().isoformat()
        case datetime.timedelta():
            minutes, seconds = divmod(round(value.total_seconds()), 60)
            return f"{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    return str(value).strip()


@lru_cache(maxsize=256)
def is_percentage(number_format: str) -> bool:
    """A % that is quoted or escaped is only a label, and doesn't multiply by 100."""
    return "%" in re.sub(r'"[^"]*"|[\\_*].', "", number_format)
