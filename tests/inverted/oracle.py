"""Best play by brute force, in exact fractions, sharing no code with the product."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, product

GROUPS = [set(range(1, 6)), set(range(6, 16)), set(range(16, 21))]
WORTH = {
    "points": lambda t: t,
    "master": lambda t: int(t >= 290),
    "grandmaster": lambda t: int(t == 360),
}


@cache
def throws(dice):
    return Counter(tuple(sorted(roll)) for roll in product(range(1, 7), repeat=dice))


@cache
def outlook(scored, crossed, goal, count=5, turn=3, bonus=50, boxes=tuple(range(1, 21))):
    """A turn has so many rolls of `count` dice."""
    rules = count, turn, bonus, boxes
    open_boxes = set(boxes) - scored - crossed
    if not open_boxes:
        return WORTH[goal](sum(scored) + bonus * sum(group <= scored for group in GROUPS))

    @cache
    def after_keeping(keep, rolls):
        rest = throws(count - len(keep))
        return Fraction(
            sum(n * holding(tuple(sorted(keep + new)), rolls - 1) for new, n in rest.items()),
            rest.total(),
        )

    @cache
    def holding(dice, rerolls):
        result = 21 - sum(set(dice))
        values = [outlook(scored | {result}, crossed, goal, *rules)] if result in open_boxes else []
        if rerolls:
            values += [
                after_keeping(keep, rerolls)
                for n in range(count)
                for keep in set(combinations(dice, n))
            ]
        return max(values or [outlook(scored, crossed | {box}, goal, *rules) for box in open_boxes])

    return after_keeping((), turn)
