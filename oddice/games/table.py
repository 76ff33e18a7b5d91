"""A game being played: the one thing in oddice that changes."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from typing import Generic

from oddice.base.errors import IllegalMove
from oddice.base.messages import tr
from oddice.chance.dice import Seed, generator
from oddice.games.game import G


def new_id() -> str:
    return secrets.token_hex(8)


class Table(Generic[G]):
    """Holds the current game and its dice, and tells those who watch when it changes.

    A request may name the revision that it saw. If the table has moved on since, the request is
    dropped and returns False, so a double click or a late answer never plays a second move.
    """

    def __init__(self, game: G, rng: Seed = None) -> None:
        self._rng = generator(rng)
        self._watchers: list[Callable[[], None]] = []
        self._revision = 0
        self._game = self._seated(game)

    @property
    def game(self) -> G:
        return self._game

    @property
    def revision(self) -> int:
        return self._revision

    @property
    def computer(self) -> str | None:
        """The level of the computer player who is to move, if one is."""
        level = None if self.game.is_over else self.game.options[self.game.seat].get("computer")
        return None if level is None else str(level)

    @property
    def may_move(self) -> bool:
        """Whether the next move is up to a person at this table."""
        return not self.game.is_over and self.computer is None

    @property
    def takes_typed_rolls(self) -> bool:
        return True

    @property
    def allows_hints(self) -> bool:
        return True

    @property
    def can_undo(self) -> bool:
        return self._undo_to() is not None

    def watch(self, watcher: Callable[[], None]) -> None:
        self._watchers.append(watcher)

    def start(self, game: G) -> None:
        """Put another game on the table."""
        self._set(self._seated(game))

    def play(self, move: str, revision: int | None = None) -> bool:
        return self._request(revision, lambda: self.game.play(move))

    def roll(self, revision: int | None = None) -> bool:
        return self._request(revision, lambda: self.game.roll(self._rng))

    def undo(self, revision: int | None = None) -> bool:
        """Take back a person's last decision or typed roll, but never a random roll."""
        return self._request(revision, self._undone)

    def _request(self, revision: int | None, change: Callable[[], G]) -> bool:
        if revision is not None and revision != self.revision:
            return False
        self._set(change())
        return True

    def _set(self, game: G) -> None:
        self._game = game
        self._revision += 1
        for watcher in self._watchers:
            watcher()

    def _undone(self) -> G:
        moves = self._undo_to()
        if moves is None:
            raise IllegalMove(tr("There is nothing to undo. A random roll can't be taken back."))
        return self.game.at(moves)

    def _undo_to(self) -> int | None:
        game = self.game
        seats = zip(game.players, game.options, strict=True)
        computers = {name for name, options in seats if options.get("computer")}
        for moves in range(len(game.moves) - 1, max(game.random_rolls, default=-1), -1):
            if game.movers[moves] not in computers:
                return moves
        return None

    @staticmethod
    def _seated(game: G) -> G:
        return game if game.id else game.with_id(new_id())
