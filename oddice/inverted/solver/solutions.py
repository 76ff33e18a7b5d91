"""Finding the solution that covers a card: solved on the spot, or from a stored table."""

from __future__ import annotations

import sys
import time
from contextlib import suppress
from functools import lru_cache

from oddice.inverted.card import BOXES, Card
from oddice.inverted.solver.builders import finish, start
from oddice.inverted.solver.fetching import fetch, fetch_now
from oddice.inverted.solver.goals import Goal
from oddice.inverted.solver.hands import Array
from oddice.inverted.solver.induction import Solution, solve
from oddice.inverted.solver.storage import (
    NAMES,
    Stored,
    load,
    path,
)
from oddice.progress_bar import progress_bar

SMALL = 8
"""A card with no more open boxes than this is solved on the spot."""


def solution(goal: Goal, card: Card) -> Solution:
    """A solution that covers this card, once its table is there."""
    if len(card.open) <= SMALL:
        return _small_solution(goal, card.open)
    return _whole_solution(goal, _wait_for(goal.name))


def wait_for(name: str) -> Array:
    return _wait_for(name).array


def building(name: str, card: Card | None = None) -> float | None:
    """None if the table is ready, or this card needs none. Otherwise how far it has got."""
    if (card and len(card.open) <= SMALL) or load(name):
        return None
    if sys.platform == "emscripten":
        return fetch(path(name))
    start(name)
    with suppress(OSError, ValueError):
        return float(path(name).with_suffix(".progress").read_text())
    return 0.0


@lru_cache(maxsize=len(NAMES))
def _whole_solution(goal: Goal, table: Stored) -> Solution:
    return Solution(goal, table.array.reshape(2 ** len(BOXES), goal.standings))


@lru_cache(maxsize=64)
def _small_solution(goal: Goal, boxes: frozenset[int]) -> Solution:
    return solve(goal, boxes)


def _wait_for(name: str) -> Stored:
    if table := load(name):
        return table
    if sys.platform == "emscripten":
        fetch_now(path(name))
    with progress_bar(f"Solving Inverted Dice ({name})") as show:
        while not (table := load(name)):
            show(building(name) or 0)
            time.sleep(0.2)
        show(1)
    finish(name)
    return table
