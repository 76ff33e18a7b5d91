"""Each player's chance of winning, and the moves that make the most of it."""

from __future__ import annotations

import time
from collections.abc import Iterator, Mapping
from functools import lru_cache

import numpy as np

from oddice.base.display import Cell, Drawable, Rows
from oddice.base.messages import figures, joined, tr
from oddice.base.words import listed
from oddice.chance.percents import percent
from oddice.games.game import Move, decisions
from oddice.inverted.card import Card
from oddice.inverted.game import Game, check_game
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import BOXES
from oddice.inverted.solver import solutions
from oddice.inverted.solver.coach import TurnPlan, best_crosses
from oddice.inverted.solver.induction import endings_of
from oddice.inverted.winning import estimate
from oddice.inverted.winning.duel import DUELS, is_duel

TIED = 1e-12
"""Chances that are closer than this differ only by rounding."""


class Forecast(Drawable, Rows, Mapping[str, float]):
    """A mapping from each player to their chance of winning. It draws itself.

    A shared win is split equally, so they add up to 1. Unless `is_exact`, they are estimates.

    >>> from oddice import inverted
    >>> inverted.forecast(inverted.Game(["Ada"]))
    Forecast({'Ada': 1.0}, is_exact=True)
    """

    __slots__ = ("_chances", "_is_exact")

    def __init__(self, chances: Mapping[str, float], is_exact: bool) -> None:
        self._chances, self._is_exact = dict(chances), is_exact

    @property
    def is_exact(self) -> bool:
        return self._is_exact

    def __getitem__(self, player: str) -> float:
        return self._chances[player]

    def __iter__(self) -> Iterator[str]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        return f"Forecast({self._chances}, is_exact={self.is_exact})"

    @property
    def heading(self) -> str:
        if self.is_exact:
            return tr("Exact chances of winning")
        return tr("Estimated chances of winning")

    @property
    def in_words(self) -> dict[str, str]:
        """Each chance as a percentage. An estimate has no decimals, and claims no certainty."""
        return {name: chance_in_words(chance, self.is_exact) for name, chance in self.items()}

    def rows(self) -> list[list[Cell]]:
        rows: list[list[Cell]] = [[name, chance, self.is_exact] for name, chance in self.items()]
        return [["player", "chance", "is_exact"], *rows]

    def describe(self) -> str:
        chances = listed(joined(" ", pair) for pair in self.in_words.items())
        return tr("{heading}: {chances}.", heading=self.heading, chances=chances)

    def svg(self) -> str:
        from oddice.inverted.pictures import forecast_picture

        bars = [(name, self[name], words) for name, words in self.in_words.items()]
        return forecast_picture(self.heading, bars, self.describe())


def chance_in_words(chance: float, is_exact: bool) -> str:
    if is_exact:
        return percent(chance)
    if chance < 0.01:
        return tr("under 1%")
    return tr("over 99%") if chance > 0.99 else figures(f"{chance:.0%}")


def forecast(game: Game) -> Forecast:
    """Each player's chance of winning the `game`, at any moment of it.

    For two players with at most six open boxes each it is exact, with both playing to win.
    Otherwise it is an estimate, which supposes good play and is the same every time.

    >>> from oddice import inverted
    >>> chances = inverted.forecast(inverted.Game(["Ada", "Ben"], rules=inverted.Rules(boxes=[9])))
    >>> round(chances["Ada"], 3), chances.is_exact
    (0.5, True)
    """
    return _forecast(check_game(game), is_duel(game.cards))


def forecast_now(game: Game) -> Forecast | None:
    """A forecast of the `game` that waits for nothing and starts nothing, for a page to draw.

    It is an estimate until `work_on` has solved the ending, and None while the solver's table for
    points is missing.

    >>> from oddice import inverted
    >>> inverted.winning.forecast_now(inverted.Game(["Ada"]))["Ada"]
    1.0
    """
    if _is_settled(check_game(game)) or (is_duel(game.cards) and DUELS.solved(game.cards)):
        return forecast(game)
    if any(solutions.building("points", card) is not None for card in game.cards):
        return None
    return _forecast(game, False)


def has_work(game: Game) -> bool:
    """Whether the `game` has reached an exact ending that is not solved yet. It starts nothing.

    >>> from oddice import inverted
    >>> inverted.winning.has_work(inverted.Game(["Ada", "Ben"]))
    False
    """
    return not check_game(game).is_over and is_duel(game.cards) and not DUELS.solved(game.cards)


def work_on(game: Game, seconds: float = 0.03) -> bool:
    """Spends about so many `seconds` on the `game`'s exact ending. True if there is more to do.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada", "Ben"], rules=inverted.Rules(boxes=[9, 10]))
    >>> while inverted.winning.work_on(game):
    ...     pass
    >>> inverted.winning.forecast_now(game).is_exact
    True
    """
    if not has_work(game):
        return False
    until = time.monotonic() + seconds
    duel = DUELS.covering(game.cards)
    duel.step()
    while not duel.is_solved and time.monotonic() < until:
        duel.step()
    return not duel.is_solved


