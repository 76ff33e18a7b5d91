"""Two strategies over many games."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from oddice.base.errors import InvalidInput, whole
from oddice.chance.dice import Seed, generator
from oddice.games.game import Move
from oddice.games.matches import Result, Tournament, named, play_out
from oddice.games.series import play_series
from oddice.odicey.game import Game
from oddice.odicey.players.bots import bot
from oddice.odicey.position import Position

if TYPE_CHECKING:
    from numpy.random import Generator

Strategy: TypeAlias = Callable[[Game], str]

MAX_TURNS = 200
_MOVES_A_TURN = 50


def tournament(
    strategies: Iterable[Strategy | str] | Mapping[str, Strategy | str] = ("careful", "random"),
    games: int = 100,
    seed: Seed = None,
    *,
    position: Position | str | None = None,
    max_turns: int = MAX_TURNS,
    workers: int = 1,
) -> Tournament:
    """Two strategies play so many `games`, and the first move alternates.

    `strategies` lists functions or levels' names, or is a dict that names them. Each game starts
    from `position`, a Position or its text, or else from an empty sea. The first strategy takes the
    side to move in games 1, 3, 5 and so on, and the second in the others. A game that would pass
    `max_turns` is left unfinished.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator. So many
    `workers`, each a process, share the games, and the outcome is the same with any number.

    >>> from oddice import odicey
    >>> odicey.tournament(["careful", "random"], games=2, seed=1).win_rate("careful").value
    1.0
    """
    games = whole(games, "The number of games", 1, 1_000_000)
    max_turns = whole(max_turns, "The number of turns", 1, 10_000)
    players = {n: bot(s) if isinstance(s, str) else s for n, s in named(strategies).items()}
    if len(players) != 2:
        raise InvalidInput(f"Odicey has two sides, so give two strategies, not {len(players)}.")
    play = partial(_play, players, Game(position=position), max_turns)
    played = play_series(play, games, generator(seed), workers)
    return Tournament(result for pair in played for result in pair)


def _play(
    players: Mapping[str, Strategy], start: Game, max_turns: int, number: int, dice: Generator
) -> list[Result]:
    order = list(players)[:: -1 if number % 2 else 1]
    seated = order[:: -1 if start.seat else 1]
    taken = counted = 0

    def too_long(game: Game) -> bool:
        nonlocal taken, counted
        taken, counted = taken + _turns(game.moves[counted:]), len(game.moves)
        endless_chain = counted > _MOVES_A_TURN * max_turns
        return endless_chain or (game.phase == "pick" and taken >= max_turns)

    game = play_out(start, [players[name] for name in seated], dice, too_long)
    wins = {name: float(name == seated[game.seat]) if game.is_over else None for name in players}
    turns = _turns(game.moves)
    return [Result(number + 1, n, win, turns=turns, first=n == order[0]) for n, win in wins.items()]


def _turns(moves: Iterable[Move]) -> int:
    """Extra turns count too."""
    return sum(move.verb in ("roll", "remove") for move in moves)
