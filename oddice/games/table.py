"""A game being played: the one thing in oddice that changes."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Mapping
from typing import Generic

from oddice.base.errors import IllegalMove
from oddice.base.messages import tr
from oddice.chance.dice import Seed, generator
from oddice.games.game import G

OWN = "own"
"""The level of a seat that one of a table's `bots` plays."""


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
        self.bots: Mapping[str, Callable[[G], str]] = {}
        """Someone's own strategies, by player. No game or save knows of them."""
        self._by_hand: set[int] = set()
        """The moves that a person makes for a bot, by how many came before."""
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
        game = self.game
        if game.is_over or len(game.moves) in self._by_hand:
            return None
        level = OWN if game.player in self.bots else game.options[game.seat].get("computer")
        return None if level is None else str(level)

    @property
    def computers(self) -> set[str]:
        """The players who are not people."""
        seats = zip(self.game.players, self.game.options, strict=True)
        return {name for name, options in seats if options.get("computer")}.union(self.bots)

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
        self._by_hand = set()
        self._set(self._seated(game))

    def play(self, move: str, revision: int | None = None) -> bool:
        return self._request(revision, lambda: self.game.play(move))

    def roll(self, revision: int | None = None) -> bool:
        return self._request(revision, lambda: self.game.roll(self._rng))

    def undo(self, revision: int | None = None) -> bool:
        """Take back a person's last decision or typed roll, but never their own random roll.

        The computer's rolls stand too, unless the table has `bots`.
        """
        return self._request(revision, self._undone)

    def stand_in(self, revision: int | None = None) -> bool:
        """Leave the next move to a person, though it is a bot's."""
        return self._request(revision, self._left_to_a_person)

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
        self._by_hand = {before for before in self._by_hand if before <= moves}
        return self.game.at(moves)

    def _left_to_a_person(self) -> G:
        self._by_hand.add(len(self.game.moves))
        return self.game

    def _undo_to(self) -> int | None:
        game, computers = self.game, self.computers
        for moves in reversed(range(len(game.moves))):
            is_a_persons = game.movers[moves] not in computers or moves in self._by_hand
            if moves in game.random_rolls and (is_a_persons or not self.bots):
                return None
            if is_a_persons:
                return moves
        return None

    @staticmethod
    def _seated(game: G) -> G:
        return game if game.id else game.with_id(new_id())
