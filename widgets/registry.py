"""The panel that plays each game. A room offers the games that are listed here, in this order."""

from typing import Any, TypeAlias, TypeVar

from oddice.base.errors import InvalidInput
from oddice.base.messages import tr
from oddice.games.table import Table

from .games.game_panel import GamePanel
from .inverted.play import InvertedPanel
from .odicey.play import OdiceyPanel

AnyPanel: TypeAlias = GamePanel[Any]
PanelClass = TypeVar("PanelClass", bound=type[AnyPanel])

PANELS: dict[str, type[AnyPanel]] = {}
"""By the game's `kind`."""


def register(panel: PanelClass) -> PanelClass:
    """A decorator for the class of a game's panel."""
    PANELS[panel.plays.kind] = panel
    return panel


def embedded_panel(table: Table[Any]) -> AnyPanel:
    """A panel for the one game that is on this table."""
    game = table.game
    if game.kind not in PANELS:
        raise InvalidInput(
            tr("{game} can't be shown here, because it has no panel.", game=game.title)
        )
    return PANELS[game.kind](table, embedded=True)


register(OdiceyPanel)
register(InvertedPanel)
