"""A game's panel as a widget, with the game as its trait."""

from typing import Any

from oddice.chance.dice import Seed
from oddice.games.table import Table

from ..runtime.view import Trait, ValueView
from .game_panel import G, GamePanel


class GameView(ValueView[GamePanel[G]]):
    _main_trait, _natural_width = "game", 46
    game = Trait[G, G]("The game as it stands. Assign to it to put another on the table.")

    def __init__(
        self, panel: type[GamePanel[G]], game: G | None, blank: G, seed: Seed, **kwargs: Any
    ) -> None:
        shown = panel(Table(blank, seed), setting_up=True)
        # Only a game that was played at a table has an id. Others' rolls were given in code.
        if game is not None:
            shown.start(game)
            if game.id:
                shown.reopen(game)
        super().__init__(shown, resumes=game is None, **kwargs)
