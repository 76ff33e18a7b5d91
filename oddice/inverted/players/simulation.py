"""Many whole games of solitaire. The built-in strategies play them side by side, as arrays."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from oddice.base.errors import InvalidInput, whole
from oddice.base.terminal import progress_bar
from oddice.chance.dice import Seed, generator
from oddice.games.matches import Result, Tournament, named, play_out
from oddice.games.series import check_workers, play_series
from oddice.inverted.card import Card, check_card
from oddice.inverted.game import MAX_PLAYERS, Game
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.players.bots import FOR_POINTS, Strategy, bot, greedy, optimal
from oddice.inverted.rules import BOXES, PUBLISHED, Rules
from oddice.inverted.solver import solutions
from oddice.inverted.solver.coach import best_crosses
from oddice.inverted.solver.goals import mask_of, points
from oddice.inverted.solver.induction import Solution, endings_of, on_all_cores
from oddice.inverted.winning import rival

if TYPE_CHECKING:
    import pandas as pd

MAX_GAMES = 5_000_000
_BATCH = 2000
_BITS = 1 << np.arange(len(BOXES))[:, None]


def simulate_totals(
    strategy: Strategy | str,
    games: int,
    seed: Seed = None,
    *,
    card: Card | None = None,
    rules: Rules | None = None,
    workers: int = 1,
) -> Array:
    """The final total of each of so many `games` of solitaire, as an array.

    `strategy` is a function from a game to a move, or a level's name, as for `bot`. Each game
    starts from `card`, or from an empty one under these `rules`, by default the published ones.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator. So many
    `workers`, each a process, share a function's games, with the same outcome for any number.

    >>> from oddice import inverted
    >>> inverted.simulate_totals("greedy", 3, seed=1).tolist()
    [135, 217, 214]
    """
    start = Game(cards=None if card is None else [check_card(card)], rules=rules)
    totals: Array = _each_alone([strategy], start, games, generator(seed), workers)[0]
    return totals


def simulate_games(
    strategy: Strategy | str,
    games: int,
    seed: Seed = None,
    *,
    card: Card | None = None,
    rules: Rules | None = None,
    workers: int = 1,
) -> pd.DataFrame:
    """A DataFrame with a row for each of so many `games` of solitaire.

    `strategy` is a function from a game to a move, or a level's name, as for `bot`. Each game
    starts from `card`, or from an empty one under these `rules`, by default the published ones.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator. So many
    `workers`, each a process, share a function's games, with the same outcome for any number.

    >>> from oddice import inverted
    >>> list(inverted.simulate_games("greedy", 3, seed=1))
    ['game', 'strategy', 'total']
    """
    import pandas as pd

    totals = simulate_totals(strategy, games, seed, card=card, rules=rules, workers=workers)
    (name,) = named([strategy])
    return pd.DataFrame({"game": np.arange(1, len(totals) + 1), "strategy": name, "total": totals})


def tournament(
    strategies: Iterable[Strategy | str] | Mapping[str, Strategy | str] = FOR_POINTS,
    games: int = 1000,
    seed: Seed = None,
    *,
    rules: Rules | None = None,
    workers: int = 1,
) -> Tournament:
    """Every strategy plays so many `games`, each with its own dice. Equal totals share the win.

    `strategies` lists functions or levels' names, or is a dict that names them. They play under
    these `rules`, by default the published ones. "rival" must see the other cards, so with it all
    sit at one table and take turns to start, which is far slower.
    `seed` is a whole number, which makes the outcome repeatable, or a NumPy Generator. So many
    `workers`, each a process, share a function's games, with the same outcome for any number.

    >>> from oddice import inverted
    >>> result = inverted.tournament(["random", "greedy"], games=50, seed=1)
    >>> result.mean("greedy").low > result.mean("random").high
    True
    """
    players, rng = named(strategies), generator(seed)
    entrants = list(players.values())
    if any(map(_is_rival, entrants)):
        totals = _at_one_table(entrants, games, rng, rules, workers)
    else:
        totals = _each_alone(entrants, Game(rules=rules), games, rng, workers)
    best = totals == totals.max(axis=0)
    shares = best / best.sum(axis=0)
    return Tournament(
        Result(game + 1, name, float(shares[row, game]), total=int(totals[row, game]))
        for game in range(totals.shape[1])
        for row, name in enumerate(players)
    )


def _is_rival(strategy: Strategy | str) -> bool:
    return strategy is rival or (isinstance(strategy, str) and strategy == "rival")


def _level(strategy: Strategy | str) -> Strategy | str:
    """The name of a strategy that can play as arrays. Alone, the rival plays for points."""
    if strategy is greedy or strategy is optimal:
        return strategy.__name__
    if _is_rival(strategy):
        return "optimal"
    if callable(strategy) or (isinstance(strategy, str) and strategy in FOR_POINTS):
        return strategy
    return bot(strategy)


def _each_alone(
    entrants: list[Strategy | str], start: Game, games: int, rng: np.random.Generator, workers: int
) -> Array:
    """The totals, with a row for each entrant and a column for each game."""
    games, workers = whole(games, "The number of games", 1, MAX_GAMES), check_workers(workers)
    totals, functions = np.zeros((len(entrants), games), int), {}
    for row, level in enumerate(map(_level, entrants)):
        if callable(level):
            functions[row] = level
        else:
            totals[row] = _as_arrays(level, start.card, games, rng)
    if functions:
        play = partial(_play_alone, list(functions.values()), start)
        totals[list(functions)] = np.transpose(play_series(play, games, rng, workers))
    return totals


def _play_alone(
    strategies: list[Strategy], start: Game, number: int, dice: np.random.Generator
) -> list[int]:
    each = zip(strategies, dice.spawn(len(strategies)), strict=True)
    return [play_out(start, [strategy], own).card.total for strategy, own in each]


def _at_one_table(
    entrants: list[Strategy | str],
    games: int,
    rng: np.random.Generator,
    rules: Rules | None,
    workers: int,
) -> Array:
    """The totals, with a row for each entrant and a column for each game."""
    games, seats = whole(games, "The number of games", 1, MAX_GAMES), len(entrants)
    if seats > MAX_PLAYERS:
        raise InvalidInput(
            f'With "rival" all play at one table, which seats {MAX_PLAYERS}, not {seats}.'
        )
    strategies = [one if callable(one) else bot(one) for one in entrants]
    start = Game([f"Player {seat + 1}" for seat in range(seats)], rules=rules)
    play = partial(_play_together, strategies, start)
    return np.transpose(play_series(play, games, rng, workers))


def _play_together(
    strategies: list[Strategy], start: Game, number: int, dice: np.random.Generator
) -> Array:
    order = np.roll(np.arange(len(strategies)), -number)
    return np.roll(play_out(start, [strategies[i] for i in order], dice).totals, number)


def _as_arrays(level: str, card: Card, games: int, rng: np.random.Generator) -> Array:
    solution = solutions.solution(points(card.rules), card) if level == "optimal" else None
    sizes = [min(_BATCH, games - done) for done in range(0, games, _BATCH)]
    batches = list(zip(sizes, rng.spawn(len(sizes)), strict=True))
    play, totals = partial(_play, level, solution, card), []
    with progress_bar("Playing", games > 100) as show:
        for done in range(0, len(batches), 10):
            totals += on_all_cores(play, batches[done : done + 10])
            show(len(totals) / len(batches))
    return np.concatenate(totals)


def _play(
    level: str, solution: Solution | None, card: Card, batch: tuple[int, np.random.Generator]
) -> Array:
    games, rng = batch
    each, rules, goal = np.arange(games), card.rules, points(card.rules)
    group_masks = np.array([[mask_of(goal.group_with(box), PUBLISHED.boxes)] for box in BOXES])
    group_bits = np.array([[goal.cross(0, box)] for box in BOXES])
    masks = np.full(games, mask_of(card.open, PUBLISHED.boxes))
    totals, standings = np.full(games, card.total), np.full(games, goal.standing(card))
    for _ in card.open:
        is_open = masks & _BITS > 0
        bonus = (masks & group_masks == _BITS) & (standings & group_bits == 0)
        gains = np.where(is_open, np.array(BOXES)[:, None] + rules.bonus * bonus, -1.0)
        if solution:
            among = is_open[np.array(solution.boxes) - 1]
            scoring, crossing = solution.after(_BITS[: len(among), 0] @ among, standings)
        elif level == "greedy":
            scoring, crossing = gains, np.minimum(gains, 0)
        else:
            scoring, crossing = gains, np.where(is_open, rng.random(gains.shape), -1)
        endings = None if level == "random" else endings_of(scoring, crossing).astype(np.float32)
        scores = np.concatenate([np.zeros((1, games), bool), is_open])
        results = _turn(rules, endings, scores, rng)
        hit = scores[results, each]
        rows = np.where(hit, results, best_crosses(crossing)) - 1
        totals += np.where(hit, gains[rows, each], 0).astype(int)
        standings |= np.where(hit, 0, group_bits[rows, 0])
        masks &= ~_BITS[rows, 0]
    return totals


def _turn(rules: Rules, endings: Array | None, scores: Array, rng: np.random.Generator) -> Array:
    """The result on which each game's turn ends, given which results it `scores`.

    Without endings, play is random.
    """
    turn, each = hands.of(rules.dice), np.arange(scores.shape[1])
    held = _thrown(turn, np.zeros_like(each), rng)
    stopped = np.zeros(len(each), bool)
    for rerolls in range(rules.rolls - 1, 0, -1):
        rolls = held - turn.keeps
        options, closed = turn.options[rolls], ~scores[turn.result[rolls], each]
        if endings is None:
            taken = rng.integers(closed.astype(int), turn.option_counts[rolls])
        else:
            values = _choices(turn, endings, rerolls)[options, each[:, None]]
            values[closed, 0] = -1
            taken = values.argmax(axis=1)
        stopped |= taken == 0
        held = _thrown(turn, np.where(stopped, held, options[each, taken]), rng)
    results: Array = turn.result[held - turn.keeps]
    return results


def _choices(turn: hands.Hands, endings: Array, rerolls: int) -> Array:
    """`Hands.choices`, in arithmetic that must not change.

    Rounding decides between tied keeps, and a saved lesson replays its games from their seed.
    """
    results, order = np.unique(turn.result), turn.preference[: turn.keeps]
    to_result = turn.to_roll[order.argsort()] @ (turn.result[:, None] == results)
    stopping = endings[turn.result]
    keeping = to_result.astype(endings.dtype) @ endings[results]
    values = np.concatenate([keeping[order], stopping])
    for _ in range(rerolls - 1):
        turn.best_within(values)
        for size in reversed(range(turn.dice)):
            (keeps,) = np.nonzero(turn.size == size)
            values[keeps] = sum(values[larger] for larger in turn.plus[keeps].T) / 6
        values[turn.keeps :] = stopping
    return values


def _thrown(turn: hands.Hands, held: Array, rng: np.random.Generator) -> Array:
    for size in range(turn.dice):
        (short,) = np.nonzero(turn.size[held] == size)
        held[short] = turn.plus[held[short], rng.integers(0, 6, len(short))]
    return held
