"""A room's tournaments: what the rest of the room may use of them."""

from oddice.rooms.tournaments.answering import CALLS, STANDINGS, answer, calls, standings
from oddice.rooms.tournaments.records import forget
from oddice.rooms.tournaments.soundness import is_sound
from oddice.rooms.tournaments.tables import results

__all__ = ["CALLS", "STANDINGS", "answer", "calls", "forget", "is_sound", "results", "standings"]
