"""A student's table in a tournament. Its game lies on the room's server."""

from typing import Any

from oddice.base.messages import local, tr
from oddice.games.game import AnyGame
from oddice.games.registry import load_game
from oddice.games.results import renamed
from oddice.games.table import Table
from oddice.games.tournaments.formats import PLAYING
from oddice.rooms.client import Room

_COMPUTER = tr("Computer"), tr("The computer")


class BoutTable(Table[AnyGame]):
    """`state` is the room's last answer about this student's game, which may since have ended."""

    def __init__(self, room: Room, state: dict[str, Any]) -> None:
        self._room, self.state = room, state
        self.lifted_at: dict[int, set[int]] = {}
        """The places of the dice that each move of this turn picked up. Its panel adds to it."""
        self._note_places()
        super().__init__(self._loaded())

    @property
    def bout(self) -> dict[str, Any]:
        return dict(self.state["bout"])

    @property
    def revision(self) -> int:
        return int(self.bout["revision"])

    @property
    def is_open(self) -> bool:
        is_on = self.state["tournament"]["phase"] == PLAYING and not self.bout["over"]
        return is_on and not self.state["settings"]["paused"]

    @property
    def may_move(self) -> bool:
        return self.is_open and self.bout["seat"] == self.game.seat

    @property
    def takes_typed_rolls(self) -> bool:
        return False

    @property
    def allows_hints(self) -> bool:
        return False

    @property
    def can_undo(self) -> bool:
        return False

    def play(self, move: str, revision: int | None = None) -> bool:
        tournament = self.state["tournament"]
        asked = {
            "id": tournament["id"],
            "round": tournament["round"],
            "revision": self.revision if revision is None else revision,
            "move": move,
            "lifted": sorted(self.lifted_at.get(len(self.game.moves), ())),
        }
        state = self._room.call("POST", "bouts", asked)
        self.take(state)
        return bool(state["done"])

    def roll(self, revision: int | None = None) -> bool:
        """After some moves, the room has rolled already."""
        return self.game.awaits_roll and self.play("roll", revision)

    def holds(self, state: dict[str, Any]) -> bool:
        """Whether this answer is about the game on this table."""
        if not state["bout"] or state["bout"]["revision"] < self.revision:
            return False
        mine, theirs = self.state["tournament"], state["tournament"]
        return bool((mine["id"], mine["round"]) == (theirs["id"], theirs["round"]))

    def take(self, state: dict[str, Any]) -> None:
        if not self.holds(state):
            self.state = self.state | {"gone": True}
            return
        before = self.revision, self._names()
        self.state = state
        if before != (self.revision, self._names()):
            self._note_places()
            self._set(self._loaded())

    def follow_language(self) -> None:
        if list(self.game.players) != self._names():
            self._set(self._loaded())

    def _note_places(self) -> None:
        self.lifted_at.update({int(n): set(places) for n, places in self.bout.get("lifted", ())})

    def _names(self) -> list[str]:
        mine = self.state["nickname"]
        if "rival" not in self.bout:
            return [mine]
        computer = next((name for name in map(local, _COMPUTER) if name != mine), "…")
        names = [mine, self.bout["rival"] or computer]
        return names[::-1] if self.bout["seat"] else names

    def _loaded(self) -> Any:
        return load_game(renamed(self.bout["save"], self._names()))
