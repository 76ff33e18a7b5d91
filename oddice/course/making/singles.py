"""Trials of one part: a counter from a bag, a spin, or a number that is rolled or drawn."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from math import isqrt
from typing import NamedTuple

from oddice.base.messages import figures, tr, trc
from oddice.base.words import listed
from oddice.chance.diagrams import Listing
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.course.making.draw import Draw, need
from oddice.inverted.scoring import score

PLAIN_COLOURS = COLOURS[:5]
"""In French each of these takes "le", and an s in the plural."""
NAMES = (
    *("Ana", "Omar", "Lina", "Hugo", "Maya", "Leo", "Sara", "Adam", "Nora", "Yusuf"),
    *("Emma", "Noah", "Amina", "Lucas", "Mei", "Ravi", "Clara", "Kofi", "Eva", "Daniel"),
)
INVERTED_RULE = tr("In Inverted Dice, you add the faces that **no** die shows. That is the result.")
AT_RANDOM = tr("One counter is taken from this bag at random.")
LAST_DIE = tr("You keep these four dice and roll the last one. It is fair.")
ODICEY_SWAP = tr(
    "In Odicey, your die can swap with your opponent’s if both show the same number. These are your"
    " opponent’s dice. You roll one fair die."
)
SPUN = tr("This fair spinner is spun once.")


class Kind(NamedTuple):
    """A kind of number, whose name can follow "getting"."""

    name: str
    fits: Callable[[int], bool]
    edge: int | None = None
    """A number that students often put on the wrong side."""

    def among(self, numbers: Sequence[int]) -> Event:
        """Each of the numbers is as likely as the others."""
        return Space(list(numbers)).map(lambda one: self.fits(one[0])).isin({1}).named(self.name)


EVEN = Kind(tr("an even number"), lambda x: x % 2 == 0)
ODD = Kind(tr("an odd number"), lambda x: x % 2 == 1)
PRIME = Kind(tr("a prime number"), lambda x: sum(x % d == 0 for d in range(1, x + 1)) == 2, 1)
SQUARE = Kind(tr("a square number"), lambda x: isqrt(x) ** 2 == x, 1)


def greater_than(n: int) -> Kind:
    return Kind(tr("a number greater than {n}", n=n), lambda x: x > n, n)


def multiple_of(n: int) -> Kind:
    return Kind(tr("a multiple of {n}", n=n), lambda x: x % n == 0, n)


def factor_of(n: int) -> Kind:
    return Kind(tr("a factor of {n}", n=n), lambda x: n % x == 0, 1)


def easy_kinds(n: int) -> list[Kind]:
    return [EVEN, ODD, greater_than(n), Kind(tr("a number less than {n}", n=n), lambda x: x < n, n)]


def harder_kinds(draw: Draw, most: int) -> list[Kind]:
    """For the numbers from 1 to `most`."""
    n, step = draw.between(2, most - 1), draw.between(3, max(3, min(9, most // 2)))
    whole = draw.one_of((6, 8, 10, 12) if most <= 12 else (12, 18, 20, 24, 30))
    return [
        multiple_of(step),
        factor_of(whole),
        PRIME,
        SQUARE,
        Kind(trc("getting", "{n} or more", n=n), lambda x: x >= n, n),
        Kind(trc("getting", "{n} or less", n=n), lambda x: x <= n, n),
    ]


def ask_getting(name: str) -> str:
    return tr("What is the probability of getting {event}?", event=name)


def fair_die(sides: int) -> str:
    return tr("A fair die has the numbers 1 to {n}. It is rolled once.", n=sides)


def last_die_results(kept: Sequence[int], wanted: Collection[int] = ()) -> Listing:
    """Each face of the last die, with the result that it gives."""
    results = [score([*kept, face]) for face in range(1, 7)]
    lit = frozenset(place for place, result in enumerate(results) if result in wanted)
    notes = [f"→ {result}" for result in results]
    return Listing([(face,) for face in range(1, 7)], lit, notes, of_dice=True)


def bag_holds(counters: Mapping[str, int]) -> str:
    """There are two or more of each."""
    held = (tr("{n} {colour} counters", n=n, colour=colour) for colour, n in counters.items())
    return tr("A bag holds only {counters}.", counters=listed(held))


def spread(counts: Mapping[str, int]) -> list[str]:
    return [colour for colour, n in counts.items() for _ in range(n)]


def split(draw: Draw, total: int, parts: int, step: int = 1) -> list[int]:
    """So many multiples of `step` that add up to the total, none of them 0."""
    cuts = [0, *sorted(draw.some(parts - 1, range(step, total, step))), total]
    return [after - before for before, after in pairwise(cuts)]


def percent(share: Fraction) -> str:
    need((100 * share).denominator == 1)
    return figures(f"{100 * share}%")
