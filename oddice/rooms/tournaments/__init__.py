"""A room's tournaments: what the rest of the room may use of them."""

from oddice.rooms.tournaments.answering import (
    CALLS,
    STANDINGS,
    answer,
    calls,
    follow_pause,
    standings,
)
from oddice.rooms.tournaments.records import forget
from oddice.rooms.tournaments.soundness import is_sound
from oddice.rooms.tournaments.tables import results

__all__ = [
    "CALLS",
    "STANDINGS",
    "answer",
    "calls",
    "follow_pause",
    "forget",
    "is_sound",
    "results",
    "standings",
]
