"""The computer players. A strategy is any function from a game to a move."""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

from oddice.base.errors import InvalidInput, quote
from oddice.base.words import listed
from oddice.chance.dice import Seed, generator
from oddice.games.game import Move, decisions
from oddice.odicey.game import Game, check_game
from oddice.odicey.gifts import endings, gift, placed, winning_move
from oddice.odicey.players.search import best_move
from oddice.odicey.position import OPENING, PORT

if TYPE_CHECKING:
    from numpy.random import Generator

LEVELS = ("random", "careful", "expert")
_LONGEST_CHAIN = 8


def bot(level: str, seed: Seed = None) -> Callable[[Game], Move]:
    """The strategy of a `level`: "random", "careful" or "expert".

    `seed`, a whole number or a NumPy Generator, makes its choices repeatable.

    >>> from oddice import odicey
    >>> game = odicey.Game().play("roll 1 2 3")
    >>> odicey.bot("careful", seed=1)(game) in game.legal_moves()
    True
    """
    if level not in LEVELS:
        raise InvalidInput(f"The computer plays {listed(LEVELS, 'or')}, not {quote(level)}.")
    rng = generator(seed)
    choose = {"random": _random, "careful": _careful, "expert": _expert}[level]

    def strategy(game: Game) -> Move:
        check_game(game)
        return choose(game, decisions(game), rng)

    strategy.__name__ = level
    return strategy


def _random(game: Game, moves: tuple[Move, ...], rng: Generator) -> Move:
    chain = game.moves[-_LONGEST_CHAIN:]
    if game.hand and [move.verb for move in chain] == ["place"] * _LONGEST_CHAIN:
        moves = tuple(move for move in moves if move.words[1] not in game.sea)
    return moves[rng.integers(len(moves))]


def _careful(game: Game, moves: tuple[Move, ...], rng: Generator) -> Move:
    if not game.hand:
        merits = {p: (chance, p.count(PORT)) for p, chance in game.position.win_chances().items()}
        most = max(merits.values())
        best = [pick for pick, merit in merits.items() if merit == most]
        return Move.of("pick", *best[rng.integers(len(best))])
    if move := winning_move(game):
        return move
    if game.position.kind == OPENING:
        return _random(game, moves, rng)
    choices = list(endings(game.sea, game.hand))
    least, safest = Fraction(2), choices[0]
    for index in rng.permutation(len(choices)):
        chance = gift(placed(game.sea, game.hand, choices[index]), game.side)
        if chance < least:
            least, safest = chance, choices[index]
        if not least:
            break
    return Move.of("place", game.hand[0], safest[0])


def _expert(game: Game, moves: tuple[Move, ...], rng: Generator) -> Move:
    return winning_move(game) or best_move(game)
