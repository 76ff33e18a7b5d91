"""Where each die lies on the table. A game's moves say only which faces were kept."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from oddice.games.game import Move

_ENDS = ("score", "cross")


class Slot(NamedTuple):
    """A die's place on the table. `throw` is the number of the move that threw it."""

    face: int | None = None
    throw: int = 0


def slots(moves: Sequence[Move], dice: int, lifted_at: Mapping[int, Collection[int]]) -> list[Slot]:
    """`lifted_at` gives the places that a keep rerolled, where twins would leave that open."""
    places = [Slot()] * dice
    for index in range(last_end(moves), len(moves)):
        if moves[index].verb == "roll":
            thrown = iter(moves[index].values)
            places = [slot if slot.face else Slot(next(thrown), index + 1) for slot in places]
            continue
        kept, lifted = Counter[int | None](moves[index].values), lifted_at.get(index, ())
        for place in sorted(range(dice), key=lambda place: place in lifted):
            kept[places[place].face] -= 1
            if kept[places[place].face] < 0:
                places[place] = Slot()
    return places


def last_end(moves: Sequence[Move]) -> int:
    """How many moves there are up to the end of the latest turn that is over."""
    return next((n for n in range(len(moves), 0, -1) if moves[n - 1].verb in _ENDS), 0)
