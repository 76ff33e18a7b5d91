"""A game's moves, the latest first."""

from typing import Any

from oddice.drawing.markup import Child, h
from oddice.game import AnyGame
from oddice.text.words import counted

from .controls import button, row

_LISTED = 40


def move_list(game: AnyGame, whole: bool, show_all: dict[str, Any]) -> Child:
    """Unless it is `whole`, a long list ends in a button for the click `show_all`."""
    log = list(zip(game.movers, game.moves, strict=True))
    shown = log if whole else log[-_LISTED:]
    items = (h("li", h("bdi", player), ": ", h("code", move)) for player, move in shown[::-1])
    hidden = len(log) - len(shown)
    return [
        h(
            "ol",
            items,
            reversed=True,
            start=len(log),
            class_="od-moves",
            tabindex=0,
            aria_label="Moves",
        ),
        hidden > 0 and row(button(f"Show {counted(hidden, 'earlier move')}", show_all)),
    ]
