"""Advice on winning, and why its best move is not always the best for points."""

from __future__ import annotations

from functools import partial

import numpy as np

from oddice.base.messages import sentences, tr, trn
from oddice.chance.percents import percent
from oddice.games.game import Move
from oddice.inverted.game import Game, check_game
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver.coach import Advice, Option, TurnPlan
from oddice.inverted.solver.reasons import loss_in_words, move_in_words
from oddice.inverted.winning import estimate
from oddice.inverted.winning.chances import (
    chance_in_words,
    chances_by_move,
    points_plan,
    winning_plan,
)
from oddice.inverted.winning.duel import is_duel

_NOTICEABLE = 0.001
"""An estimated gain below this is too small to be worth a word."""
_LEVEL = 0.05
"""With a chance this near to a half, a player is neither behind nor ahead."""


def advise_to_win(game: Game) -> Advice:
    """Every legal move in the `game`, best first. A `.value` is the mover's chance of winning.

    The values are exact where `forecast` is. Moves with equal chances are in the order that is
    best for points. The first one's `.reason` is what Hint says when the goal is to win.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada", "Ben"], rules=inverted.Rules(boxes=[9]))
    >>> best = inverted.advise_to_win(game.play("roll 1 1 5 5 6"))[0]
    >>> best.move, round(best.value, 3)
    ('score', 0.689)
    """
    chances = chances_by_move(game)
    best, why = max(chances.values()), partial(_for_move, game, chances)
    return Advice(Option(move, chance, best - chance, why) for move, chance in chances.items())


def _for_move(game: Game, chances: dict[Move, float], move: Move) -> str:
    usual = points_plan(game.card).options(game.dice, game.rerolls)
    if len(game.players) == 1 or len(chances) == 1:
        return next(option.reason for option in usual if option.move == move)
    best, is_exact = next(iter(chances)), is_duel(game.cards)
    if move != best:
        return _against_best(move_in_words(best, game.dice), chances[best], chances[move], is_exact)
    if differs := reason(game):
        return sentences(tr("This is not the best move for points."), differs)
    if is_exact and chances[best] == 0:
        return tr("You can no longer win, so play for points.")
    if is_exact and chances[best] == 1:
        return tr("With this move and best play after it, you are sure to win.")
    if best == usual[0].move:
        return sentences(tr("It is best for points too."), usual[0].reason)
    return tr("The best move for points is about as likely to win.")


def _against_best(move: str, most: float, chance: float, is_exact: bool) -> str:
    best, own = chance_in_words(most, is_exact), chance_in_words(chance, is_exact)
    if own == best:
        return tr("It is about as likely to win as “{move}”.", move=move)
    numbers = {"chance": own, "best": best, "move": move}
    if is_exact:
        return tr("Its chance of winning is {chance}, against {best} for “{move}”.", **numbers)
    return tr(
        "Its estimated chance of winning is {chance}, against {best} for “{move}”.", **numbers
    )


def reason(game: Game) -> str:
    """Why the best move in the `game` for winning differs from the best for points.

    It is empty where they agree, where no move is to be chosen, and where an estimate gains less
    than a tenth of a percentage point.

    >>> from oddice import inverted
    >>> game = inverted.Game(["Ada", "Ben"], rules=inverted.Rules(boxes=[9]))
    >>> inverted.winning.reason(game.play("roll 1 1 5 5 6"))
    ''
    """
    if not check_game(game).legal_moves():
        return ""
    to_win, is_exact = advise_to_win(game), is_duel(game.cards)
    for_points = points_plan(game.card).options(game.dice, game.rerolls)
    best = to_win[0]
    usual = next(option for option in to_win if option.move == for_points[0].move)
    cost = next(option.loss for option in for_points if option.move == best.move)
    if cost < 1e-6 or usual.loss <= (1e-8 if is_exact else _NOTICEABLE):
        return ""
    places = next(n for n in range(1, 9) if percent(best.value, n) != percent(usual.value, n))
    numbers = {
        "move": move_in_words(best.move, game.dice),
        "other": move_in_words(usual.move, game.dice),
        "chance": percent(best.value, places),
        "other_chance": percent(usual.value, places),
        "points": loss_in_words(cost),
    }
    if is_exact:
        comparison = tr(
            "“{move}” wins {chance} of the time. “{other}” is best for points, by {points} points"
            " on average, but wins {other_chance} of the time.",
            **numbers,
        )
    else:
        comparison = tr(
            "“{move}” wins an estimated {chance} of the time. “{other}” is best for points, by"
            " {points} points on average, but wins an estimated {other_chance}.",
            **numbers,
        )
    return sentences(comparison, _why(game, best.move, usual.move, best.value))


def _why(game: Game, to_win: Move, for_points: Move, chance: float) -> str:
    """It speaks of spread or of safety only where the two moves bear that out."""
    others = {
        name: _moments(estimate.totals(card))[0]
        for name, card in zip(game.players, game.cards, strict=True)
        if name != game.player
    }
    other = max(others, key=others.__getitem__)
    usual = _totals(game, points_plan(game.card), for_points)
    chosen = _totals(game, winning_plan(game), to_win)
    (mean, usual_variance), (_, variance) = _moments(usual), _moments(chosen)
    can, usually_can = (np.flatnonzero(each > 1e-9) for each in (chosen, usual))
    is_bolder = variance > usual_variance or can[-1] > usually_can[-1]
    is_safer = variance < usual_variance or can[0] > usually_can[0]
    lead = round(mean - others[other])
    if lead < 0 and chance < 0.5 - _LEVEL and is_bolder:
        return trn(
            "You are on course to finish about {n} point behind {other}, so you need spread: this"
            " move gives up points on average for a better chance of a high total.",
            "You are on course to finish about {n} points behind {other}, so you need spread: this"
            " move gives up points on average for a better chance of a high total.",
            -lead,
            other=other,
        )
    if lead > 0 and chance > 0.5 + _LEVEL and is_safer:
        return trn(
            "You are on course to finish about {n} point ahead of {other}, so you need safety: this"
            " move gives up points on average for less risk of a low total.",
            "You are on course to finish about {n} points ahead of {other}, so you need safety:"
            " this move gives up points on average for less risk of a low total.",
            lead,
            other=other,
        )
    return tr(
        "What counts is how often you finish ahead of {other}, and not by how much.", other=other
    )


def _totals(game: Game, plan: TurnPlan, move: Move) -> Array:
    """The mover's final totals, if the turn goes on by this plan and the later ones for points."""
    card = game.card
    if move.verb != "keep":
        return estimate.totals(game.play(move).cards[game.seat])
    hits = plan.box_chances(move.values, game.rerolls)
    after = estimate.totals_after(card)[: len(hits)]
    missed = (1 - sum(hits.values())) * estimate.totals(card.cross(plan.best_cross))
    chances: Array = np.array(list(hits.values())) @ after + missed
    return chances


def _moments(chances: Array) -> tuple[float, float]:
    """The mean and the variance."""
    totals = np.arange(len(chances))
    mean = float(chances @ totals)
    return mean, float(chances @ (totals - mean) ** 2)
