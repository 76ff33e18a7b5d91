"""An estimate of a side's chance to win the game, for many seas at once.

Each of the 120 ways to win (12 lines × 10 patterns) gets a code that counts its empty cells, and
its wrong and right dice by who may lift them. Codes add up cell by cell, so a move is one addition.
"""

from functools import cache
from itertools import product
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oddice.chance.dice import FACES
from oddice.odicey.sea import CELLS, LINES, WHITE, Die, Sea
from oddice.odicey.threats import PATTERNS

Array: TypeAlias = NDArray[Any]

AT = {cell: index for index, cell in enumerate(CELLS)}
EMPTY, MINE, THEIRS, SHARED, FIXED, SPOILABLE, RUN = (6**place for place in range(7))
# Weights in log odds, set by hand and checked by tournament.
_PROMISE = (0.8, 0.27, 0.075, 0.03)
"""Of a way to win that is 1, 2, 3 or 4 dice short."""
_BLOCKABLE, _UNOWNED, _SPOILABLE, _THEIRS = 0.55, 0.2, 0.8, 0.8
_TEMPO = 0.2


def kind(die: Die, side: str) -> int:
    """1 to 6 for this side's dice, 7 to 12 for the other's, and 13 to 18 for Zeus' die."""
    return die.value + (0 if die.colour == side else 12 if die.colour == WHITE else 6)


@cache
def effects(zeus: int) -> Array:
    """`[cell, kind]` is what that die changes in each code, compared with an empty cell."""
    change = np.zeros((len(CELLS), 19, len(LINES), len(PATTERNS)), np.intp)
    wanted = np.array(PATTERNS).T
    for (colour, lifter), value in product(enumerate((MINE, THEIRS, FIXED)), FACES):
        lifter = SHARED if value == zeus and lifter != FIXED else lifter
        right = SPOILABLE if lifter in (THEIRS, SHARED) else 0
        for index, line in enumerate(LINES):
            cells = [AT[cell] for cell in line]
            change[cells, 6 * colour + value, index] = (
                np.where(wanted == value, right, lifter) - EMPTY
            )
    return change.reshape(len(CELLS), 19, -1)


_BARE = np.tile(
    [5 * EMPTY + (RUN if len(set(pattern)) > 1 else 0) for pattern in PATTERNS], len(LINES)
)


def codes(sea: Sea, side: str, zeus: int) -> Array:
    cells, kinds = [AT[cell] for cell in sea], [kind(die, side) for die in sea.values()]
    total: Array = _BARE + effects(zeus)[cells, kinds].sum(axis=0)
    return total


def _promise(empty: int, own: int, shared: int) -> float:
    """The worth of a way to win to a side that may lift all of its wrong dice.

    An empty cell is worth less than a wrong die that only this side can lift, since the other side
    can block it.
    """
    short = empty + own + shared
    if not 1 <= short <= 4:
        return 0
    return _PROMISE[short - 1] * _BLOCKABLE ** (empty + shared) * (1 if own else _UNOWNED)


@cache
def _tables() -> tuple[Array, Array, Array]:
    """For each code: its worth in log odds, and each side's chance of rolling it at once."""
    worth, my_roll, their_roll = np.zeros((3, 2 * RUN), np.float32)
    for empty, mine, theirs, shared, spoilable, run in product(*[range(5)] * 5, (0, 1)):
        short = empty + mine + theirs + shared
        if short + spoilable > 5:
            continue
        code = np.dot(
            (empty, mine, theirs, shared, spoilable, run),
            (EMPTY, MINE, THEIRS, SHARED, SPOILABLE, RUN),
        )
        chance = {1: 11 / 36, 2: (1 + run) / 36}.get(short, 0)
        if not theirs:
            my_roll[code] = chance
            worth[code] += _promise(empty, mine, shared) * (_SPOILABLE if spoilable else 1)
        if not mine:
            their_roll[code] = chance
            worth[code] -= _THEIRS * _promise(empty, theirs, shared)
    return worth, my_roll, their_roll


def value(seas: Array, again: bool = False) -> Array:
    """The estimate for seas given as codes, with the other side to move, or this side `again`."""
    worth, my_roll, their_roll = _tables()
    later = 1 / (1 + np.exp(-_TEMPO * again - worth.take(seas).sum(axis=-1)))
    now = np.minimum((my_roll if again else their_roll).take(seas).sum(axis=-1), 0.9)
    estimate: Array = now * again + (1 - now) * later
    return estimate
