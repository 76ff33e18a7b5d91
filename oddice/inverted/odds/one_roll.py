"""The exact odds of one roll, for any dice."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, pairwise, product

from oddice.base.errors import InvalidInput, quote, whole
from oddice.base.messages import tr
from oddice.chance.distribution import Distribution
from oddice.inverted.odds.counting import (
    fair_ways,
    loaded_ways,
    sets_by_sum,
    sum_ways,
    ways_to_show,
)
from oddice.inverted.odds.weighted_dice import (
    Die,
    Weights,
    check_size,
    is_fair,
    load,
    outcomes,
)

MAX_SUM = 20_000
MAX_SETS = 1000
_MAX_SUM_WORK = 2 * 10**10
_MAX_SET_WORK = 200_000


def distribution(
    dice: int = 5, sides: int = 6, *, weights: Weights = None, keep: Iterable[int] = ()
) -> Distribution:
    """The chance of each result: the sum of the faces that no die shows.

    The roll is of so many `dice` with so many `sides`. `keep` gives the faces of those that are not
    rolled. `weights` loads the others: one number for each face, or one such list for each die.

    >>> from oddice import inverted
    >>> inverted.distribution()[20]
    Fraction(1, 7776)
    >>> inverted.distribution(keep=[1, 1, 1, 1])[20]
    Fraction(1, 6)
    """
    dice, sides = check_size(dice, sides)
    kept = _kept(keep, dice, sides)
    rolled = load(dice - len(kept), sides, weights)
    if weights is None or is_fair(rolled):
        ways = fair_ways(len(rolled), sides, set(kept))
    else:
        ways = loaded_ways(rolled, set(kept))
    return Distribution(dict(enumerate(ways)))


def sum_distribution(
    dice: int = 5, sides: int = 6, *, weights: Weights = None, keep: Iterable[int] = ()
) -> Distribution:
    """The chance of each ordinary sum of the dice, for comparison.

    `dice`, `sides`, `weights` and `keep` are as in `distribution`.

    >>> from oddice import inverted
    >>> inverted.sum_distribution(2)[7]
    Fraction(1, 6)
    """
    dice, sides = check_size(dice, sides)
    if dice * sides > MAX_SUM:
        raise InvalidInput(
            f"For the ordinary sum, dice × sides must be at most {MAX_SUM:,}, not {dice * sides:,}."
        )
    kept = _kept(keep, dice, sides)
    rolled = load(dice - len(kept), sides, weights)
    if dice * sides**2 * outcomes(rolled).bit_length() > _MAX_SUM_WORK:
        raise InvalidInput(
            tr("These weights are too fine to count exactly. Use small whole numbers.")
        )
    ways = sum_ways(rolled) if rolled else [1]
    return Distribution(dict(enumerate(ways, sum(kept))), tr("Sum"))


@dataclass(frozen=True)
class FaceSet:
    """The rolls that show exactly these faces."""

    shown: tuple[int, ...]
    missing: tuple[int, ...]
    ways: int
    chance: Fraction


@dataclass(frozen=True)
class Ways:
    """Which rolls make a result. `sets` may list only the first few of `set_count`."""

    result: int
    sets: tuple[FaceSet, ...]
    set_count: int
    ways: int
    chance: Fraction


def ways_to_roll(
    result: int, dice: int = 5, sides: int = 6, *, weights: Weights = None, limit: int = 50
) -> Ways:
    """The sets of shown faces that give a `result`, larger sets first, up to `limit` of them.

    `dice`, `sides` and `weights` are as in `distribution`. `.ways` counts rolls whatever the
    loading, but no set holds a face that can't come up. Loaded dice take longer, so big sizes may
    list fewer sets than the limit.

    >>> from oddice import inverted
    >>> [(one.shown, one.ways) for one in inverted.ways_to_roll(18).sets]
    [((1, 2), 30), ((3,), 1)]
    """
    dice, sides = check_size(dice, sides)
    faces = range(1, sides + 1)
    result = whole(result, "The result", 0, sum(faces))
    limit = whole(limit, "The limit", 0, MAX_SETS)
    rolled = load(dice, sides, weights)
    total, fair = sum(faces) - result, is_fair(rolled)
    possible = [face for face in faces if any(die[face - 1] for die in rolled)]
    counts = _set_counts(faces, dice, total)
    each = {size: ways_to_show(size, dice) for size in counts}
    ways = sum(counts[size] * each[size] for size in counts)
    if len(possible) < sides:
        counts = _set_counts(possible, dice, total)
    every_set = _sets(possible, sorted(counts, reverse=True), total)
    sets, work, rolls = [], 0, outcomes(rolled)
    for shown in islice(every_set, limit):
        if fair:
            weight = each[len(shown)]
        else:
            alike = Counter(tuple(die[face - 1] for die in rolled) for face in shown)
            work += math.prod(count + 1 for count in alike.values()) * (1 + dice // 10)
            if work > _MAX_SET_WORK:
                break
            weight = _weight_of_showing(shown, rolled)
        missing = tuple(face for face in faces if face not in shown)
        sets.append(FaceSet(shown, missing, each[len(shown)], Fraction(weight, rolls)))
    chance = Fraction(ways if fair else loaded_ways(rolled, ())[result], rolls)
    return Ways(result, tuple(sets), sum(counts.values()), ways, chance)


def _set_counts(faces: Sequence[int], dice: int, total: int) -> dict[int, int]:
    """How many sets of each size have this total."""
    rows = enumerate(sets_by_sum(faces, dice))
    return {size: row[total] for size, row in rows if size and total < len(row) and row[total]}


def _sets(faces: Sequence[int], sizes: Sequence[int], total: int) -> Iterator[tuple[int, ...]]:
    # Bit t of sums[start][size] says that so many of faces[start:] can add up to t.
    sums = [[1] + [0] * max(sizes, default=0)]
    for face in reversed(faces):
        sums.insert(0, [1, *(same | fewer << face for fewer, same in pairwise(sums[0]))])

    def search(start: int, size: int, left: int) -> Iterator[tuple[int, ...]]:
        if size == 0:
            yield ()
            return
        for after, face in enumerate(faces[start:], start + 1):
            if face <= left and sums[after][size - 1] >> (left - face) & 1:
                yield from ((face, *rest) for rest in search(after, size - 1, left - face))

    for size in sizes:
        yield from search(0, size, total)


def _weight_of_showing(shown: Sequence[int], dice: Sequence[Die]) -> int:
    """Inclusion–exclusion, taking faces of equal weight together."""
    kinds = Counter(dice)
    alike = Counter(tuple(die[face - 1] for die in kinds) for face in shown)
    weight = 0
    for taken in product(*(range(count + 1) for count in alike.values())):
        term = (-1) ** (len(shown) - sum(taken)) * math.prod(map(math.comb, alike.values(), taken))
        for kind, count in enumerate(kinds.values()):
            term *= sum(n * faces[kind] for n, faces in zip(taken, alike, strict=True)) ** count
        weight += term
    return weight


def _kept(keep: Iterable[int], dice: int, sides: int) -> list[int]:
    if isinstance(keep, str) or not isinstance(keep, Iterable):
        raise InvalidInput(f"Give the kept dice as a list such as [2, 5, 5], not {quote(keep)}.")
    kept = [whole(face, "A kept face", 1, sides) for face in islice(keep, dice + 1)]
    if len(kept) > dice:
        raise InvalidInput(f"More dice are kept than the {dice} that there are.")
    return kept
