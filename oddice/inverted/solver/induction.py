"""Backward induction over every card that can follow from some open boxes."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, TypeVar

import numpy as np

from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import BOXES
from oddice.inverted.solver import halves
from oddice.inverted.solver.goals import LOST, Goal, mask_of

Progress: TypeAlias = Callable[[float], None]
T = TypeVar("T")
R = TypeVar("R")

BATCH = 3000
"""Cards in one batch: few enough to stay in cache, and enough to outweigh Python's overhead."""
DOUBLE_UP_TO = 12
"""More boxes than this are solved in single precision, for speed."""


class Solution:
    """`table[mask, standing]` is the value still to come, where `mask` has a bit an open box."""

    def __init__(self, goal: Goal, table: Array, boxes: Iterable[int]) -> None:
        self.goal, self.table, self.boxes = goal, table, tuple(boxes)
        self._results = np.array(self.boxes)
        self._each = np.arange(len(self.boxes))[:, None]
        self._bits = 1 << self._each
        groups = [goal.group_with(box) for box in self.boxes]
        self._group = np.array([[mask_of(group, self.boxes)] for group in groups])
        nothing = np.zeros(goal.standings)
        self._rewards = np.array(
            [[nothing, goal.reward(box, False), goal.reward(box, True)] for box in self.boxes],
            table.dtype,
        )
        """For each box: when it is closed, when it is open, and when it completes its group."""
        self.crosses = np.array(
            [
                [goal.cross(standing, box) for standing in range(goal.standings)]
                for box in self.boxes
            ]
        )
        # Boxes whose crossing leads to the same standings, such as those of one group.
        leads = [tuple(crossed) for crossed in self.crosses.tolist()]
        self._alike = [np.flatnonzero([one == lead for one in leads]) for lead in set(leads)]

    def _cases(self, masks: Array) -> Array:
        """For each box and card, which of the box's rewards applies."""
        is_open, is_last = masks & self._bits > 0, masks & self._group == self._bits
        cases: Array = np.add(is_open, is_last, dtype=np.intp)
        return cases

    def after(self, masks: Array, standings: Array) -> tuple[Array, Array]:
        """For each box and card, the value of scoring it and of crossing it; -1 if it is closed."""
        rest = masks & ~self._bits
        rewards = self._rewards[self._each, self._cases(masks), standings]
        crossed = self.crosses[:, standings]
        scoring = self.table[rest, standings] + rewards.astype(float)
        crossing = np.where(crossed == LOST, 0, self.table[rest, crossed])
        both = np.full((2, len(BOXES), len(masks)), -1.0)
        both[:, self._results - 1] = np.where(rest != masks, [scoring, crossing], -1)
        return both[0], both[1]

    def fill(self, masks: Array) -> None:
        """Solve these sets of open boxes, in every standing. Their subsets are solved already."""
        rest = masks & ~self._bits
        # A closed box leads to the card itself, whose value is still 0, and so is never the best.
        after = self.table.take(rest, axis=0)
        crossing = np.zeros_like(after[0])
        for rows in self._alike:
            best, crossed = after[rows].max(axis=0), self.crosses[rows[0]]
            np.maximum(crossing, best.take(crossed, axis=1) * (crossed != LOST), out=crossing)
        case = 3 * self._each + self._cases(masks)
        after += self._rewards.reshape(-1, self.goal.standings).take(case, axis=0)
        # To score a box is never worse than to cross one out, so this picks whichever applies.
        endings = np.repeat(crossing[None], hands.RESULTS, axis=0)
        endings[self._results] = np.maximum(after, crossing, out=after)
        rules = self.goal.rules
        values = halves.of(rules.dice).turn_value(endings.reshape(hands.RESULTS, -1), rules.rolls)
        self.table[masks] = values.reshape(crossing.shape)


def endings_of(scoring: Array, crossing: Array) -> Array:
    """From the values of boxes 1 to 20, the value of a last roll with each result from 0 to 20."""
    miss = crossing.max(axis=0)
    return np.concatenate([miss[None], np.where(scoring >= 0, scoring, miss)])


def begin(goal: Goal, boxes: Iterable[int]) -> Solution:
    """Only the finished card is solved."""
    boxes = tuple(sorted(boxes))
    kind = np.float64 if len(boxes) <= DOUBLE_UP_TO else np.float32
    solution = Solution(goal, np.zeros((2 ** len(boxes), goal.standings), kind), boxes)
    solution.table[0] = goal.final
    return solution


def levels(solution: Solution) -> Iterator[list[Array]]:
    """The batches of cards with one open box, then those with two, and so on."""
    masks = np.arange(len(solution.table))
    sizes, step = np.bitwise_count(masks), BATCH // solution.goal.standings
    keep_freed_memory()
    for size in range(1, len(solution.boxes) + 1):
        level = masks[sizes == size]
        yield [level[start : start + step] for start in range(0, len(level), step)]


def solve(goal: Goal, boxes: Iterable[int]) -> Solution:
    solution = begin(goal, boxes)
    for batches in levels(solution):
        for masks in batches:
            solution.fill(masks)
    return solution


def keep_freed_memory() -> None:
    """Once glibc has freed one big block, it keeps the batches' memory instead of returning it.

    To return it after each batch would take longer than the arithmetic.
    """
    np.empty(30_000_000, np.uint8)


def on_all_cores(work: Callable[[T], R], batches: list[T]) -> list[R]:
    """NumPy lets go of the interpreter's lock, so threads are enough. A browser has none."""
    keep_freed_memory()
    if sys.platform == "emscripten" or len(batches) < 8:
        return list(map(work, batches))
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
        return list(pool.map(work, batches))
