"""A model of the final totals of a card that has too many open boxes to follow every way.

The solver gives the mean, and what each live bonus is worth. A bonus is won with a chance that
follows from its worth. Apart from that, each open box is hit or missed independently, as if it were
aimed at for so many turns, a number that is fitted to the mean.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from oddice.inverted.card import Card
from oddice.inverted.odds import hands
from oddice.inverted.odds.hands import Array
from oddice.inverted.rules import BOXES, Rules
from oddice.inverted.solver import goals, solutions
from oddice.inverted.solver.induction import endings_of

_POINTS = np.array(BOXES)
_EAGERNESS = 2.5
"""A bonus's worth, as a share of the bonus, understates its chance, since a player gives up other
boxes to win it. So its odds grow by this much, times the share of open boxes outside its group."""
_HALVINGS = 9
_REACH = 5.0
"""A factor is sought between e to the minus this and e to this."""
_NEARLY = 1 - 1e-9


def totals(card: Card) -> Array:
    """The chance of each final total, from 0 up."""
    values = hands.of(card.rules.dice).turn_value(endings_of(*_after(card)), card.rules.rolls)
    chances: Array = _modelled([card], values[:, None])[0]
    return chances


def totals_after(card: Card) -> Array:
    """Likewise after scoring each open box, from the lowest, then after crossing out each."""
    boxes = sorted(card.open)
    cards = [*map(card.score, boxes), *map(card.cross, boxes)]
    values = np.concatenate([each[np.array(boxes) - 1] for each in _after(card)]).T
    return _modelled(cards, values - [after.total - card.total for after in cards])


def no_totals(rules: Rules, cards: int) -> Array:
    """Zeros, with a row for each of so many cards and a column for each total from 0 up."""
    return np.zeros((cards, sum(rules.boxes) + rules.bonus * len(rules.groups) + 1))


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
    hits, all_hit, won = _fitted(rules, is_open, live & (rules.bonus > 0), values)
    chances = no_totals(rules, len(cards))
    chances[np.arange(len(cards)), [card.total for card in cards]] = 1
    for box in sorted(set(rules.boxes).difference(*rules.groups)):
        chances += (_raised(chances, box) - chances) * hits[:, box - 1, None]
    for index, group in enumerate(rules.groups):
        whole = chances.copy()
        for box in group:
            if (aimed := is_open[:, box - 1, None]).any():
                chances += (_raised(chances, box) - chances) * hits[:, box - 1, None]
                whole = np.where(aimed, _raised(whole, box), whole)
        every, bonus = all_hit[:, index, None], won[:, index, None]
        short = (chances - every * whole).clip(0) / (1 - every)
        chances = (1 - bonus) * short + bonus * _raised(whole, rules.bonus)
    return chances


def _raised(chances: Array, points: int) -> Array:
    raised = np.zeros_like(chances)
    raised[:, points:] = chances[:, : chances.shape[1] - points]
    return raised


def _fitted(rules: Rules, is_open: Array, live: Array, values: Array) -> tuple[Array, Array, Array]:
    """For each card, the chance of each box, of all of each live group, and of each bonus."""
    misses = _misses(rules.dice, rules.rolls) * is_open
    member = np.array([[box in group for group in rules.groups] for box in BOXES], float)
    points = member * _POINTS[:, None]
    whole = is_open @ points
    worth = ((values[0] - values[1:]).T / max(rules.bonus, 1)).clip(0, _NEARLY) * live
    left = is_open.sum(axis=1, keepdims=True)
    odds = (1 + _EAGERNESS * (1 - is_open @ member / left)) * worth / (1 - worth)

    def chances(turns: Array, scale: Array | float) -> tuple[Array, Array, Array]:
        hits = np.minimum(-np.expm1(misses * turns * scale), _NEARLY)
        logs = np.log(np.where(is_open, np.maximum(hits, 1e-300), 1))
        return hits, np.exp(logs @ member) * live, 1 - 1 / (1 + odds * scale)

    def mean(turns: Array, scale: Array | float = 1) -> Array:
        hits, all_hit, won = chances(turns, scale)
        free = hits @ points
        groups = won * (whole + rules.bonus) + (1 - won) * (free - all_hit * whole) / (1 - all_hit)
        total: Array = hits @ _POINTS + (groups - free).sum(axis=1)
        return total[:, None]

    to_come = values[0][:, None]
    turns = _factor_for(mean, to_come).clip(1, left)
    return chances(turns, _factor_for(lambda scale: mean(turns, scale), to_come))


def _factor_for(rising: Callable[[Array], Array], wanted: Array) -> Array:
    """Where a rising function reaches each wanted value: by halving, then along a straight line."""
    low, width = np.full(wanted.shape, -_REACH), 2 * _REACH
    for _ in range(_HALVINGS):
        width /= 2
        low += width * (rising(np.exp(low + width)) < wanted)
    below, above = rising(np.exp(low)), rising(np.exp(low + width))
    part = ((wanted - below) / np.maximum(above - below, 1e-300)).clip(0, 1)
    factor: Array = np.exp(low + width * part)
    return factor
