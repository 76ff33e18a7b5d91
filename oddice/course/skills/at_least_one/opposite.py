"""At least one, by way of its opposite."""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction

from oddice.base.messages import sentences, tr, trc
from oddice.base.words import listed
from oddice.chance.diagrams import Grid
from oddice.chance.distribution import die
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.space import Space
from oddice.chance.workings import sums
from oddice.course.making import asking, event_pairs, pictures, reading
from oddice.course.making.asking import Exact, decimal
from oddice.course.making.crossing import A, B
from oddice.course.making.draw import Draw, need
from oddice.course.making.event_pairs import DICE
from oddice.course.making.filling import OVERLAP_TWICE
from oddice.course.making.reading import STOPPED_SHORT
from oddice.course.making.skill import Slip
from oddice.course.questions import Question
from oddice.course.skills.at_least_one.either import chances_table, winning

EXACTLY_ONE = Slip("exactly-one", tr("Read “at least one” as “exactly one”"))
BAG_UNCHANGED = Slip("bag-unchanged", tr("Forgot that nothing is put back"))

_OPPOSITE = tr("What is the opposite of “at least one”? Find its probability first.")
_FROM_ONE = tr("Take the chance of the opposite from 1.")
_ONE = sums.number(1)


def _none(chance: Fraction, said: object) -> tuple[Fraction, str]:
    words = tr("{chance} is the probability of none at all. You need its opposite.", chance=said)
    return chance, STOPPED_SHORT.reply(words)


def _added(chances: Sequence[Fraction], said: Sequence[object]) -> tuple[Exact, str]:
    words = tr(
        "You added {chances}. It can happen more than once, and adding counts those cases again.",
        chances=listed(said),
    )
    return sum(chances), OVERLAP_TWICE.reply(words)


_HOW_MANY = (
    (
        tr("The table shows the probability of each number of goals in a team’s next match."),
        tr("Goals"),
        tr("What is the probability that the team scores at least one goal?"),
    ),
    (
        tr("The table shows the probability of each number of eggs in a nest."),
        tr("Eggs"),
        tr("What is the probability that the nest holds at least one egg?"),
    ),
    (
        tr("The table shows the probability of each number of parcels in tomorrow’s post."),
        tr("Parcels"),
        tr("What is the probability that at least one parcel comes?"),
    ),
)


def from_a_table(draw: Draw) -> Question:
    story, heading, ask = draw.one_of(_HOW_MANY)
    chances = event_pairs.shares(draw, 4, 20)
    need(chances[-1] <= min(chances[1:]))
    count = Space(dict(enumerate(chances)))[0]
    none, one = (count == 0).chance, (count == 1).chance
    table = chances_table(heading, ["0", "1", "2", tr("3 or more")], chances)
    exactly = tr(
        "{chance} is for exactly one. “At least one” also allows more.", chance=decimal(one)
    )
    return reading.chance(
        story,
        ask,
        (count >= 1).chance,
        [(one, EXACTLY_ONE.reply(exactly)), _none(none, decimal(none))],
        _OPPOSITE,
        [sums.minus(_ONE, sums.number(none)).step(tr("Take the probability of none from 1."))],
        table._replace(lit=frozenset([(0, 2), (0, 3), (0, 4)])),
        table,
        in_decimals=True,
    )


def either_die_wins(draw: Draw) -> Question:
    faces = sorted(draw.some(draw.between(1, 2), range(1, 7)))
    one, win = DICE[0].isin(faces).chance, DICE.count(faces) >= 1
    sides = range(1, 7)
    miss = (~win).chance
    return asking.chance(
        sentences(winning(faces), tr("What is the probability that you win?")),
        win,
        [_added([one] * 2, [f"{len(faces)}/6"] * 2), _none(miss, miss)],
        tr("Mark the winning cells on the grid, and count each of them once."),
        method="grid",
        picture=pictures.diagram(Grid(sides, sides, frozenset(), of_dice=(True, True))),
    )


_TWO_TRIES: tuple[tuple[Callable[[str, str], str], str], ...] = (
    (
        lambda p, q: tr(
            "A cyclist passes two traffic lights. The probability that the first is red is {p}, and"
            " for the second it is {q}. The lights are independent.",
            p=p,
            q=q,
        ),
        tr("What is the probability that at least one light is red?"),
    ),
    (
        lambda p, q: tr(
            "Two archers each shoot once, independently. The probability that the first hits the"
            " target is {p}, and for the second it is {q}.",
            p=p,
            q=q,
        ),
        tr("What is the probability that at least one archer hits the target?"),
    ),
    (
        lambda p, q: tr(
            "Two seeds grow or fail independently. The probability that the first grows is {p}, and"
            " for the second it is {q}.",
            p=p,
            q=q,
        ),
        tr("What is the probability that at least one seed grows?"),
    ),
)


