"""Who can sit down to Odicey, and the games that start in one tap."""

from oddice.drawing.emblems import emblem
from oddice.odicey.game import Game
from oddice.odicey.sea import BLUE, RED, SIDE_NAMES
from oddice.text.messages import tr

from ..common.starter import QuickStart

LINE_UPS = {
    "2": ("2", (0, 2)),
    "3": (tr("3: one against two"), (0, 2, 3)),
    "2+1": (tr("3: two against one"), (0, 1, 2)),
    "4": (tr("4: two against two"), (0, 1, 2, 3)),
}
"""The words for each, and the seats that it fills."""
SEAT_NAMES = (SIDE_NAMES[RED], tr("Red 2"), SIDE_NAMES[BLUE], tr("Blue 2"))


def seats_of(game: Game) -> tuple[int, ...]:
    """Where the game's players sit, in their order."""
    return (0, 1)[: len(game.red)] + (2, 3)[: len(game.blue)]


def line_up_of(game: Game) -> str:
    return next(key for key, (_, seats) in LINE_UPS.items() if seats == seats_of(game))


def quick_starts() -> list[QuickStart[Game]]:
    against_computer = Game().with_options(1, computer="careful")
    return [
        QuickStart(tr("One player"), tr("Against the computer"), against_computer, emblem("zeus")),
        QuickStart(tr("Two players"), tr("On this device"), Game(), emblem("hermes")),
    ]
