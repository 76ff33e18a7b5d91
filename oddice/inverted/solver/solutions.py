"""Finding the solution that covers a card: solved on the spot, or from a stored table.

`solution` and `wait_for` wait for a missing table. A page must not, so it calls `prepare` before it
is drawn, and shows `building` until that is None.
"""

import sys
import time
from functools import lru_cache

from oddice.inverted.card import BOXES, Card
from oddice.inverted.solver import storage
from oddice.inverted.solver.builders import Builders
from oddice.inverted.solver.fetching import Fetcher
from oddice.inverted.solver.goals import Goal
from oddice.inverted.solver.hands import Array
from oddice.inverted.solver.induction import Solution, solve
from oddice.progress_bar import progress_bar

SMALL = 8
"""A card with no more open boxes than this is solved on the spot."""

_SUPPLIER = Fetcher() if sys.platform == "emscripten" else Builders()


def solution(goal: Goal, card: Card) -> Solution:
    """A solution that covers this card, once its table is there. All who ask share it."""
    if len(card.open) <= SMALL:
        return _small_solution(goal, card.open)
    return _whole_solution(goal, _wait_for(goal.name))


def wait_for(name: str) -> Array:
    return _wait_for(name).array


def prepare(name: str, card: Card | None = None) -> None:
    """See that the table is on its way, if it is missing and this card needs it."""
    if not _is_ready(name, card):
        _SUPPLIER.start(name)


def building(name: str, card: Card | None = None) -> float | None:
    """None if the table is ready, or this card needs none. Otherwise how far it has got.

    It starts nothing. It raises `TableUnavailable` if the table could not be had.
    """
    return None if _is_ready(name, card) else _SUPPLIER.progress(name)


def _is_ready(name: str, card: Card | None) -> bool:
    if card is not None and len(card.open) <= SMALL:
        return True
    return storage.load(name) is not None


@lru_cache(maxsize=len(storage.NAMES))
def _whole_solution(goal: Goal, table: storage.Stored) -> Solution:
    return Solution(goal, table.array.reshape(2 ** len(BOXES), goal.standings))


@lru_cache(maxsize=64)
def _small_solution(goal: Goal, boxes: frozenset[int]) -> Solution:
    solved = solve(goal, boxes)
    solved.table.flags.writeable = False
    return solved


def _wait_for(name: str) -> storage.Stored:
    if table := storage.load(name):
        return table
    if isinstance(_SUPPLIER, Fetcher):
        _SUPPLIER.fetch_now(name)
    with progress_bar(f"Solving Inverted Dice ({name})") as show:
        while not (table := storage.load(name)):
            prepare(name)
            show(building(name) or 0)
            time.sleep(0.2)
        show(1)
    return table
