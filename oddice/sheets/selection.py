"""Which of a file's cells count, as what, and what was rolled. It is plain data, and can be stored.

Sheets, rows and columns are counted from 0.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from oddice.base.errors import InvalidInput, quote, whole
from oddice.chance.dice import NUMBER_OF_DICE, NUMBER_OF_SIDES
from oddice.chance.distribution import Distribution
from oddice.drawing.chart_words import FACE
from oddice.inverted.odds.one_roll import distribution, sum_distribution
from oddice.inverted.rules import DICE
from oddice.sheets.cells import runs
from oddice.sheets.files.grids import MAX_ROWS, TOP

MAX_DICE = MAX_SIDES = 100
VALUES = ("faces", "sums", "results")
END = MAX_ROWS + TOP
"""Past any sheet's last row and column."""


class Use(StrEnum):
    """A `ROLL` is a face, a sum or a result. In a tally, that is a `VALUE`, and has `COUNT`s.

    A `CHECK` is the sum or result beside a roll's dice. It is the roll where they are missing.
    """

    ROLL = "roll"
    VALUE = "value"
    COUNT = "count"
    CHECK = "check"
    NAME = "name"


@dataclass(frozen=True)
class Rolled:
    """`values` is what a cell holds. `scored` makes "sums" or "results" of dice written as faces.

    Without it, five ordinary dice make a result of Inverted Dice, and any others a sum.
    """

    dice: int = DICE
    sides: int = 6
    values: str = "results"
    scored: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "dice", whole(self.dice, NUMBER_OF_DICE, 1, MAX_DICE))
        object.__setattr__(self, "sides", whole(self.sides, NUMBER_OF_SIDES, 2, MAX_SIDES))
        if self.values not in VALUES or self.scored not in ("", *VALUES[1:]):
            raise InvalidInput(
                f'The values are "faces", "sums" or "results", not {quote(self.values)}.'
            )

    @property
    def is_single(self) -> bool:
        return self.values == "faces" and self.dice == 1

    @property
    def is_inverted(self) -> bool:
        if self.values != "faces":
            return self.values == "results"
        return self.scored == "results" if self.scored else (self.dice, self.sides) == (DICE, 6)

    @property
    def die(self) -> Distribution:
        return Distribution(dict.fromkeys(range(1, self.sides + 1), 1), FACE)

    @property
    def exact(self) -> Distribution:
        """The chances of a roll's sum or result, with fair dice."""
        return _exact(self.dice, self.sides, self.is_inverted)

    def score(self, faces: Iterable[int]) -> int:
        return sum(range(self.sides + 1)) - sum(set(faces)) if self.is_inverted else sum(faces)

    def to_json(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_json(cls, saved: Any) -> Rolled:
        try:
            return cls(**saved)
        except TypeError:
            raise InvalidInput(f"These are no dice: {quote(saved)}.") from None


@lru_cache(maxsize=8)
def _exact(dice: int, sides: int, is_inverted: bool) -> Distribution:
    return (distribution if is_inverted else sum_distribution)(dice, sides)


class Block(NamedTuple):
    """Both corners are in it."""

    sheet: int
    top: int
    left: int
    bottom: int
    right: int

    @classmethod
    def between(cls, sheet: int, one: tuple[int, int], other: tuple[int, int]) -> Block:
        (top, bottom), (left, right) = map(sorted, zip(one, other, strict=True))
        return cls(sheet, top, left, bottom, right)

    @classmethod
    def cell(cls, sheet: int, row: int, column: int) -> Block:
        return cls(sheet, row, column, row, column)

    @classmethod
    def row(cls, sheet: int, row: int) -> Block:
        return cls(sheet, row, 0, row, END)

    @classmethod
    def column(cls, sheet: int, column: int) -> Block:
        return cls(sheet, 0, column, END, column)

    @classmethod
    def whole(cls, sheet: int) -> Block:
        return cls(sheet, 0, 0, END, END)

    def holds(self, sheet: int, row: int, column: int) -> bool:
        is_within = self.top <= row <= self.bottom and self.left <= column <= self.right
        return is_within and sheet == self.sheet

    def spans(self, turned: bool) -> tuple[range, range]:
        """Its lines and its fields, as an `Area` has them."""
        rows, columns = range(self.top, self.bottom + 1), range(self.left, self.right + 1)
        return (columns, rows) if turned else (rows, columns)


@dataclass(frozen=True)
class Area:
    """A table. Its `lines` are rows, and its fields are columns, unless it is `turned`.

    A line holds rolls, or a tally's value and its counts. `uses` says what each field holds.
    `heading` is the line of headings, which may be students' names.
    """

    sheet: int
    turned: bool
    lines: frozenset[int]
    uses: tuple[tuple[int, Use], ...]
    heading: int | None = None

    def fields(self, *uses: Use) -> list[int]:
        return [field for field, use in self.uses if use in uses]

    def place(self, line: int, field: int) -> tuple[int, int]:
        """The row and the column. Given those, it gives the line and the field."""
        return (field, line) if self.turned else (line, field)


@dataclass(frozen=True)
class Selection:
    """A cell counts if it is in one of the `areas`, and in no block that is `left_out`."""

    rolled: Rolled = Rolled()
    areas: tuple[Area, ...] = ()
    left_out: tuple[Block, ...] = ()

    def is_tally(self, sheet: int) -> bool:
        return any(area.sheet == sheet and area.fields(Use.VALUE) for area in self.areas)

    def to_json(self) -> dict[str, Any]:
        areas = [
            vars(area)
            | {"lines": [[run[0], run[-1]] for run in runs(area.lines)]}
            | {"uses": [[field, use.value] for field, use in area.uses]}
            for area in self.areas
        ]
        left_out = [list(block) for block in self.left_out]
        return {"rolled": self.rolled.to_json(), "areas": areas, "left_out": left_out}

    @classmethod
    def from_json(cls, saved: Any) -> Selection:
        try:
            if sum(abs(b - a) for area in saved["areas"] for a, b in area["lines"]) > 20 * END:
                raise ValueError
            left_out = tuple(Block(*map(_index, block)) for block in saved["left_out"])
            return cls(Rolled(**saved["rolled"]), tuple(map(_area, saved["areas"])), left_out)
        except (TypeError, KeyError, ValueError):
            raise InvalidInput(f"This is no selection of cells: {quote(saved)}.") from None


def _area(saved: Any) -> Area:
    return Area(
        _index(saved["sheet"]),
        bool(saved["turned"]),
        frozenset(n for a, b in saved["lines"] for n in range(_index(a), _index(b) + 1)),
        tuple({_index(field): Use(use) for field, use in saved["uses"]}.items()),
        None if saved["heading"] is None else _index(saved["heading"]),
    )


def _index(number: Any) -> int:
    return whole(number, "A place", 0, END)
