"""Finding the solution that covers a card: solved on the spot, or from a stored table.

`solution` and `wait_for` wait for a missing table. A page must not, so it calls `prepare` before it
is drawn, and shows `building` until that is None. Pages get one house table
built at a time, and none in the place of a table that is in use.
"""

import sys
import time
from functools import lru_cache

from oddice.base.terminal import progress_bar
from oddice.inverted.card import Card
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver import builders, storage
from oddice.inverted.solver.builders import Builders
from oddice.inverted.solver.fetching import Fetcher
from oddice.inverted.solver.goals import Goal, goals_for
from oddice.inverted.solver.induction import Solution, solve

SMALL = 8
"""A card with no more open boxes than this is solved on the spot."""
SHORT = 12
"""So is any card under rules with no more boxes than this."""

_SUPPLIER = Fetcher() if sys.platform == "emscripten" else Builders()


def solution(goal: Goal, card: Card) -> Solution:
    """A solution that covers this card, once its table is there. All who ask share it."""
    if not needs_table(card):
        boxes = card.open if len(card.open) <= SMALL else frozenset(card.rules.boxes)
        return _small_solution(goal, boxes)
    name = storage.name_of(goal.name, card.rules)
    table = _wait_for(name)
    storage.note_use(name)
    return _whole_solution(goal, table)


def needs_table(card: Card) -> bool:
    return len(card.open) > SMALL and len(card.rules.boxes) > SHORT


def wait_for(name: str) -> Array:
    return _wait_for(name).array


def prepare(name: str, card: Card | None = None) -> None:
    """See that the table is on its way, if it is missing and this card needs it."""
    missing = _missing(name, card)
    if missing and _may_build(missing):
        _SUPPLIER.start(missing)


def building(name: str, card: Card | None = None) -> float | None:
    """None if the table is ready, or this card needs none. Otherwise how far it has got.

    It starts nothing. It raises `TableUnavailable` if the table could not be had.
    """
    if not (missing := _missing(name, card)):
        return None
    if not _may_build(missing):
        raise storage.no_room(missing)
    return _SUPPLIER.progress(missing)


def _missing(name: str, card: Card | None) -> str | None:
    if card is not None:
        # No table is built for a title under house rules: `check_goal` refuses it.
        is_refused = not card.rules.is_published and name not in goals_for(card.rules)
        if is_refused or not needs_table(card):
            return None
        name = storage.name_of(name, card.rules)
    return None if storage.load(name) else name


def _may_build(name: str) -> bool:
    return name in storage.NAMES or storage.has_room()


@lru_cache(maxsize=len(storage.NAMES) + storage.HOUSE_TABLES)
def _whole_solution(goal: Goal, table: storage.Stored) -> Solution:
    boxes = goal.rules.boxes
    return Solution(goal, table.array.reshape(2 ** len(boxes), goal.standings), boxes)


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
    goal, _ = storage.read_name(name)
    with progress_bar(f"Solving Inverted Dice ({goal})") as show:
        while not (table := storage.load(name)):
            if builders.is_under_a_server() and not _may_build(name):
                raise storage.no_room(name)
            _SUPPLIER.start(name)
            show(_SUPPLIER.progress(name))
            time.sleep(0.2)
        show(1)
    return table
