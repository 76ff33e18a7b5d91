"""Which die is which. The rules don't care, but a picture that follows a die does."""

from typing import NamedTuple

from oddice.odicey.game import Game
from oddice.odicey.position import OPENING, PORT
from oddice.odicey.sea import BLUE, DICE, DICE_A_SIDE, RED, SIDES, WHITE, Die


class Courier(NamedTuple):
    """One of the 25 dice, whatever it shows."""

    colour: str
    number: int

    def __str__(self) -> str:
        return f"{self.colour}-{self.number}"


class Whereabouts(NamedTuple):
    """`hand` is in the order of the game's `hand`, or before the roll of its `lifted`."""

    ports: dict[str, list[Courier]]
    hand: list[Courier]
    sea: dict[str, Courier]
    switched: bool
    """Whether the last move was Hermes' trick."""


def whereabouts(game: Game) -> Whereabouts:
    """Where each die is now. A port gives out its last die first."""
    ports = {side: [Courier(side, n) for n in range(DICE_A_SIDE)] for side in SIDES}
    ports[WHITE] = [Courier(WHITE, 0)]
    sea = {cell: ports[die.colour].pop() for cell, die in game.start.sea.items()}
    hand: list[Courier] = []
    if game.start.kind == OPENING:
        hand = [ports[colour].pop() for colour in (game.start.side, game.start.side, WHITE)]
    faces: dict[Courier, Die] = {sea[cell]: die for cell, die in game.start.sea.items()}
    switched = False
    for player, move in zip(game.movers, game.moves, strict=True):
        verb, words, switched = move.verb, move.words, False
        if verb == "pick":
            port = ports[RED if player in game.red else BLUE]
            hand = [port.pop() if source == PORT else sea.pop(source) for source in words]
        elif verb == "roll":
            for courier, value in zip(hand, move.values, strict=True):
                faces[courier] = Die(courier.colour, value)
        elif verb == "place":
            die, cell = DICE[words[0]], words[1]
            placed = hand.pop([faces[courier] for courier in hand].index(die))
            if switched := cell in sea:
                hand.append(sea[cell])
            sea[cell] = placed
        elif verb == "remove":
            for courier in map(sea.pop, words):
                ports[courier.colour].append(courier)
    return Whereabouts(ports, hand, sea, switched)
