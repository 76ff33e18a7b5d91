"""The tournaments on offer, and their limits. docs/teacher/games.md lists the same figures."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from oddice.base.messages import tr
from oddice.games.game import AnyGame
from oddice.games.registry import new_game

SAME_DICE = "inverted-dice"
ODICEY = "odicey"

PLAYING, BREAK, OVER = "playing", "break", "over"

MOST_TOURNAMENTS = 100
MOST_ROUNDS = 7
MOST_MINUTES = 90
ROUNDS = 3
BREAK_SECONDS = 20
PATIENCE = 60
"""Seconds without a move, after which the computer stands in for a player of Odicey."""
COMPUTER = "careful"


class Format(NamedTuple):
    kind: str
    variant: str

    def start(self) -> AnyGame:
        """Its seats have no student's name, so that renaming or erasing one needs no change."""
        players = ["Player"] if self.kind == SAME_DICE else ["Red", "Blue"]
        return new_game(self.kind, players, self.variant or None)


SPRINT, QUICK, WHOLE = (Format(SAME_DICE, variant) for variant in ("sprint", "quick", ""))
PAIRED = Format(ODICEY, "")
MINUTES = {SPRINT: 5, QUICK: 10, WHOLE: 25, PAIRED: 10}
"""Each format's usual clock. In Odicey it is for one round."""


def title(tournament: Mapping[str, Any]) -> str:
    titles = {
        SPRINT: tr("Same dice for all: sprint"),
        QUICK: tr("Same dice for all: quick game"),
        WHOLE: tr("Same dice for all: whole game"),
        PAIRED: tr("Odicey tournament"),
    }
    return titles[Format(tournament["kind"], tournament["variant"])]


class Clock(NamedTuple):
    length: int
    spent: int = 0

    @property
    def left(self) -> int:
        return max(0, self.length - self.spent)

    def after(self, seconds: int) -> "Clock":
        return Clock(self.length, self.spent + seconds)
