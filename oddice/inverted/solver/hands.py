"""One turn of Inverted Dice as arrays, for many cards at once.

A hand is a multiset of dice. The whole ones are the rolls, and the smaller ones are the keeps: five
dice have 252 and 210. Arrays have a column for each card, and a row for each hand or each result.
The `endings` of a turn are the values of ending it on each result, from 0 to 20.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from oddice.dice import FACES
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
        self.all = [h for n in range(dice + 1) for h in combinations_with_replacement(FACES, n)]
        self.index = {hand: row for row, hand in enumerate(self.all)}
        self.keeps = self.index[(1,) * dice]
        self.size = np.array([len(hand) for hand in self.all])
        rolls = self.all[self.keeps :]
        self.result = np.array([score(roll) for roll in rolls])
        self.plus = np.array([self._larger(keep) for keep in self.all[: self.keeps]])
        """The hand that each keep becomes with one more face."""
        self.ways = self._ways()
        """In how many of 6 ** dice ways each keep becomes each roll."""
        self.to_roll = self.ways / 6**dice
        self._is_result = np.eye(RESULTS)[self.result]
        self._to_result = self.to_roll @ self._is_result
        choices = [sorted((self.index[h] for h in (r, *keeps(r))), reverse=True) for r in rolls]
        self.options = np.array([row + [0] * (2**dice - len(row)) for row in choices])
        """Each roll's choices, the preferred first: itself (to score), then each keep. Padded."""
        self.option_counts = np.array([len(row) for row in choices])
        self._sizes = [
            slice(self.index[(1,) * n], self.index[(6,) * n] + 1) for n in range(dice + 1)
        ]
        self._minus = [
            np.array([self._smaller(hand) for hand in self.all[rows]]).T for rows in self._sizes[1:]
        ]

    def _larger(self, hand: Hand) -> list[int]:
        return [self.index[tuple(sorted((*hand, face)))] for face in FACES]

    def _smaller(self, hand: Hand) -> list[int]:
        return [self.index[(*hand[:i], *hand[i + 1 :])] for i in range(len(hand))]

    def _ways(self) -> Array:
        ways = np.zeros((len(self.all), len(self.result)), np.int64)
        np.fill_diagonal(ways[self.keeps :], 6**self.dice)
        for keep in reversed(range(self.keeps)):
            ways[keep] = ways[self.plus[keep]].sum(axis=0) // 6
        return ways[: self.keeps]

    def best_within(self, values: Array) -> Array:
        """For each roll, the best value among itself and its keeps. Overwrites `values`."""
        for rows, minus in zip(self._sizes[1:], self._minus, strict=True):
            for smaller in minus:
                np.maximum(values[rows], values.take(smaller, axis=0), out=values[rows])
        return values[self.keeps :]

    def choices(self, endings: Array, rerolls: int) -> Array:
        """Each hand's value with one or more `rerolls` left. A roll stands for stopping on it."""
        stopping = endings.take(self.result, axis=0)
        values = np.concatenate([self._to_result.astype(endings.dtype) @ endings, stopping])
        for _ in range(rerolls - 1):
            self.best_within(values)
            for rows in reversed(self._sizes[:-1]):
                total = values.take(self.plus[rows, 0], axis=0)
                for face in range(1, 6):
                    total += values.take(self.plus[rows, face], axis=0)
                np.divide(total, 6, out=values[rows])
            values[self.keeps :] = stopping
        return values

    def turn_value(self, endings: Array, rolls: int) -> Array:
        """The value before the first of so many `rolls`."""
        if rolls == 1:
            once: Array = self._to_result[0].astype(endings.dtype) @ endings
            return once
        best = self.best_within(self.choices(endings, rolls - 1))
        value: Array = self.to_roll[0].astype(endings.dtype) @ best
        return value

    def chosen(self, values: Array) -> Array:
        """The hand that best play holds on to from each roll."""
        ranked = ranks(values, np.arange(len(self.all))[:, None])
        return self.best_within(ranked) & (_PREFERENCES - 1)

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
