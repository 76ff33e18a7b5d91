"""One turn of Inverted Dice as arrays, for many cards at once.

A hand is a multiset of 0 to 5 dice. The 210 smaller ones are the keeps, and the 252 whole ones are
the rolls. Arrays have a row for each hand, or for each box, and a column for each card.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oddice.dice import FACES
from oddice.inverted.card import BOXES
from oddice.inverted.game import DICE, keeps
from oddice.inverted.scoring import score

Array: TypeAlias = NDArray[Any]

HANDS = [hand for n in range(DICE + 1) for hand in combinations_with_replacement(FACES, n)]
INDEX = {hand: index for index, hand in enumerate(HANDS)}
KEEPS = INDEX[(1,) * DICE]
WHOLE_HANDS = len(HANDS) - KEEPS
BOX = np.array([score(roll) - 1 for roll in HANDS[KEEPS:]])
"""The row, in an array of boxes, of each roll's result."""
PLUS = np.array([[INDEX[tuple(sorted((*keep, f)))] for f in FACES] for keep in HANDS[:KEEPS]])
"""The hand that each keep becomes with one more face."""


def _transitions() -> Array:
    """In how many of 7,776 ways each keep becomes each roll."""
    ways = np.zeros((len(HANDS), WHOLE_HANDS), np.int64)
    ways[KEEPS:] = 6**DICE * np.eye(WHOLE_HANDS, dtype=np.int64)
    for keep in reversed(range(KEEPS)):
        ways[keep] = ways[PLUS[keep]].sum(axis=0) // 6
    return ways[:KEEPS]


WAYS = _transitions()
TO_ROLL = WAYS / 6**DICE
TO_BOX = TO_ROLL @ np.eye(len(BOXES))[BOX]


def _options() -> Array:
    """Each roll's choices, the preferred first: itself (to score), then each keep. Padded."""
    rows = [
        sorted((INDEX[h] for h in (roll, *keeps(roll))), reverse=True) for roll in HANDS[KEEPS:]
    ]
    return np.array([row + [0] * (2**DICE - len(row)) for row in rows])


OPTIONS = _options()


def _smaller(hand: Sequence[int]) -> list[int]:
    return list({INDEX[(*hand[:i], *hand[i + 1 :])] for i in range(len(hand))})


_SMALLER = [(index, _smaller(hand)) for index, hand in enumerate(HANDS) if hand]
_SIZES = [slice(INDEX[(1,) * n], INDEX[(6,) * n] + 1) for n in range(DICE + 1)]
_MINUS = [
    np.array([(smaller * size)[:size] for _, smaller in _SMALLER[rows.start - 1 : rows.stop - 1]]).T
    for size, rows in enumerate(_SIZES)
    if size
]


def best_within(values: Array) -> Array:
    """For each roll, the best value among itself and its keeps. Overwrites `values`."""
    for rows, minus in zip(_SIZES[1:], _MINUS, strict=True):
        for smaller in minus:
            np.maximum(values[rows], values.take(smaller, axis=0), out=values[rows])
    return values[KEEPS:]


def last_choice(endings: Array) -> Array:
    """Each hand's value with one reroll left, given the value of ending on each box."""
    return np.concatenate([TO_BOX.astype(endings.dtype) @ endings, endings.take(BOX, axis=0)])


def first_choice(endings: Array) -> Array:
    """Each hand's value with two rerolls left. A whole roll stands for stopping on it."""
    values = last_choice(endings)
    best_within(values)
    for rows in reversed(_SIZES[:-1]):
        total = values.take(PLUS[rows, 0], axis=0)
        for face in range(1, 6):
            total += values.take(PLUS[rows, face], axis=0)
        np.divide(total, 6, out=values[rows])
    endings.take(BOX, axis=0, out=values[KEEPS:], mode="clip")
    return values


def turn_value(endings: Array) -> Array:
    """The value before the first roll."""
    value: Array = TO_ROLL[0].astype(endings.dtype) @ best_within(first_choice(endings))
    return value


def ranks(values: Array, preference: Array) -> Array:
    """Whole numbers that order like the values, with ties going to the higher `preference`.

    Values that differ only by the rounding of double precision count as tied.
    """
    ranked: Array = np.rint(values * 2.0**32).astype(np.int64) << 9 | preference
    return ranked


def chosen(values: Array) -> Array:
    """The hand that best play holds on to from each roll."""
    return best_within(ranks(values, np.arange(len(HANDS))[:, None])) & 511


def ending_chances(endings: Array, rolls: int = 3, keep: tuple[int, ...] = ()) -> Array:
    """How likely best play is to end on each box, after this keep with so many rolls to come."""
    cards = endings.shape[1]
    chances = np.repeat(TO_ROLL[INDEX[keep], :, None], cards, axis=1)
    stopped = np.zeros_like(chances)
    for choice in (first_choice, last_choice)[3 - rolls :]:
        cells = chosen(choice(endings)) * cards + np.arange(cards)
        held = np.bincount(cells.ravel(), chances.ravel(), len(HANDS) * cards).reshape(-1, cards)
        stopped += held[KEEPS:]
        chances = TO_ROLL.T @ held[:KEEPS]
    by_box: Array = np.eye(len(BOXES))[BOX].T @ (stopped + chances)
    return by_box
