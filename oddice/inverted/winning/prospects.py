"""The last few turns of one card: all that can become of it."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from oddice.inverted.card import Card
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import BOXES, Rules

MOST_OPEN = 6
MOST_PROSPECTS = 256
"""More than can follow from one card: six boxes over three live groups make 216."""


class Prospect(NamedTuple):
    """All of a card that matters from here on, apart from its total."""

    open: frozenset[int]
    live: frozenset[range]

    @classmethod
    def of(cls, card: Card) -> Prospect:
        bonuses = zip(card.rules.groups, card.bonuses, strict=True)
        live = (group for group, bonus in bonuses if bonus is None and card.rules.bonus)
        return cls(card.open, frozenset(live))

    def score(self, box: int) -> Prospect:
        rest = self.open - {box}
        return Prospect(rest, frozenset(g for g in self.live if not rest.isdisjoint(g)))

    def cross(self, box: int) -> Prospect:
        return Prospect(self.open - {box}, frozenset(g for g in self.live if box not in g))

    def most(self, rules: Rules) -> int:
        """The most points that the card can still gain."""
        return sum(self.open) + rules.bonus * len(self.live)


class Prospects:
    """Every prospect that can follow from a card, numbered from its own, and the steps between."""

    def __init__(self, card: Card) -> None:
        self.boxes = np.array(sorted(card.open), int)
        prospects = [Prospect.of(card)]
        self.numbers = {prospects[0]: 0}
        following = np.full((2, len(self.boxes), MOST_PROSPECTS), -1)
        for number, prospect in enumerate(prospects):
            for row, box in enumerate(self.boxes.tolist()):
                if box in prospect.open:
                    for way, after in enumerate((prospect.score(box), prospect.cross(box))):
                        if after not in self.numbers:
                            self.numbers[after] = len(prospects)
                            prospects.append(after)
                        following[way, row, number] = self.numbers[after]
        self._following = following
        self.most = np.array([prospect.most(card.rules) for prospect in prospects])
        self.turns_left = np.array([len(prospect.open) for prospect in prospects])

    def steps(self, numbers: Array) -> tuple[Array, Array, Array]:
        """What follows, the points gained, and whether the step is open.

        Each has two layers, for scoring and for crossing out, a row a box and a column a prospect.
        """
        following = self._following[:, :, numbers]
        is_open, following = following >= 0, np.maximum(following, 0)
        gains = (self.most[numbers] - self.most[following]) * is_open
        gains[1] = 0
        return following, gains, is_open

    def by_box(self, values: Array, is_open: Array) -> tuple[Array, Array]:
        """The values of the steps as the solver takes them: 20 rows, and -1 where none is open."""
        both = np.full((2, len(BOXES), values.shape[-1]), -1.0)
        both[:, self.boxes - 1] = np.where(is_open, values, -1)
        return both[0], both[1]
