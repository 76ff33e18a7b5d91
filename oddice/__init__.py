"""Probability through two dice games: Inverted Dice and Odicey."""

from oddice import inverted, odicey
from oddice.base.catalogues import set_language
from oddice.base.errors import IllegalMove, InvalidInput, InvalidSave, OddiceError
from oddice.base.numbers import read_number
from oddice.chance.dice import Roll, roll
from oddice.chance.distribution import Distribution, die
from oddice.chance.spaces.joint import joint
from oddice.chance.spaces.space import Space
from oddice.games.game import Move
from oddice.games.registry import load_game
from oddice.rooms.client import join_room, open_room, restore_room
from oddice.sheets.reading import read_rolls

__version__ = "0.3.0"

__all__ = [
    "Distribution",
    "IllegalMove",
    "InvalidInput",
    "InvalidSave",
    "Move",
    "OddiceError",
    "Roll",
    "Space",
    "die",
    "inverted",
    "join_room",
    "joint",
    "load_game",
    "odicey",
    "open_room",
    "read_number",
    "read_rolls",
    "restore_room",
    "roll",
    "set_language",
]
