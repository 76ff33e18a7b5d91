"""What a game's moves leave unsaid: where each die lies, and how the latest turn ended."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from oddice.games.game import Move
from oddice.inverted.game import Game
from oddice.inverted.scoring import score

_ENDS = ("score", "cross")


class Slot(NamedTuple):
    """A die's place on the table. `throw` is the number of the move that threw it."""

    face: int | None = None
    throw: int = 0


def slots(moves: Sequence[Move], dice: int, lifted_at: Mapping[int, Collection[int]]) -> list[Slot]:
    """`lifted_at` gives the places that a keep rerolled, where twins would leave that open."""
    places = [Slot()] * dice
    for index in range(_last_end(moves), len(moves)):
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


def _last_end(moves: Sequence[Move]) -> int:
    """How many moves there are up to the end of the latest turn that is over."""
    return next((n for n in range(len(moves), 0, -1) if moves[n - 1].verb in _ENDS), 0)


class Ending(NamedTuple):
    """`move` is the number of the turn's last move."""

    player: str
    box: int
    is_scored: bool
    bonus_group: range | None
    move: int


def last_ending(game: Game) -> Ending | None:
    """The latest turn that is over."""
    if not (number := _last_end(game.moves)):
        return None
    player, move, rules = game.movers[number - 1], game.moves[number - 1], game.rules
    if move.verb == "cross":
        return Ending(player, move.values[0], False, None, number)
    dice = slots(game.moves[: number - 1], rules.dice, {})
    box = score([slot.face for slot in dice if slot.face])
    card = game.cards[game.players.index(player)]
    groups = zip(rules.groups, card.bonuses, strict=True)
    won = next((group for group, bonus in groups if bonus and box in group), None)
    return Ending(player, box, True, won, number)
