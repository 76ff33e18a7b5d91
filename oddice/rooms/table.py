"""A table whose game lies on the room's server."""

import json
from typing import Any

from oddice.base.language import current
from oddice.games.game import AnyGame
from oddice.games.registry import load_game
from oddice.games.results import numbered_players, renamed
from oddice.games.table import Table
from oddice.rooms.client import Room


class RoomTable(Table[AnyGame]):
    """A `projected` table hides its names whenever the room's setting says so."""

    def __init__(self, room: Room, game_id: str, projected: bool = False) -> None:
        self._room, self._path, self._projected = room, f"games/{game_id}", projected
        self._id = game_id
        self._state = room.call("GET", self._path)
        super().__init__(self._loaded())

    @property
    def revision(self) -> int:
        return int(self._state["revision"])

    @property
    def paused(self) -> bool:
        return bool(self._state["settings"]["paused"])

    @property
    def challenge(self) -> dict[str, Any] | None:
        """Until all have accepted: the places of "seat", "host", "waiting" and "called_off"."""
        names = "seat", "host", "waiting", "called_off"
        return {name: self._state[name] for name in names} if self._state.get("waiting") else None

    def answer_challenge(self, answer: str) -> None:
        self._take(self._room.call("POST", f"challenges/{self._id}", {"answer": answer}))

    @property
    def may_move(self) -> bool:
        is_mine = self._state["seat"] == self.game.seat
        return super().may_move and is_mine and not self.paused and not self.challenge

    @property
    def takes_typed_rolls(self) -> bool:
        return bool(self._state["settings"]["typed_rolls"])

    @property
    def allows_hints(self) -> bool:
        return not self._state["settings"]["hints_locked"]

    @property
    def can_undo(self) -> bool:
        return (
            super().can_undo
            and self.game.players.index(self.game.movers[-1]) == self._state["seat"]
        )

    @property
    def _anonymous(self) -> bool:
        return bool(self._projected and self._state["settings"]["names_hidden"])

    def follow_language(self) -> None:
        if self._anonymous and self._language is not current():
            self._set(self._loaded())

    def refresh(self) -> None:
        self._take(self._room.call("GET", self._path))

    def play(self, move: str, revision: int | None = None) -> bool:
        request = {"move": move, "revision": self.revision if revision is None else revision}
        self._take(self._room.call("POST", self._path, request))
        return bool(self._state["done"])

    def roll(self, revision: int | None = None) -> bool:
        return self.play("roll", revision)

    def undo(self, revision: int | None = None) -> bool:
        return self.play("undo", revision)

    def _take(self, state: dict[str, Any]) -> None:
        before, self._state = (self.revision, self._anonymous), state
        if before != (self.revision, self._anonymous):
            self._set(self._loaded())

    def _loaded(self) -> Any:
        save, self._language = self._state["save"], current()
        if self._anonymous:
            save = renamed(save, numbered_players(len(json.loads(save)["seats"])))
        return load_game(save)
