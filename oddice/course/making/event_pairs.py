"""Events to cross with each other: of two dice, of numbered cards, and with no story."""

from fractions import Fraction
from functools import cache

from oddice.base.messages import tr
from oddice.chance.distribution import die
from oddice.chance.spaces.space import Space
from oddice.course.making import singles
from oddice.course.making.crossing import Crossing
from oddice.course.making.draw import Draw, need

ODICEY = tr("On a turn in Odicey, you roll two fair six-sided dice.")
DICE = Space(die(6), times=2)
DOUBLE = (DICE[0] == DICE[1]).named(tr("the dice match"))
FIRST_DIE = (
    *(DICE[0] == face for face in range(1, 7)),
    *(DICE[0] > face for face in (2, 3, 4)),
    *(DICE[0] < face for face in (3, 4, 5)),
    DICE[0] % 2 == 0,
    DICE[0] % 2 == 1,
)

TOTALS = (
    *(DICE.sum() >= total for total in range(7, 11)),
    *(DICE.sum() <= total for total in range(4, 8)),
    *(DICE.sum() == total for total in range(5, 10)),
    DICE.sum() % 2 == 0,
    DICE.sum() % 2 == 1,
)


def _overlapping(pair: Crossing) -> Crossing:
    """Draws again if a region is empty."""
    need(*(pair.at(*cell) for cell in pair.cells))
    return pair


def of_dice(draw: Draw) -> Crossing:
    face, first, total = draw.between(1, 6), draw.one_of(FIRST_DIE), draw.one_of(TOTALS)
    some = (DICE.count(face) >= 1).named(tr("at least one die shows {face}", face=face))
    by_face = some, (~some).named(tr("neither die shows {face}", face=face))
    by_double = DOUBLE, (~DOUBLE).named(tr("the dice differ"))
    rows = draw.one_of([by_face, by_face, (first, ~first), (first, ~first), by_double])
    pair = _overlapping(Crossing(rows, (total, ~total), 36))
    # With 9 in every region, sharing out the 36 blindly would be right.
    need(len({pair.at(*cell) for cell in pair.cells}) > 1)
    return pair


def of_cards(draw: Draw, cards: int) -> Crossing:
    """One is taken from those numbered from 1."""
    numbers = range(1, cards + 1)
    step, limit = draw.between(3, 5), draw.between(4, cards - 4)
    multiple = draw.one_of([12, 18, 20, 24, 30])
    kinds = [
        singles.EVEN,
        singles.ODD,
        singles.multiple_of(step),
        singles.factor_of(multiple),
        singles.greater_than(limit),
        singles.SQUARE,
        singles.PRIME,
    ]
    card = Space.draw(list(numbers))[0]
    a, b = (
        card.isin(list(filter(kind.fits, numbers))).named(kind.name) for kind in draw.some(2, kinds)
    )
    return _overlapping(Crossing.of_events(a, b, cards))


def card_taken(cards: int) -> str:
    return tr("{n} cards are numbered from 1 to {n}. One card is taken at random.", n=cards)


def of_chances(draw: Draw, parts: int = 20) -> Crossing:
    """A and B, whose regions are whole numbers of so many `parts`."""
    sizes = shares(draw, 4, parts)
    return Crossing.of_sizes([sizes[:2], sizes[2:]])


def shares(draw: Draw, count: int, parts: int) -> list[Fraction]:
    """They add up to 1."""
    return [Fraction(size, parts) for size in singles.split(draw, parts, count)]


def lettered(pair: Crossing) -> Crossing:
    """The same events, called A and B."""
    return Crossing.of_events(pair.rows[0].named("A"), pair.columns[0].named("B"), pair.whole)


def letters_for(pair: Crossing) -> str:
    a, b = pair.rows[0].describe(), pair.columns[0].describe()
    return tr("A is the event “{a}”, and B is the event “{b}”.", a=a, b=b)


@cache
def independent(a: Fraction, b: Fraction) -> Crossing:
    """A and B, with these chances."""
    first, second = Space({1: a, 0: 1 - a}, {1: b, 0: 1 - b})
    return Crossing.of_events((first == 1).named("A"), (second == 1).named("B"), 1)


def counters_taken(red: int, blue: int, taken: int) -> str:
    return tr(
        "A bag holds {red} red counters and {blue} blue counters. {n} counters are taken at random,"
        " without replacement.",
        red=red,
        blue=blue,
        n=taken,
    )
