"""The value of a turn for thousands of cards at once, as `Hands.turn_value` gives it for a few.

Gathering rows costs as much as comparing them, so here the hands lie where slices can reach them.
A hand has a low half, its dice that show 1 to 3, and a high half. There is a block for each size of
high half, and `block[low, high, card]` has a row for every low half that fits, the smallest first.
"""

from functools import cache
from itertools import accumulate, combinations_with_replacement, groupby, pairwise

import numpy as np

from oddice.chance.dice import FACES
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array, Hand

WIDE = 2400
"""For fewer cards than this, the many small slices cost more than they save."""
_HALF = len(FACES) // 2


def _halves(size: int) -> list[Hand]:
    return list(combinations_with_replacement(FACES[:_HALF], size))


def _runs(size: int) -> list[tuple[slice, slice]]:
    """Neighbouring halves of this size that stay so with one more face, and what they become.

    The first run is every half, with the first face.
    """
    runs, larger = [], _halves(size + 1)
    for face in FACES[:_HALF]:
        places = [larger.index(tuple(sorted((*half, face)))) for half in _halves(size)]
        start = 0
        for shift, run in groupby(place - row for row, place in enumerate(places)):
            stop = start + len(list(run))
            runs.append((slice(start, stop), slice(start + shift, stop + shift)))
            start = stop
    return runs


class Halves:
    """Every hand of up to so many `dice`, in blocks. Get one from `of`."""

    def __init__(self, dice: int) -> None:
        self._hands = turn = hands.of(dice)
        halves = [_halves(size) for size in range(dice + 1)]
        starts = [0, *accumulate(map(len, halves))]
        self._sizes = [slice(*ends) for ends in pairwise(starts)]
        """The rows of a block that hold the low halves of each size."""
        self._shapes = [(starts[-1 - size], len(halves[size])) for size in range(dice + 1)]
        self._ends = list(accumulate(lows * highs for lows, highs in self._shapes))
        order = [
            turn.index[(*low, *(face + _HALF for face in high))]
            for size in range(dice + 1)
            for lows in halves[: dice + 1 - size]
            for low in lows
            for high in halves[size]
        ]
        self._to_result, kinds = np.unique(turn.to_result[order], axis=0, return_inverse=True)
        self._kind = kinds.ravel()
        self._first_roll = np.concatenate([np.zeros(turn.keeps), turn.to_roll[0]])[order]
        self._runs = [_runs(size) for size in range(dice)]

    def turn_value(self, endings: Array, rolls: int) -> Array:
        """The value before the first of so many `rolls`."""
        if rolls == 1 or endings.shape[1] < WIDE:
            return self._hands.turn_value(endings, rolls)
        values = (self._to_result.astype(endings.dtype) @ endings).take(self._kind, axis=0)
        parts = zip(np.split(values, self._ends[:-1]), self._shapes, strict=True)
        blocks = [part.reshape(*shape, -1) for part, shape in parts]
        self._best_within(blocks)
        # A roll may hold on to its value with fewer rerolls, since to have more is never worse.
        for _ in range(rolls - 2):
            self._average(blocks)
            self._best_within(blocks)
        value: Array = self._first_roll.astype(endings.dtype) @ values
        return value

    def _best_within(self, blocks: list[Array]) -> None:
        """Overwrite each hand's value with the best among itself and its keeps."""
        for size, block in enumerate(blocks):
            if size:
                fewer = blocks[size - 1][: len(block)]
                for smaller, larger in self._runs[size - 1]:
                    best = block[:, larger]
                    np.maximum(best, fewer[:, smaller], out=best)
            lows = [block[rows] for rows in self._sizes[: len(blocks) - size]]
            for (fewer, more), runs in zip(pairwise(lows), self._runs, strict=False):
                for smaller, larger in runs:
                    best = more[larger]
                    np.maximum(best, fewer[smaller], out=best)

    def _average(self, blocks: list[Array]) -> None:
        """Given the rolls' values, overwrite each keep's with its mean over one more die."""
        for size in reversed(range(len(blocks) - 1)):
            block, more = blocks[size], blocks[size + 1]
            keeps = block[: len(more)]
            (_, with_first_face), *others = self._runs[size]
            keeps[:] = more[:, with_first_face]
            for smaller, larger in others:
                total = keeps[:, smaller]
                total += more[:, larger]
            for low in reversed(range(len(blocks) - 1 - size)):
                keeps, more = block[self._sizes[low]], block[self._sizes[low + 1]]
                for smaller, larger in self._runs[low]:
                    total = keeps[smaller]
                    total += more[larger]
                keeps *= 1 / len(FACES)


@cache
def of(dice: int) -> Halves:
    return Halves(dice)
