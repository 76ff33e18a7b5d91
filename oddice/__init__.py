"""Probability through two dice games: Inverted Dice and Odicey."""

from oddice import inverted, odicey
from oddice.classroom.rolls import read_rolls
from oddice.dice import Roll, roll
from oddice.errors import IllegalMove, InvalidInput, InvalidSave, OddiceError
from oddice.game import Move
from oddice.registry import load_game
from oddice.rooms.client import join_room, open_room, restore_room
from oddice.stats.distribution import Distribution, die
from oddice.text.catalogues import set_language
from oddice.text.numbers import read_number

__version__ = "0.3.0"

__all__ = [
    "Distribution",
    "IllegalMove",
    "InvalidInput",
    "InvalidSave",
    "Move",
    "OddiceError",
    "Roll",
    "die",
    "inverted",
    "join_room",
    "load_game",
    "odicey",
    "open_room",
    "read_number",
    "read_rolls",
    "restore_room",
    "roll",
    "set_language",
]
