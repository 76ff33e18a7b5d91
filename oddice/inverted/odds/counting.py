"""Counting the rolls that give each result, without listing them.

Every function returns a list whose item at index r is the number of ways to get r.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import product
from operator import add, sub

from oddice.base.errors import InvalidInput, whole
from oddice.base.messages import tr
from oddice.chance.algebra import power
from oddice.inverted.odds.weighted_dice import MAX_DICE, Die, outcomes

# Roughly, machine words added or multiplied: a few seconds' worth.
_MAX_WORK = 2 * 10**9
MAX_FACES = 1000


def ways_to_show(faces: int, dice: int, spare: int = 0) -> int:
    """In how many rolls of so many `dice` every one of so many given `faces` shows.

    No other face shows, apart from so many `spare` ones, which may or may not. Each of the
    three is at most 1,000.

    >>> from oddice import inverted
    >>> inverted.ways_to_show(2, 5)
    30
    """
    faces = whole(faces, "The number of faces", 0, MAX_FACES)
    dice = whole(dice, "The number of dice", 0, MAX_DICE)
    spare = whole(spare, "The number of spare faces", 0, MAX_FACES)
    return sum(
        (-1) ** absent * math.comb(faces, absent) * (faces + spare - absent) ** dice
        for absent in range(faces + 1)
    )


def sets_by_sum(faces: Sequence[int], largest: int) -> list[list[int]]:
    """`[size][total]` is how many sets of that size among the ascending faces have that total."""
    sets = [[1]]
    for face in faces:
        if len(sets) <= largest:
            sets.append([])
        for size in range(len(sets) - 1, 0, -1):
            row, smaller = sets[size], sets[size - 1]
            row += [0] * (face + len(smaller) - len(row))
            row[face:] = map(add, row[face:], smaller)
    return sets


def fair_ways(dice: int, sides: int, kept: Collection[int]) -> list[int]:
    """Sets of newly shown faces × the ways to show exactly that set."""
    faces = [face for face in range(1, sides + 1) if face not in kept]
    most = sum(faces)
    ways = [0] * (most + 1)
    for size, sets in enumerate(sets_by_sum(faces, dice)):
        each = ways_to_show(size, dice, spare=len(kept))
        for shown, count in enumerate(sets):
            if count:
                ways[most - shown] += count * each
    return ways


def loaded_ways(dice: Sequence[Die], kept: Collection[int]) -> list[int]:
    """Counts by whichever method is less work: one suits many dice, the other many sides.

    Both hold a whole list of counts in one integer, `width` bits apiece, so that adding a face to
    every result at once is a shift.
    """
    kinds, sides = Counter(dice), len(dice[0])
    size = outcomes(dice).bit_length() // 8 + 1
    results = sides * (sides + 1) // 2 + 1
    step = 100 + results * size // 4
    subsets = min(
        math.prod(count + 1 for count in Counter(zip(*kinds, strict=True)).values()),
        math.prod(sum(die) + 1 for die in kinds),
    )
    by_subsets = subsets * step * (sides + size // 4)
    shares = math.prod(math.comb(count + 2, 2) for count in kinds.values())
    by_shares = shares * step * sides * (2 + size // 16)
    if min(by_subsets, by_shares) > _MAX_WORK:
        raise InvalidInput(
            tr(
                "These loaded dice are past the limit of what can be counted exactly in a few"
                " seconds. Use fewer dice or sides, or small whole numbers as weights."
            )
        )
    method = _by_subsets if by_subsets <= by_shares else _by_shares
    packed = method(kinds, kept, 8 * size).to_bytes(results * size, "little")
    return [int.from_bytes(packed[i : i + size], "little") for i in range(0, len(packed), size)]


def _by_subsets(kinds: Counter[Die], kept: Collection[int], width: int) -> int:
    """Inclusion–exclusion over the faces that may show, merging sets of equal weight."""
    allowed = {(0,) * len(kinds): 1}
    for face, weights in enumerate(zip(*kinds, strict=True), 1):
        grown = defaultdict[tuple[int, ...], int](int)
        for totals, ways in allowed.items():
            grown[tuple(map(add, totals, weights))] += ways
            if face not in kept:
                grown[totals] += (ways << face * width) - ways
        allowed = grown
    return sum(
        ways * math.prod(map(pow, totals, kinds.values())) for totals, ways in allowed.items()
    )


def _by_shares(kinds: Counter[Die], kept: Collection[int], width: int) -> int:
    """Face by face, chooses which of the dice still left show it."""
    waiting = {tuple(kinds.values()): 1}
    for face, weights in enumerate(zip(*kinds, strict=True), 1):
        after = defaultdict[tuple[int, ...], int](int)
        for left, ways in waiting.items():
            for share in product(*(range(count + 1) for count in left)):
                if any(share) or face in kept:
                    choices = math.prod(map(math.comb, left, share))
                    weight = math.prod(map(pow, weights, share))
                    after[tuple(map(sub, left, share))] += ways * (choices * weight)
                else:
                    after[left] += ways << face * width
        waiting = after
    return waiting[(0,) * len(kinds)]


def sum_ways(dice: Sequence[Die]) -> list[int]:
    """The ways to get each ordinary sum."""
    (commonest, count), *others = Counter(dice).most_common()
    ways = _power(commonest, count)
    for die, count in others:
        for _ in range(count):
            before, ways = ways, [0] * (len(ways) + len(die))
            for face, weight in enumerate(die, 1):
                for total, number in enumerate(before, face):
                    ways[total] += weight * number
    return ways


def _power(die: Die, dice: int) -> list[int]:
    lowest = next(face for face, weight in enumerate(die, 1) if weight)
    return [0] * (lowest * dice) + power(die[lowest - 1 :], dice)
