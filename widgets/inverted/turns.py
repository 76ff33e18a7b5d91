"""How a game's latest turn ended."""

from typing import NamedTuple

from oddice.inverted.game import Game
from oddice.inverted.places import last_end, slots
from oddice.inverted.scoring import score


class Ending(NamedTuple):
    """How a turn ended. `move` is its last move's number."""

    player: str
    box: int
    is_scored: bool
    bonus_group: range | None
    move: int


def last_ending(game: Game) -> Ending | None:
    """The latest turn that is over."""
    if not (number := last_end(game.moves)):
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
