"""Estimated chances: each card is played for points, and the highest final total wins."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from oddice.inverted.card import Card
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.solver.coach import best_crosses
from oddice.inverted.solver.induction import endings_of
from oddice.inverted.winning import model
from oddice.inverted.winning.prospects import MOST_OPEN, Prospects

# Three points of Gauss's rule, which is exact for the ties among five players.
_NODES = 0.5 + np.sqrt(0.15) * np.array([-1, 0, 1])
_WEIGHTS = np.array([5, 8, 5]) / 18


@lru_cache(maxsize=256)
def totals(card: Card) -> Array:
    """The chance of each final total, from 0 up, from a fresh turn."""
    chances = model.totals(card) if len(card.open) > MOST_OPEN else followed(card)[0].copy()
    chances.flags.writeable = False
    return chances


@lru_cache(maxsize=16)
def totals_after(card: Card) -> Array:
    """Likewise after scoring each open box, from the lowest, then after crossing out each."""
    chances = model.totals_after(card) if len(card.open) > MOST_OPEN else followed(card)[1:]
    chances.flags.writeable = False
    return chances


def shares(players: Sequence[Array]) -> Array:
    """Each player's share of the win, from their chances of each total. Rows broadcast.

    Among k tied players each gets 1/k, which is the integral of u to the k - 1 from 0 to 1.
    """
    beaten = [
        (each.cumsum(axis=-1) - each)[..., None] + each[..., None] * _NODES for each in players
    ]
    wins = []
    for seat, own in enumerate(players):
        others = np.ones(1)
        for other in (*beaten[:seat], *beaten[seat + 1 :]):
            others = others * other
        wins.append((own * (others @ _WEIGHTS)).sum(axis=-1))
    scaled: Array = np.array(wins) / sum(wins)
    return scaled


@lru_cache(maxsize=16)
def followed(card: Card) -> Array:
    """The rows of `totals` and `totals_after`, by following every way that the card can go."""
    prospects, turn = Prospects(card), hands.of(card.rules.dice)
    gained = np.arange(prospects.most[0] + 1)
    to_come = np.zeros((len(prospects.most), len(gained)))
    to_come[prospects.turns_left == 0, 0] = 1
    first_steps = np.zeros((0, len(gained)))
    for turns in range(1, len(card.open) + 1):
        (numbers,) = np.nonzero(prospects.turns_left == turns)
        following, gains, is_open = prospects.steps(numbers)
        scoring, crossing = prospects.by_box(gains + (to_come @ gained)[following], is_open)
        ends = turn.ending_chances(endings_of(scoring, crossing), card.rules.rolls)
        hits = ends[prospects.boxes] * is_open[0]
        misses = (1 - hits.sum(axis=0)) * (prospects.boxes[:, None] == best_crosses(crossing))
        # What wraps round from the far end is beyond what the card can gain, and so is 0.
        after = to_come[following[..., None], gained - gains[..., None]]
        to_come[numbers] = np.einsum("wbp,wbpg->pg", np.array([hits, misses]), after)
        first_steps = after[:, :, 0].reshape(-1, len(gained))
    chances = model.no_totals(card.rules, 1 + len(first_steps))
    chances[:, card.total + gained] = np.vstack([to_come[0], first_steps])
    return chances
