"""The exact chance of ending a turn on chosen boxes, with the best keeps."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache

import numpy as np

from oddice.dice import whole
from oddice.inverted.card import check_boxes
from oddice.inverted.game import DICE
from oddice.inverted.solver import hands

MAX_ROLLS = 20


def chance_to_hit(boxes: Iterable[int], rolls: int = 3) -> Fraction:
    """The exact chance of ending a turn on one of these `boxes`, with the best keeps.

    The turn is fresh, has so many `rolls`, and stops as soon as the result is one of the boxes.

    >>> from oddice import inverted
    >>> inverted.chance_to_hit({20}, rolls=1)
    Fraction(1, 7776)
    """
    return _chance(check_boxes(boxes), whole(rolls, "The number of rolls", 1, MAX_ROLLS))


@lru_cache(maxsize=256)
def _chance(boxes: frozenset[int], rolls: int) -> Fraction:
    ways = hands.WAYS.astype(object)
    hits = np.array([int(box + 1 in boxes) for box in hands.BOX], object)
    after = hits
    for roll in range(1, rolls):
        after = hands.best_within(np.concatenate([ways @ after, hits * 6 ** (DICE * roll)]))
    return Fraction(ways[0] @ after, 6 ** (DICE * rolls))
