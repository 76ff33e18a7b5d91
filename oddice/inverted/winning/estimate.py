"""Estimated chances: each card is played for points, and the highest final total wins.

The solver gives a card's mean final total, and what each live bonus is worth to it. The spread
comes from a model that is fitted to those: each open box is aimed at for some number of turns, not
a whole number, and is hit or missed independently of the others.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from oddice.inverted.card import Card
from oddice.inverted.rules import BOXES, Rules
from oddice.inverted.solver import goals, hands, solutions
from oddice.inverted.solver.hands import Array
from oddice.inverted.solver.induction import endings_of

_POINTS = np.array(BOXES)
_EAGERNESS = 1.5
"""A bonus's worth, as a share of the bonus, understates its chance, since a player gives up points
to win it. This factor on the odds makes up for that."""
_HALVINGS = 9
_LOG_TURNS = 4.0
"""The number of turns that a box gets is sought between e to the minus this and e to this."""
# Three points of Gauss's rule, which is exact for the ties among five players.
_NODES = 0.5 + np.sqrt(0.15) * np.array([-1, 0, 1])
_WEIGHTS = np.array([5, 8, 5]) / 18


@lru_cache(maxsize=128)
def totals(card: Card) -> Array:
    """The chance of each final total, from 0 up, from a fresh turn."""
    if card.is_finished:
        chances = _modelled([card], np.zeros((1 + len(card.rules.groups), 1)))[0]
    else:
        values = hands.of(card.rules.dice).turn_value(endings_of(*_after(card)), card.rules.rolls)
        chances = _modelled([card], values[:, None])[0]
    chances.flags.writeable = False
    return np.asarray(chances)


@lru_cache(maxsize=8)
def totals_after(card: Card) -> Array:
    """Likewise after scoring each open box, from the lowest, then after crossing out each."""
    boxes = sorted(card.open)
    cards = [*map(card.score, boxes), *map(card.cross, boxes)]
    values = np.concatenate([each[np.array(boxes) - 1] for each in _after(card)]).T
    chances = _modelled(cards, values - [after.total - card.total for after in cards])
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


def _after(card: Card) -> tuple[Array, Array]:
    """The points to come after each ending: as things stand, then without each group's bonus."""
    goal = goals.points(card.rules)
    solution, standing = solutions.solution(goal, card), goal.standing(card)
    standings = [standing, *(goal.cross(standing, group[0]) for group in card.rules.groups)]
    masks = np.full(len(standings), goals.mask_of(card.open, solution.boxes))
    return solution.after(masks, np.array(standings))


@lru_cache(maxsize=16)
def _misses(dice: int, rolls: int) -> Array:
    """For each box, the log of the chance that a whole turn aimed at it fails."""
    endings = np.eye(len(BOXES) + 1)[:, 1:]
    logs: Array = np.log1p(-hands.of(dice).turn_value(endings, rolls))
    return logs


def _modelled(cards: Sequence[Card], values: Array) -> Array:
    """`values` has a column a card: its points to come, then those without each group's bonus."""
    rules = cards[0].rules
    is_open = np.array([[box in boxes for box in BOXES] for boxes in (c.open for c in cards)])
    live = np.array([[bonus is None for bonus in card.bonuses] for card in cards], bool)
    live &= rules.bonus > 0
    hits = _fitted(rules, is_open, live, values)
    chances = np.zeros((len(cards), sum(rules.boxes) + rules.bonus * len(rules.groups) + 1))
    chances[np.arange(len(cards)), [card.total for card in cards]] = 1
    for index, group in enumerate(rules.groups):
        whole = chances * live[:, index, None]
        for box in group:
            hit, aimed = hits[:, box - 1, None], is_open[:, box - 1, None]
            if aimed.any():
                chances = chances * (1 - hit) + _raised(chances, box) * hit
                whole = np.where(aimed, _raised(whole, box) * hit, whole)
        chances += _raised(whole, rules.bonus) - whole
    for box in sorted(set(rules.boxes).difference(*rules.groups)):
        hit = hits[:, box - 1, None]
        chances = chances * (1 - hit) + _raised(chances, box) * hit
    return chances.clip(0, 1)


def _raised(chances: Array, points: int) -> Array:
    raised = np.zeros_like(chances)
    raised[:, points:] = chances[:, : chances.shape[1] - points]
    return raised


def _fitted(rules: Rules, is_open: Array, live: Array, values: Array) -> Array:
    """The chance that each card scores each box."""
    misses = _misses(rules.dice, rules.rolls) * is_open
    member = np.array([[box in group for box in BOXES] for group in rules.groups], float)
    member = member.reshape(-1, len(BOXES))
    in_live = live @ member > 0

    def hits(turns: Array) -> Array:
        chances: Array = -np.expm1(misses * turns)
        return chances

    def bonuses(chances: Array) -> Array:
        logs = np.log(np.where(is_open, np.maximum(chances, 1e-300), 1))
        whole: Array = np.exp(logs @ member.T) * live
        return whole

    def mean(turns: Array) -> Array:
        chances = hits(turns)
        points: Array = chances @ _POINTS + rules.bonus * bonuses(chances).sum(axis=1)
        return points[:, None]

    worth = ((values[0] - values[1:]).T / max(rules.bonus, 1)).clip(0, 1)
    wanted = _EAGERNESS * worth / (1 + (_EAGERNESS - 1) * worth)
    for_bonuses = _turns_for(lambda turns: bonuses(hits(turns @ member)), wanted) @ member
    to_come, left = values[0][:, None], is_open.sum(axis=1, keepdims=True)
    for_others = _turns_for(lambda turns: mean(np.where(in_live, for_bonuses, turns)), to_come)
    turns = np.where(in_live, for_bonuses, for_others.clip(0.5, np.maximum(left, 1)))
    return hits(turns * _turns_for(lambda scale: mean(scale * turns), to_come))


def _turns_for(rising: Callable[[Array], Array], wanted: Array) -> Array:
    """Where a rising function reaches each wanted value: by halving, then along a straight line."""
    low, width = np.full(wanted.shape, -_LOG_TURNS), 2 * _LOG_TURNS
    for _ in range(_HALVINGS):
        width /= 2
        low += width * (rising(np.exp(low + width)) < wanted)
    below, above = rising(np.exp(low)), rising(np.exp(low + width))
    part = ((wanted - below) / np.maximum(above - below, 1e-300)).clip(0, 1)
    turns: Array = np.exp(low + width * part)
    return turns
