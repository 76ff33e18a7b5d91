"""The computer players. A strategy is any function from a game to a move."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeAlias

from oddice.base.errors import InvalidInput, quote
from oddice.base.words import listed
from oddice.chance.dice import Seed, generator
from oddice.games.game import Move, decisions
from oddice.inverted.game import Game, check_game
from oddice.inverted.players.thumb import thumb
from oddice.inverted.solver.coach import TurnPlan
from oddice.inverted.winning.chances import points_plan, rival

Strategy: TypeAlias = Callable[[Game], str]

FOR_POINTS = ("random", "greedy", "optimal")
"""The levels that look at their own card alone, and can play as arrays."""
LEVELS = (*FOR_POINTS, "rival", "thumb")

_greedy_plan = lru_cache(maxsize=8)(TurnPlan.greedy)


def greedy(game: Game) -> Move:
    """The move in `game` with the most points on average this turn. It crosses out its lowest box.

    >>> from oddice import inverted
    >>> inverted.greedy(inverted.Game().play("roll 1 1 1 1 1"))
    'score'
    """
    decisions(check_game(game))
    return _greedy_plan(game.card).options(game.dice, game.rerolls)[0].move


def optimal(game: Game) -> Move:
    """The move in `game` with the highest final total on average, whatever the others have.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada"], cards=[inverted.Card(scored=range(1, 19))])
    >>> inverted.optimal(game.play("roll 1 1 1 4 6"))
    'keep 1 1 1'
    """
    decisions(check_game(game))
    return points_plan(game.card).options(game.dice, game.rerolls)[0].move


def bot(level: str, seed: Seed = None) -> Callable[[Game], Move]:
    """The strategy of a `level`: "random", "greedy", "optimal", "rival" or "thumb".

    "rival" plays to win, and "thumb" follows the rules of thumb in `guide`.
    `seed`, a whole number or a NumPy Generator, makes the random one repeatable.

    >>> from oddice import inverted
    >>> game = inverted.Game().play("roll 1 1 1 1 1")
    >>> game.play(inverted.bot("greedy")(game)).card.total
    20
    """
    if not isinstance(level, str) or level not in LEVELS:
        raise InvalidInput(f"The computer plays {listed(LEVELS, 'or')}, not {quote(level)}.")
    rng = generator(seed)

    def random(game: Game) -> Move:
        moves = decisions(check_game(game))
        return moves[rng.integers(len(moves))]

    return {one.__name__: one for one in (random, greedy, optimal, rival, thumb)}[level]
