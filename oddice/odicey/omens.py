"""Which god's rule is acting now, and why, in one sentence."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from oddice.base.messages import tr
from oddice.odicey.couriers import whereabouts
from oddice.odicey.game import Game
from oddice.odicey.position import ATHENA, ZEUS, Position
from oddice.odicey.sea import SIDE_NAMES, other


class Omen(NamedTuple):
    god: Literal["hermes", "athena", "zeus"]
    rule: str
    why: str


def favoured(position: Position) -> tuple[str, ...]:
    """The other side's dice that Zeus' favour frees. Under his Aegis, none needs it."""
    if position.kind == ZEUS:
        return ()
    return tuple(c for c in position.free_cells() if position.sea[c].colour != position.side)


def omen(game: Game, chosen: Iterable[str] = (), yours: bool = True) -> Omen | None:
    """`chosen` are the dice about to be picked, and `yours` is whether the reader is to move."""
    if game.is_over:
        return None
    position, verb = game.position, game.moves[-1].verb if game.moves else ""
    if verb == "place" and whereabouts(game).switched:
        why = tr("Equal values switch, so the {die} moves on.", die=game.hand[-1].name)
        return Omen("hermes", tr("Hermes’ trick"), why)
    picked = game.pick if verb in ("pick", "roll") else chosen
    if freed := [cell for cell in picked if cell in favoured(position)]:
        why = tr(
            "The {die} matches Zeus’ die, so it may be picked.", die=position.sea[freed[0]].name
        )
        return Omen("zeus", tr("Zeus’ favour"), why)
    if verb == "remove":
        why = tr("A double let {side} send two dice home.", side=SIDE_NAMES[other(game.side)])
        return Omen("athena", tr("Athena’s Aegis"), why)
    if game.phase == "place":
        return None
    if position.kind == ZEUS:
        why = tr("A double of Zeus’ {value}: another turn, with any two dice.", value=position.zeus)
        return Omen("zeus", tr("Zeus’ Aegis"), why)
    if position.kind == ATHENA and yours:
        return Omen("athena", tr("Athena’s Aegis"), tr("A double: you get another turn."))
    if position.kind == ATHENA:
        why = tr("A double: {side} gets another turn.", side=SIDE_NAMES[game.side])
        return Omen("athena", tr("Athena’s Aegis"), why)
    return None