def two_tries(draw: Draw) -> Question:
    story, ask = draw.one_of(_TWO_TRIES)
    p, q = (Fraction(n, 10) for n in draw.some(2, range(1, 10)))
    pair = event_pairs.independent(p, q)
    none = sums.product(sums.minus(_ONE, sums.number(one)) for one in (p, q))
    exactly = tr("That is for exactly one. “At least one” also allows both.")
    return reading.chance(
        story(decimal(p), decimal(q)),
        ask,
        pair.chance(A | B),
        [
            _added([p, q], [decimal(p), decimal(q)]),
            _none(none.value, decimal(none.value)),
            (pair.chance(A ^ B), EXACTLY_ONE.reply(exactly)),
        ],
        _OPPOSITE,
        [
            none.step(tr("The opposite is that neither happens. Multiply those chances.")),
            sums.minus(_ONE, none.result).step(_FROM_ONE),
        ],
        pair.venn(A | B)._replace(left=trc("a try", "First"), right=trc("a try", "Second")),
        in_decimals=True,
    )


def _repeated(opening: str, sides: int, tries: int, face: int) -> Question:
    miss, once = sums.power(sums.ratio(sides - 1, sides), tries), Fraction(1, sides)
    return reading.chance(
        opening,
        tr("What is the probability of getting at least one {face}?", face=face),
        (Space(die(sides), times=tries).count(face) >= 1).chance,
        [_added([once] * tries, [once] * tries), _none(miss.value, miss.value)],
        _OPPOSITE,
        [
            miss.step(tr("The opposite is that every try misses. Multiply those chances.")),
            sums.minus(_ONE, miss.result).step(_FROM_ONE),
        ],
        None,
    )


def rerolled_dice(draw: Draw) -> Question:
    count = draw.between(2, 4)
    opening = tr(
        "In Inverted Dice, you may reroll some of your five fair six-sided dice. You reroll {n} of"
        " them, and look only at those.",
        n=count,
    )
    return _repeated(opening, 6, count, draw.between(1, 6))


def repeated_spins(draw: Draw) -> Question:
    sides, spins = draw.one_of([3, 4, 5, 8, 10]), draw.between(2, 4)
    need(sides**spins <= 1000)
    opening = tr(
        "A fair spinner has equal sectors numbered from 1 to {sides}. It is spun {n} times.",
        sides=sides,
        n=spins,
    )
    return _repeated(opening, sides, spins, draw.between(1, sides))


def tries_needed(draw: Draw) -> Question:
    p, aim = (
        Fraction(draw.between(1, 7), 10),
        Fraction(draw.one_of([*range(25, 100, 5), 98, 99]), 100),
    )
    wait = (Space({1: p, 0: 1 - p})[0] == 1).wait()
    tries = next((n for n in range(1, 7) if wait.at_most(n) > aim), 0)
    need(tries >= 3)
    story = draw.one_of(
        [
            tr(
                "Each throw at a hoop succeeds with probability {p}, independently of the others.",
                p=decimal(p),
            ),
            tr(
                "Each try at sending a message succeeds with probability {p}, independently of the"
                " others.",
                p=decimal(p),
            ),
        ]
    )
    ask = tr(
        "What is the smallest number of tries that makes the probability of at least one success"
        " greater than {aim}?",
        aim=decimal(aim),
    )
    short, enough = (
        sums.minus(_ONE, sums.power(sums.number(1 - p), n)) for n in (tries - 1, tries)
    )
    steps = (
        short.step(
            tr(
                "Take the chance that all fail from 1. With {n} tries, it is not enough.",
                n=tries - 1,
            )
        ),
        enough.step(tr("With one more try, it is greater than {aim}.", aim=decimal(aim))),
        sums.number(tries).step(tr("So this is the smallest number of tries.")),
    )
    added = tr(
        "You added {p} for each try. That counts the cases with several successes again.",
        p=decimal(p),
    )
    mistakes = [(math.floor(aim / p) + 1, OVERLAP_TWICE.reply(added))]
    worked = asking.in_steps(ask, *steps, in_decimals=True)
    return asking.number(sentences(story, ask), tries, mistakes, _OPPOSITE, worked)


def not_put_back(draw: Draw) -> Question:
    red, blue, taken = draw.between(2, 7), draw.between(3, 11), draw.between(2, 3)
    bag, held = {COLOURS[0]: red, COLOURS[1]: blue}, red + blue
    event = Space.draw(bag, taken).count(COLOURS[0]) >= 1
    miss = sums.product(sums.ratio(blue - gone, held - gone) for gone in range(taken))
    same = tr("You used {n} counters for every draw, but there is one fewer each time.", n=held)
    return reading.chance(
        event_pairs.counters_taken(red, blue, taken),
        tr("What is the probability that at least one of them is red?"),
        event.chance,
        [
            (1 - Fraction(blue, held) ** taken, BAG_UNCHANGED.reply(same)),
            _none(miss.value, miss.value),
            _added([Fraction(red, held)] * taken, [f"{red}/{held}"] * taken),
        ],
        _OPPOSITE,
        [
            miss.step(tr("The opposite is that all are blue. There is one fewer each time.")),
            sums.minus(_ONE, miss.result).step(_FROM_ONE),
        ],
        None,
    )
