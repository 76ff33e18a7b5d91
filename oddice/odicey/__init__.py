"""Odicey: complete a line of five dice on a 5 × 5 sea."""

from oddice.odicey.game import Game
from oddice.odicey.position import Position
from oddice.odicey.sea import CELLS, LINES, Die, Sea

__all__ = ["CELLS", "LINES", "Die", "Game", "Position", "Sea"]
