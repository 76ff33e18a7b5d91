"""What a player may be playing for, and how much of a card's past matters to each goal.

Besides its open boxes, a card has a standing: a small number that sums up its crossed-out boxes.
"""

from abc import ABC, abstractmethod
from functools import lru_cache, reduce

import numpy as np

from oddice.base.errors import InvalidInput, quote
from oddice.base.words import listed
from oddice.inverted.card import GRANDMASTER, MASTER, Card
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import PUBLISHED, Rules

LOST = -1
CLEAN = 0


class Goal(ABC):
    name: str
    rules: Rules
    standings: int
    final: float
    """The value of a finished card that has not lost its goal."""

    @abstractmethod
    def cross(self, standing: int, box: int) -> int:
        """The standing after crossing out this box, or LOST."""

    def group_with(self, box: int) -> frozenset[int]:
        """The boxes that earn a bonus together with this one, if any do."""
        return frozenset(next((group for group in self.rules.groups if box in group), ()))

    def reward(self, box: int, completes_group: bool) -> Array:
        """What scoring the box adds, in each standing."""
        return np.zeros(self.standings)

    def banked(self, card: Card) -> float:
        return 0

    def standing(self, card: Card) -> int:
        def step(standing: int, box: int) -> int:
            return LOST if standing == LOST else self.cross(standing, box)

        return reduce(step, sorted(card.crossed), CLEAN)


class Points(Goal):
    """The standing has a bit for each bonus that is lost."""

    name, final = "points", 0

    def __init__(self, rules: Rules) -> None:
        groups = rules.groups if rules.bonus else ()
        self.rules, self.standings = rules, 2 ** len(groups)
        self._bits = {box: 1 << index for index, group in enumerate(groups) for box in group}

    def cross(self, standing: int, box: int) -> int:
        return standing | self._bits.get(box, 0)

    def reward(self, box: int, completes_group: bool) -> Array:
        alive = ~np.arange(self.standings) & self._bits.get(box, 0) > 0
        return box + self.rules.bonus * completes_group * alive

    def banked(self, card: Card) -> float:
        return card.total


class Grandmaster(Goal):
    name, rules, standings, final = "grandmaster", PUBLISHED, 1, 1

    def cross(self, standing: int, box: int) -> int:
        return LOST


class Master(Goal):
    """290 allows one lost bonus, and 20 points of crossed-out boxes in that group.

    So after the first cross the card may lose any of 1–5, or nothing more, or so many more points
    of 6–15. In that last case the standing is what is left to lose, less 3.
    """

    name, rules, standings, final = "master", PUBLISHED, 12, 1
    LOW, NOTHING = 1, 2
    ALLOWANCE = GRANDMASTER - PUBLISHED.bonus - MASTER

    def cross(self, standing: int, box: int) -> int:
        low, middle, _ = self.rules.groups
        if box in low:
            return self.LOW if standing in (CLEAN, self.LOW) else LOST
        if standing in (self.LOW, self.NOTHING):
            return LOST
        left = (self.ALLOWANCE if standing == CLEAN else standing + 3) - box
        return LOST if left < 0 else self.NOTHING if left < middle[0] else left - 3


_TITLES = {goal.name: goal for goal in (Master(), Grandmaster())}
GOALS = (Points.name, *_TITLES)


@lru_cache(maxsize=64)
def points(rules: Rules) -> Points:
    return Points(rules)


def goals_for(rules: Rules) -> tuple[str, ...]:
    return GOALS if rules.is_published else (Points.name,)


def check_goal(name: str, rules: Rules = PUBLISHED) -> Goal:
    if not isinstance(name, str) or name not in GOALS:
        raise InvalidInput(f"The goal is {listed(GOALS, 'or')}, not {quote(name)}.")
    if name not in goals_for(rules):
        raise InvalidInput(
            f'The titles belong to the published rules alone, so "{name}" is no goal with '
            f'{rules.describe()!s}. Play for "points".'
        )
    return _TITLES.get(name) or points(rules)


def mask_of(open_boxes: frozenset[int], among: tuple[int, ...]) -> int:
    return sum(1 << bit for bit, box in enumerate(among) if box in open_boxes)
