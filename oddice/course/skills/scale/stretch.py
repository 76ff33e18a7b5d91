"""Level 3."""

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Table
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import added, minus, number, ratio
from oddice.chance.workings.working import Step
from oddice.course.making import asking, pictures, singles
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import PLAIN_COLOURS, Kind
from oddice.course.questions import Choice, Question
from oddice.course.skills.scale.common import (
    COUNTS,
    EVENS,
    MISCOUNTED,
    PLACE,
    on_the_line,
    place_for,
)
from oddice.course.tapping import OnTheLine
from oddice.inverted.scoring import explain, score


def mixed_on_the_line(draw: Draw) -> Question:
    tenths = dict(zip(draw.some(3, PLAIN_COLOURS), singles.split(draw, 10, 3), strict=True))
    spun = Space(tenths)[0]
    first, second, third = tenths
    a, b = (spun == first).chance, (spun == second).chance
    story = tr(
        "A spinner can land only on {first}, {second} or {third}. The probability of {first} is"
        " {a}. The probability of {second} is {b}.",
        first=first,
        second=second,
        third=third,
        a=singles.percent(a),
        b=str(b),
    )
    unlike = tr("not {colour}", colour=first)
    chances = {second: b, unlike: (spun != first).chance, third: (spun == third).chance}
    need(len(set(chances.values())) == 3)
    in_tenths = [ratio(tenths[colour], 10) for colour in (first, second)]
    steps = (
        in_tenths[1].step(tr("Write the probability of {colour} in tenths.", colour=second)),
        minus(number(1), in_tenths[0]).step(tr("For “{event}”, take away from 1.", event=unlike)),
        minus(number(1), added(in_tenths)).step(
            tr("For “{event}”, take away from 1.", event=third)
        ),
    )
    return OnTheLine(
        sentences(story, PLACE),
        {name: place_for(name, chance) for name, chance in chances.items()},
        steps=10,
        hint=tr("Write each probability in tenths. Together the three colours make 1."),
        worked=asking.in_steps(PLACE, *steps),
    )


def make_it_even(draw: Draw) -> Question:
    held = {colour: draw.between(2, 12) for colour in draw.some(3, PLAIN_COLOURS)}
    colour, *others = held
    rest = [held[other] for other in others]
    need(max(rest) > held[colour])
    more = sum(rest) - held[colour]
    ask = tr(
        "One will be taken at random. How many {colour} counters must you add first, so that"
        " {colour} has an even chance?",
        colour=colour,
    )
    level = tr("That only matches one other colour. An even chance is half of the whole bag.")
    needed = tr("{n} is how many you need in all. Some are in the bag already.", n=sum(rest))
    steps = (
        added(map(number, rest)).step(
            tr("An even chance needs as many {colour} counters as all the others.", colour=colour)
        ),
        minus(number(sum(rest)), number(held[colour])).step(
            tr("Take away the counters that were there before.")
        ),
    )
    return asking.number(
        sentences(singles.bag_holds(held), ask),
        more,
        [(max(rest) - held[colour], EVENS.reply(level)), (sum(rest), MISCOUNTED.reply(needed))],
        tr("How many counters are not {colour}?", colour=colour),
        asking.in_steps(ask, *steps),
    )


def best_bag(draw: Draw) -> Question:
    colour, other = draw.some(2, PLAIN_COLOURS)
    sizes = draw.some(3, (4, 5, 10, 20, 25))
    bags = [{colour: (n := draw.between(1, size - 1)), other: size - n} for size in sizes]
    chances = [(Space.draw(bag)[0] == colour).chance for bag in bags]
    best = chances.index(max(chances))
    need(len(set(chances)) == 3, bags[best][colour] < max(bag[colour] for bag in bags))
    names = [tr("Bag {letter}", letter=letter) for letter in "ABC"]
    rows = [(name, *bag.values()) for name, bag in zip(names, bags, strict=True)]
    table = Table((tr("Counters"), colour, other), rows)
    ask = tr(
        "You will take one counter at random. Which bag gives the best chance of {colour}?",
        colour=colour,
    )
    options = {
        name: COUNTS.reply(
            tr(
                "That bag has {n} out of {total}. Another has a bigger share.",
                n=bag[colour],
                total=size,
            )
        )
        for name, bag, size in zip(names, bags, sizes, strict=True)
    }
    order = sorted(range(3), key=chances.__getitem__)
    steps = [
        Step(
            sentences(
                tr("{bag}: write its share as a decimal.", bag=names[n]),
                n == best and tr("This is the nearest to 1."),
            ),
            f"{bags[n][colour]} / {sizes[n]}",
            chances[n],
        )
        for n in order
    ]
    return Choice(
        ask,
        options | {names[best]: ""},
        names[best],
        picture=pictures.diagram(table),
        hint=tr("The bags are not the same size. What share of each is {colour}?", colour=colour),
        worked=asking.in_steps(ask, *steps, diagram=table, in_decimals=True),
    )


def last_die_on_the_line(draw: Draw) -> Question:
    kept = explain([draw.between(1, 6) for _ in range(4)])
    now, edge = kept.result, kept.result - draw.between(1, 5)
    need(edge > 1, len(kept.shown) > 1)

    def after(face: int) -> int:
        return score([*kept.dice, face])

    kinds = (
        Kind(tr("a result of {results}", results=now), lambda face: after(face) == now),
        Kind(tr("a result less than {n}", n=edge), lambda face: after(face) < edge),
        Kind(tr("a result greater than {n}", n=now), lambda face: after(face) > now),
        Kind(tr("an odd result"), lambda face: after(face) % 2 == 1),
    )
    return on_the_line(
        sentences(singles.INVERTED_RULE, singles.LAST_DIE),
        [kind.among(range(1, 7)) for kind in draw.some(3, kinds)],
        6,
        picture=pictures.roll([*kept.dice, None]),
        diagram=singles.last_die_results(kept.dice),
    )


SETTINGS = mixed_on_the_line, make_it_even, best_bag, last_die_on_the_line
