"""Exact chances to win on one roll. They depend on values alone: colours only limit the picks."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

from oddice.base.display import Drawable
from oddice.base.messages import joined, tr, trn
from oddice.base.words import listed
from oddice.chance.diagrams import Grid
from oddice.chance.dice import FACES
from oddice.odicey.sea import LINES, Line, Pick, Sea, is_winning

Needs: TypeAlias = tuple[tuple[str, int], ...]
"""Cells, each with the value that it needs."""

PATTERNS = tuple(
    run
    for step, first in product((0, 1, -1), FACES)
    if set(run := tuple(first + step * i for i in range(5))) <= set(FACES) and is_winning(run)
)
TWO_DICE_ROLLS = tuple(product(FACES, FACES))


class NearLine(NamedTuple):
    """One way to complete a line. `wrong` are those of the cells that must first be lifted."""

    line: Line
    pattern: tuple[int, ...]
    needs: Needs
    wrong: frozenset[str]

    def after(self, pick: Sequence[str]) -> Needs | None:
        """What the line needs once this pick is lifted; None if two dice can't complete it."""
        if not self.wrong.issubset(pick):
            return None
        cells = zip(self.line, self.pattern, strict=True)
        needs = tuple(need for need in cells if need in self.needs or need[0] in pick)
        return needs if len(needs) <= 2 else None


@dataclass(frozen=True)
class WinGrid(Drawable):
    """`wins` maps each winning roll, in the pick's order, to where its values go."""

    pick: Pick
    wins: dict[tuple[int, int], Needs]

    @property
    def chance(self) -> Fraction:
        return Fraction(len(self.wins), len(TWO_DICE_ROLLS))

    def describe(self) -> str:
        if not self.wins:
            return tr("0 of the 36 rolls win.")
        ways = (
            listed(tr("{value} on {cell}", value=value, cell=cell) for cell, value in needs)
            for needs in dict.fromkeys(self.wins.values())
        )
        return trn(
            "{n} of the 36 rolls win: {ways}.",
            "{n} of the 36 rolls win: {ways}.",
            len(self.wins),
            ways=joined("; ", ways),
        )

    @property
    def labels(self) -> dict[tuple[int, int], str]:
        """Where the dice go, for each winning roll's row and column in a `Grid`."""
        return {
            (first - 1, second - 1): " ".join(cell for cell, _ in needs)
            for (first, second), needs in self.wins.items()
        }

    def svg(self) -> str:
        from oddice.drawing.diagrams import draw

        grid = Grid(FACES, FACES, frozenset(self.labels), self.labels, of_dice=(True, True))
        return draw(grid, self.describe())


@cache
def _near(line: Line, values: tuple[int, ...]) -> tuple[NearLine, ...]:
    found = []
    for pattern in PATTERNS:
        misses = [i for i in range(5) if values[i] != pattern[i]]
        if 1 <= len(misses) <= 2:
            needs = tuple((line[i], pattern[i]) for i in misses)
            found.append(
                NearLine(line, pattern, needs, frozenset(line[i] for i in misses if values[i]))
            )
    return tuple(found)


def near_lines(sea: Sea) -> tuple[NearLine, ...]:
    values = {cell: die.value for cell, die in sea.items()}
    rows = ((line, tuple([values.get(cell, 0) for cell in line])) for line in LINES)
    return tuple(near for line, row in rows if row.count(0) <= 2 for near in _near(line, row))


@cache
def _rolls_with(*values: int) -> frozenset[tuple[int, int]]:
    return frozenset(roll for roll in TWO_DICE_ROLLS if _covers(roll, values))


def _covers(held: Sequence[int], values: Sequence[int]) -> bool:
    return all(held.count(value) >= values.count(value) for value in values)


def winning_rolls(nears: Iterable[NearLine], pick: Pick) -> int:
    """How many of the 36 rolls of this pick complete one of these lines."""
    rolls: set[tuple[int, int]] = set()
    lifted = frozenset(pick)
    for near in nears:
        if near.wrong <= lifted:
            rolls |= _rolls_completing(near, lifted.intersection(near.line))
    return len(rolls)


@lru_cache(maxsize=1024)
def _rolls_completing(near: NearLine, lifted: frozenset[str]) -> frozenset[tuple[int, int]]:
    needs = near.after(tuple(lifted))
    return _rolls_with(*(value for _, value in needs)) if needs else frozenset()


def win_grid(sea: Sea, pick: Pick) -> WinGrid:
    ways = sorted(filter(None, (near.after(pick) for near in near_lines(sea))), key=len)
    wins = {roll: needs for needs in ways[::-1] for roll in _rolls_with(*(v for _, v in needs))}
    return WinGrid(pick, dict(sorted(wins.items())))


def win_chances(sea: Sea, picks: Iterable[Pick]) -> dict[Pick, Fraction]:
    nears = near_lines(sea)
    return {pick: Fraction(winning_rolls(nears, pick), len(TWO_DICE_ROLLS)) for pick in picks}


def best_chance(nears: Sequence[NearLine], picks: Iterable[Pick]) -> Fraction:
    return Fraction(
        max((winning_rolls(nears, pick) for pick in picks), default=0), len(TWO_DICE_ROLLS)
    )


def winning_placements(sea: Sea, values: Sequence[int]) -> list[Needs]:
    """Every way in which dice of these values complete a line."""
    ways = (near.needs for near in near_lines(sea) if not near.wrong)
    return [needs for needs in ways if _covers(values, [value for _, value in needs])]


def winning_placement(sea: Sea, values: Sequence[int]) -> Needs | None:
    """Where dice of these values go to complete a line, with as few of them as will do."""
    return min(winning_placements(sea, values), key=len, default=None)