def turns(game: Game) -> Iterator[Game]:
    """The `game` as it stood at its start and after each turn. In this order, one solve serves all.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada", "Ben"]).play("roll 2 3 5 5 6").play("score")
    >>> [moment.totals for moment in inverted.winning.turns(game)]
    [(0, 0), (5, 0)]
    """
    yield from (before for before, _ in check_game(game).history() if before.rolls == 0)
    if game.rolls == 0:
        yield game


def chances_by_move(game: Game) -> dict[Move, float]:
    """The mover's chance of winning after each move: the best first, then the best for points."""
    decisions(check_game(game))
    for_points = [option.move for option in points_plan(game.card).options(game.dice, game.rerolls)]
    if len(game.players) == 1:
        return dict.fromkeys(for_points, 1.0)
    to_win = winning_plan(game).options(game.dice, game.rerolls)
    values, level = {}, 2.0
    for option in to_win:
        level = _tidy(option.value) if option.value < level - TIED else level
        values[option.move] = level
    return {move: values[move] for move in sorted(for_points, key=lambda move: -values[move])}


def rival(game: Game) -> Move:
    """The move in `game` with the best chance of winning; of several, the best for points.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada", "Ben"], rules=inverted.Rules(boxes=[9]))
    >>> inverted.winning.rival(game.play("roll 1 1 5 5 6"))
    'score'
    """
    return next(iter(chances_by_move(game)))


points_plan = lru_cache(maxsize=8)(TurnPlan.best)


def winning_plan(game: Game) -> TurnPlan:
    """The mover's turn, valued by their chance of winning."""
    return _plan(game.cards, game.seat)


@lru_cache(maxsize=8)
def _plan(cards: tuple[Card, ...], seat: int) -> TurnPlan:
    scoring, crossing = _after(cards, seat, is_duel(cards))[seat]
    return TurnPlan(cards[seat], scoring[:, None], crossing[:, None])


def _is_settled(game: Game) -> bool:
    return game.is_over or len(game.players) == 1


def _tidy(chance: float) -> float:
    return 0.0 if chance <= 0 else 1.0 if chance > 1 - 1e-14 else chance


def _forecast(game: Game, is_exact: bool) -> Forecast:
    if _is_settled(game):
        winners = game.winners or game.players
        return Forecast({name: (name in winners) / len(winners) for name in game.players}, True)
    if game.rolls == 0 and not is_exact:
        chances = estimate.shares([estimate.totals(card) for card in game.cards])
    else:
        chances = _within_turn(game, _after(game.cards, game.seat, is_exact))
    return Forecast(dict(zip(game.players, map(_tidy, chances.tolist()), strict=True)), is_exact)


def _after(cards: tuple[Card, ...], seat: int, is_exact: bool) -> Array:
    """Each player's chance after the mover scores, or crosses out, each box; -1 if it is closed."""
    if is_exact:
        own = np.array(DUELS.covering(cards).after(cards))[:, :, 0]
        other = np.where(own < 0, -1, 1 - own)
        return np.array([other, own] if seat else [own, other])
    totals = [
        estimate.totals_after(card) if place == seat else estimate.totals(card)
        for place, card in enumerate(cards)
    ]
    after = np.full((len(cards), 2, len(BOXES)), -1.0)
    rows = np.array(sorted(cards[seat].open)) - 1
    after[:, :, rows] = estimate.shares(totals).reshape(len(cards), 2, -1)
    return after


def _within_turn(game: Game, after: Array) -> Array:
    """Each player's chance when the mover plays out this turn to win."""
    turn, (scoring, crossing) = hands.of(game.rules.dice), after[game.seat, :, :, None]
    own = endings_of(scoring, crossing)
    missing = after[:, 1, best_crosses(crossing)[0] - 1]
    endings = np.column_stack([missing, np.where(scoring.T >= 0, after[:, 0], missing[:, None])])
    keep = game.dice
    if not game.awaits_roll:
        plan = TurnPlan(game.card, scoring, crossing)
        move = plan.options(game.dice, game.rerolls)[0].move
        if move.verb != "keep":
            return endings[:, game.result]
        keep = move.values
    if len(game.players) == 2:
        # This needs no choice between near ties, so it is right to the last digits.
        chance = turn.choices(own, game.rerolls)[turn.index[keep], 0]
        return np.array([1 - chance, chance] if game.seat else [chance, 1 - chance])
    chances: Array = endings @ turn.ending_chances(own, game.rerolls, keep)[:, 0]
    return chances
