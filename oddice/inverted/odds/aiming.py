"""The exact chance of ending a turn on chosen boxes, with the best keeps."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from oddice.base.errors import whole
from oddice.inverted.odds import hands
from oddice.inverted.rules import DICE, ROLLS_A_TURN, Rules, check_boxes

MAX_ROLLS = 20


def chance_to_hit(boxes: Iterable[int], rolls: int = ROLLS_A_TURN, *, dice: int = DICE) -> Fraction:
    """The exact chance of ending a turn on one of these `boxes`, with the best keeps.

    The turn is fresh, has so many `rolls` of so many `dice` (4 to 6), and stops as soon as the
    result is one of the boxes.

    >>> from oddice import inverted
    >>> inverted.chance_to_hit({20}, rolls=1)
    Fraction(1, 7776)
    """
    rolls = whole(rolls, "The number of rolls", 1, MAX_ROLLS)
    return _chance(check_boxes(boxes), rolls, Rules(dice=dice).dice)


@lru_cache(maxsize=256)
def _chance(boxes: frozenset[int], rolls: int, dice: int) -> Fraction:
    turn = hands.of(dice)
    ways = turn.ways.astype(object)
    hits = np.array([int(result in boxes) for result in turn.result], object)
    after = hits
    for roll in range(1, rolls):
        after = turn.best_within(np.concatenate([ways @ after, hits * 6 ** (dice * roll)]))
    return Fraction(ways[0] @ after, 6 ** (dice * rolls))
