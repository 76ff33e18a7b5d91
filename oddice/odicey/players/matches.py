"""Two strategies over many games."""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from oddice.base.errors import InvalidInput, whole
from oddice.base.terminal import progress_bar
from oddice.chance.dice import Seed, generator
from oddice.games.matches import Result, Tournament, named, play_out
from oddice.odicey.game import Game
from oddice.odicey.players.bots import bot

Strategy: TypeAlias = Callable[[Game], str]

MAX_TURNS = 200
_MOVES_A_TURN = 50


def turns(game: Game) -> int:
    """How many turns have been played, extra ones included."""
    return sum(move.verb in ("roll", "remove") for move in game.moves)


def tournament(
    strategies: Iterable[Strategy | str] | Mapping[str, Strategy | str] = ("careful", "random"),
    games: int = 100,
    seed: Seed = None,
    *,
    max_turns: int = MAX_TURNS,
) -> Tournament:
    """Two strategies play so many `games`, and the first move alternates.

    `strategies` lists functions or levels' names, or is a dict that names them. A game that would
    pass `max_turns` is left unfinished.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator.

    >>> from oddice import odicey
    >>> odicey.tournament(["careful", "random"], games=2, seed=1).win_rate("careful").value
    1.0
    """
    games = whole(games, "The number of games", 1, 1_000_000)
    max_turns = whole(max_turns, "The number of turns", 1, 10_000)
    rng = generator(seed)
    players = {n: bot(s, rng) if isinstance(s, str) else s for n, s in named(strategies).items()}
    if len(players) != 2:
        raise InvalidInput(f"Odicey has two sides, so give two strategies, not {len(players)}.")

    def too_long(game: Game) -> bool:
        endless_chain = len(game.moves) > _MOVES_A_TURN * max_turns
        return endless_chain or (game.phase == "pick" and turns(game) >= max_turns)

    results = []
    with progress_bar("Playing") as show:
        for number in range(games):
            order = list(players)[:: -1 if number % 2 else 1]
            game = play_out(Game(), [players[name] for name in order], rng, too_long)
            for name in players:
                win = float(name == order[game.seat]) if game.is_over else None
                first = name == order[0]
                results.append(Result(number + 1, name, win, turns=turns(game), first=first))
            show((number + 1) / games)
    return Tournament(results)
