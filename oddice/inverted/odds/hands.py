"""One turn of Inverted Dice as arrays, for many cards at once.

A hand is a multiset of dice. The whole ones are the rolls, and the smaller ones are the keeps: five
dice have 252 and 210. Arrays have a column for each card, and a row for each hand or each result.
The `endings` of a turn are the values of ending it on each result, from 0 to 20.
"""

from collections.abc import Iterator
from functools import cache
from itertools import combinations_with_replacement, pairwise
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oddice.chance.dice import FACES
from oddice.inverted.game import keeps
from oddice.inverted.scoring import score

Array: TypeAlias = NDArray[Any]
Hand: TypeAlias = tuple[int, ...]

RESULTS = sum(FACES)
_PREFERENCES = 1024


class Hands:
    """Every hand of up to so many `dice`, the keeps first. Get one from `of`."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        hands = [h for n in range(dice + 1) for h in combinations_with_replacement(FACES, n)]
        self.all = sorted(hands, key=lambda hand: (len(hand), len(set(hand))))
        self.index = {hand: row for row, hand in enumerate(self.all)}
        self.keeps = self.index[(1,) * dice]
        self.size = np.array([len(hand) for hand in self.all])
        self._by_preference = np.array([self.index[hand] for hand in hands])
        self.preference = self._by_preference.argsort()
        """Higher for the hand that wins a tie: more dice, and then higher ones."""
        rolls = self.all[self.keeps :]
        self.result = np.array([score(roll) for roll in rolls])
        self.plus = np.array([self._larger(keep) for keep in self.all[: self.keeps]])
        """The hand that each keep becomes with one more face."""
        self.ways = self._ways()
        """In how many of 6 ** dice ways each keep becomes each roll."""
        self.to_roll = self.ways / 6**dice
        self._is_result = np.eye(RESULTS)[self.result]
        self.to_result = np.concatenate([self.ways @ self._is_result / 6**dice, self._is_result])
        """How likely each hand is to end on each result, if its missing dice are rolled once."""
        options = [self._options(roll) for roll in rolls]
        self.options = np.array([row + [0] * (2**dice - len(row)) for row in options])
        """Each roll's choices, the preferred first: itself (to score), then each keep. Padded."""
        self.option_counts = np.array([len(row) for row in options])
        # Before the last roll a keep matters only by its faces and its size: 125 kinds, not 210.
        self._kind_to_result, kinds = np.unique(
            self.to_result[: self.keeps], axis=0, return_inverse=True
        )
        self._kind = kinds.ravel()
        self._first_roll = self._kind_to_result[self._kind[0]]
        starts = np.searchsorted(self.size, range(dice + 2)).tolist()
        self._sizes = [slice(*ends) for ends in pairwise(starts)]
        self._drops = [drop for rows in self._sizes[1:] for drop in self._drops_from(rows)]

    def _options(self, roll: Hand) -> list[int]:
        rows = (self.index[hand] for hand in (roll, *keeps(roll)))
        return sorted(rows, key=lambda row: -self.preference[row])

    def _drops_from(self, rows: slice) -> Iterator[tuple[slice, Array]]:
        """What these hands of one size become without a die of their first face, second, and so on.

        Hands with more faces come last, so those that have an nth face lie together.
        """
        smaller = [self._smaller(hand) for hand in self.all[rows]]
        for nth in range(len(smaller[-1])):
            without = [each[nth] for each in smaller if nth < len(each)]
            yield slice(rows.stop - len(without), rows.stop), np.array(without)

    def _larger(self, hand: Hand) -> list[int]:
        return [self.index[tuple(sorted((*hand, face)))] for face in FACES]

    def _smaller(self, hand: Hand) -> list[int]:
        return sorted({self.index[(*hand[:i], *hand[i + 1 :])] for i in range(len(hand))})

    def _ways(self) -> Array:
        ways = np.zeros((len(self.all), len(self.result)), np.int64)
        np.fill_diagonal(ways[self.keeps :], 6**self.dice)
        for keep in reversed(range(self.keeps)):
            ways[keep] = ways[self.plus[keep]].sum(axis=0) // 6
        return ways[: self.keeps]

    def best_within(self, values: Array) -> Array:
        """For each roll, the best value among itself and its keeps. Overwrites `values`."""
        for rows, smaller in self._drops:
            np.maximum(values[rows], values.take(smaller, axis=0), out=values[rows])
        return values[self.keeps :]

    def choices(self, endings: Array, rerolls: int) -> Array:
        """Each hand's value with one or more `rerolls` left. A roll stands for stopping on it."""
        values = np.empty((len(self.all), endings.shape[1]), endings.dtype)
        by_kind = self._kind_to_result.astype(endings.dtype) @ endings
        # Without a mode, `take` would fill a buffer and then copy it to `out`.
        by_kind.take(self._kind, axis=0, out=values[: self.keeps], mode="clip")
        endings.take(self.result, axis=0, out=values[self.keeps :], mode="clip")
        for _ in range(rerolls - 1):
            self.best_within(values)
            self._average(values)
            endings.take(self.result, axis=0, out=values[self.keeps :], mode="clip")
        return values

    def _average(self, values: Array) -> None:
        """Given the rolls' values, overwrite each keep's with its mean over one more die."""
        for rows in reversed(self._sizes[:-1]):
            first, *others = self.plus[rows].T
            total = values.take(first, axis=0)
            for larger in others:
                total += values.take(larger, axis=0)
            np.multiply(total, 1 / len(FACES), out=values[rows])

    def turn_value(self, endings: Array, rolls: int) -> Array:
        """The value before the first of so many `rolls`."""
        if rolls == 1:
            once: Array = self._first_roll.astype(endings.dtype) @ endings
            return once
        best = self.best_within(self.choices(endings, rolls - 1))
        value: Array = self.to_roll[0].astype(endings.dtype) @ best
        return value

    def chosen(self, values: Array) -> Array:
        """The hand that best play holds on to from each roll."""
        best = self.best_within(ranks(values, self.preference[:, None]))
        return self._by_preference.take(best & (_PREFERENCES - 1))

    def ending_chances(self, endings: Array, rolls: int, keep: Hand = ()) -> Array:
        """How likely best play is to end on each result, after a `keep` with `rolls` to come."""
        cards = endings.shape[1]
        chances = np.repeat(self.to_roll[self.index[keep], :, None], cards, axis=1)
        stopped = np.zeros_like(chances)
        for rerolls in range(rolls - 1, 0, -1):
            cells = self.chosen(self.choices(endings, rerolls)) * cards + np.arange(cards)
            held = np.bincount(cells.ravel(), chances.ravel(), len(self.all) * cards)
            held = held.reshape(-1, cards)
            stopped += held[self.keeps :]
            chances = self.to_roll.T @ held[: self.keeps]
        by_result: Array = self._is_result.T @ (stopped + chances)
        return by_result


@cache
def of(dice: int) -> Hands:
    return Hands(dice)


def ranks(values: Array, preference: Array) -> Array:
    """Whole numbers that order like the values, with ties going to the higher `preference`.

    Values that differ only by the rounding of double precision count as tied.
    """
    ranked: Array = np.rint(values * 2.0**32).astype(np.int64) * _PREFERENCES + preference
    return ranked
