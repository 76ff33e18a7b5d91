"""Who can sit down to Odicey, and in which seats."""

from oddice.base.messages import local, tr
from oddice.odicey.game import Game
from oddice.odicey.sea import BLUE, RED, SIDE_NAMES

from ..runtime.panel import Fields

LINE_UPS = {
    "2": ("2", (0, 2)),
    "3": (tr("3: one against two"), (0, 2, 3)),
    "2+1": (tr("3: two against one"), (0, 1, 2)),
    "4": (tr("4: two against two"), (0, 1, 2, 3)),
}
"""The words for each, and the seats that it fills."""
SEAT_NAMES = (SIDE_NAMES[RED], tr("Red 2"), SIDE_NAMES[BLUE], tr("Blue 2"))
_OPPONENT = "careful"


def seats_of(game: Game) -> tuple[int, ...]:
    """Where the game's players sit, in their order."""
    return (0, 1)[: len(game.red)] + (2, 3)[: len(game.blue)]


def line_up_of(game: Game) -> str:
    return next(key for key, (_, seats) in LINE_UPS.items() if seats == seats_of(game))


def two_seats(fields: Fields, alone: bool) -> Fields:
    """The form's first red and first blue, as two people or, if `alone`, one and the computer.

    Whoever plays alone keeps the side where they typed their name, and any opponent they chose.
    """
    red, blue = LINE_UPS["2"][1]
    usual = {seat: local(SEAT_NAMES[seat]) for seat in (red, blue)}
    names = {seat: fields.get(f"name{seat}", "").strip() or usual[seat] for seat in usual}
    levels = {seat: fields.get(f"level{seat}", "") if alone else "" for seat in usual}
    if alone and bool(levels[red]) == bool(levels[blue]):
        is_blue = names[red] == usual[red] and names[blue] != usual[blue]
        person, computer = (blue, red) if is_blue else (red, blue)
        names[computer] = usual[computer]
        levels = {person: "", computer: levels[computer] or _OPPONENT}
    chosen = {f"name{seat}": name for seat, name in names.items()}
    return fields | chosen | {f"level{seat}": level for seat, level in levels.items()}
