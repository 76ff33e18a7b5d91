"""Inverted Dice on the same rolls for all: each round, roll and die has its own value."""

import hmac
from collections.abc import Collection, Mapping

from oddice.games.game import Move
from oddice.inverted.game import Game
from oddice.inverted.turns import slots


def face(secret: str, round: int, roll: int, die: int) -> int:
    """Without the secret, no number of faces tells anything about another."""
    digest = hmac.digest(secret.encode(), f"{round} {roll} {die}".encode(), "sha256")
    return int.from_bytes(digest) % 6 + 1


def roll(game: Game, secret: str, lifted_at: Mapping[int, Collection[int]]) -> Game:
    """The game after its pending roll. A die is known by its place on the table."""
    places = enumerate(slots(game.moves, game.rules.dice, lifted_at))
    thrown = (die for die, slot in places if slot.face is None)
    faces = (face(secret, game.round, game.rolls + 1, die) for die in thrown)
    return game.play(Move.of("roll", *faces))
