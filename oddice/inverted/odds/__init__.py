"""The chances of a roll and of a turn, counted exactly or simulated."""

from oddice.inverted.odds.one_roll import (
    MAX_DICE,
    MAX_SIDES,
    FaceSet,
    Ways,
    distribution,
    sum_distribution,
    ways_to_roll,
    ways_to_show,
)

__all__ = [
    "MAX_DICE",
    "MAX_SIDES",
    "FaceSet",
    "Ways",
    "distribution",
    "sum_distribution",
    "ways_to_roll",
    "ways_to_show",
]
