"""A game for two, both playing to win, by brute force in exact fractions.

It shares no code with the product. A card is a pair of sets: its scored boxes and its open ones.
"""

from fractions import Fraction
from functools import cache
from itertools import combinations

from tests.inverted.oracle import GROUPS, throws


def total(card, bonus):
    return sum(card[0]) + bonus * sum(group <= card[0] for group in GROUPS)


@cache
def turn(own, other, count, rolls, bonus):
    """The mover's chance after keeping some dice with so many rolls to come, as a function."""

    @cache
    def ending(scored, box):
        after = own[0] | {box} if scored else own[0], own[1] - {box}
        return 1 - fresh(other, after, count, rolls, bonus)

    @cache
    def after_keeping(keep, left):
        rest = throws(count - len(keep))
        ways = (n * holding(tuple(sorted(keep + new)), left - 1) for new, n in rest.items())
        return Fraction(sum(ways), rest.total())

    @cache
    def holding(dice, left):
        result = 21 - sum(set(dice))
        values = [ending(True, result)] if result in own[1] else []
        if left:
            keeps = {keep for n in range(count) for keep in combinations(dice, n)}
            values += [after_keeping(keep, left) for keep in keeps]
        return max(values or [ending(False, box) for box in own[1]])

    return after_keeping


def fresh(own, other, count, rolls, bonus):
    """The mover's chance before the turn's first roll."""
    if own[1]:
        return turn(own, other, count, rolls, bonus)((), rolls)
    lead = total(own, bonus) - total(other, bonus)
    return Fraction(1 + (lead > 0) - (lead < 0), 2)
