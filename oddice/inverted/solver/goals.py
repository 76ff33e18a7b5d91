"""What a player may be playing for, and how much of a card's past matters to each goal.

Besides its open boxes, a card has a standing: a small number that sums up its crossed-out boxes.
"""

from abc import ABC, abstractmethod
from functools import reduce

import numpy as np

from oddice.errors import InvalidInput, quote
from oddice.inverted.card import BONUS, BOXES, GRANDMASTER, GROUPS, MASTER, Card
from oddice.inverted.solver.hands import Array
from oddice.text.words import listed

LOST = -1
CLEAN = 0


def group_of(box: int) -> int:
    return next(index for index, group in enumerate(GROUPS) if box in group)


class Goal(ABC):
    name: str
    standings: int
    final: float
    """The value of a finished card that has not lost its goal."""

    @abstractmethod
    def cross(self, standing: int, box: int) -> int:
        """The standing after crossing out this box, or LOST."""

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

    name, standings, final = "points", 2 ** len(GROUPS), 0

    def cross(self, standing: int, box: int) -> int:
        return standing | 1 << group_of(box)

    def reward(self, box: int, completes_group: bool) -> Array:
        alive = ~np.arange(self.standings) >> group_of(box) & 1
        return box + BONUS * completes_group * alive

    def banked(self, card: Card) -> float:
        return card.total


class Grandmaster(Goal):
    name, standings, final = "grandmaster", 1, 1

    def cross(self, standing: int, box: int) -> int:
        return LOST


class Master(Goal):
    """290 allows one lost bonus, and 20 points of crossed-out boxes in that group.

    So after the first cross the card may lose any of 1–5, or nothing more, or so many more points
    of 6–15. In that last case the standing is what is left to lose, less 3.
    """

    name, standings, final = "master", 12, 1
    LOW, NOTHING = 1, 2
    ALLOWANCE = GRANDMASTER - BONUS - MASTER

    def cross(self, standing: int, box: int) -> int:
        if box in GROUPS[0]:
            return self.LOW if standing in (CLEAN, self.LOW) else LOST
        if standing in (self.LOW, self.NOTHING):
            return LOST
        left = (self.ALLOWANCE if standing == CLEAN else standing + 3) - box
        return LOST if left < 0 else self.NOTHING if left < GROUPS[1][0] else left - 3


GOALS = {goal.name: goal for goal in (Points(), Master(), Grandmaster())}


def check_goal(name: str) -> Goal:
    if not isinstance(name, str) or name not in GOALS:
        raise InvalidInput(f"The goal is {listed(GOALS, 'or')}, not {quote(name)}.")
    return GOALS[name]


def mask_of(open_boxes: frozenset[int], among: tuple[int, ...] = tuple(BOXES)) -> int:
    return sum(1 << bit for bit, box in enumerate(among) if box in open_boxes)
