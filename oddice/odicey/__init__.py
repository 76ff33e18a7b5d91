"""Odicey: complete a line of five dice on a 5 × 5 sea."""

from oddice.odicey.game import Game
from oddice.odicey.players import tournaments  # noqa: F401  (it offers them to rooms)
from oddice.odicey.players.advice import hints
from oddice.odicey.players.bots import bot
from oddice.odicey.players.matches import tournament
from oddice.odicey.position import Position
from oddice.odicey.sea import CELLS, LINES, Die, Sea
from oddice.odicey.turning_points import review

__all__ = [
    "CELLS",
    "LINES",
    "Die",
    "Game",
    "Position",
    "Sea",
    "bot",
    "hints",
    "review",
    "tournament",
]
