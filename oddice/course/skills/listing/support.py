"""Short lists, and two choices."""

from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.chance.diagrams import Listing
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import number, product
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking
from oddice.course.making.draw import Draw
from oddice.course.questions import Question
from oddice.course.skills.listing.common import (
    FIX_THE_FIRST,
    HOW_MANY,
    ONE_CARD,
    ORDER,
    by_adding,
    outcomes_of,
    ways_of,
)
from oddice.course.tapping import Select


def list_in_order(draw: Draw) -> Question:
    digits = sorted(draw.some(3, range(1, 10)))
    pairs = sorted(outcomes_of(Space.draw(digits, 2)))
    numbers = [10 * tens + units for tens, units in pairs]
    gaps = [2, *draw.some(2, [1, 3, 4, 5])]
    notes: list[object] = list(numbers)
    for place in gaps:
        mistakes = [(11 * pairs[place][0], ONE_CARD)]
        if place == 2:
            swapped = tr("You skipped one. The digits of {n} also go the other way.", n=numbers[0])
            mistakes.append((numbers[3], ORDER.reply(swapped)))
        notes[place] = Blank(numbers[place], mistakes=asking.apart(numbers[place], mistakes))
    prompt = tr(
        "Three cards show {digits}. Two of them are put side by side to make a two-digit number."
        " Complete the list of all such numbers, from the smallest to the largest.",
        digits=listed(digits),
    )
    places = [(tr("No. {n}", n=n),) for n in range(1, len(numbers) + 1)]
    steps = (
        number(numbers[place]).step(
            tr(
                "No. {n} begins with {digit}. Take the other cards in order, the smaller first.",
                n=place + 1,
                digit=pairs[place][0],
            )
        )
        for place in sorted(gaps)
    )
    done = Listing(places, frozenset(gaps), numbers)
    worked = asking.in_steps(tr("Which numbers can be made?"), *steps, diagram=done)
    return Complete(prompt, Listing(places, frozenset(), notes), hint=FIX_THE_FIRST, worked=worked)


def two_choices(draw: Draw) -> Question:
    a, b = draw.between(2, 6), draw.between(2, 6)
    prompt = draw.one_of(
        [
            tr(
                "A café has {a} kinds of sandwich and {b} kinds of drink. How many different"
                " lunches of one sandwich and one drink are there?",
                a=a,
                b=b,
            ),
            tr(
                "A team can choose from {a} shirts and {b} pairs of shorts, all different. How many"
                " different kits of one shirt and one pair of shorts are there?",
                a=a,
                b=b,
            ),
            tr(
                "There are {a} paths from the camp to the lake, and {b} paths from the lake to the"
                " hill. How many routes go from the camp to the lake and on to the hill?",
                a=a,
                b=b,
            ),
        ]
    )
    space = Space(list("ABCDEF"[:a]), range(1, b + 1))
    names = [(f"{letter}{n}",) for letter, n in outcomes_of(space)]
    worked = asking.in_steps(
        HOW_MANY,
        number(b).step(tr("Call the first choices A, B and so on. Count those that begin with A.")),
        product([number(a), number(b)]).step(tr("Every letter has as many, so multiply.")),
        diagram=Listing(names, frozenset(range(b))),
    )
    return asking.number(prompt, ways_of(space), [by_adding([a, b])], FIX_THE_FIRST, worked)


def tap_the_outcomes(draw: Draw) -> Question:
    colours = draw.some(3, COLOURS[:6])
    a, b = draw.some(2, colours)
    space = Space(colours, times=2)
    name, event = draw.one_of(
        [
            (
                tr("“{a}” once and “{b}” once", a=a, b=b),
                (space.count(a) == 1) & (space.count(b) == 1),
            ),
            (tr("“{a}” exactly once", a=a), space.count(a) == 1),
            (tr("“{a}” at least once", a=a), space.count(a) >= 1),
        ]
    )
    outcomes = outcomes_of(space)

    def lit(wanted: Event) -> Listing:
        fits = wanted.term.values(outcomes)
        return Listing(outcomes, frozenset(place for place, fit in enumerate(fits) if fit))

    prompt = tr(
        "A fair spinner has three equal sectors: {colours}. It is spun twice. Mark every outcome in"
        " the list that has {event}.",
        colours=listed(colours),
        event=name,
    )
    either = ORDER.reply(tr("“{a}” can come first or second. Those are different outcomes.", a=a))
    right = lit(event)
    step = number(len(right.lit)).step(
        tr("Go down the list, and mark each outcome with {event}, in either order.", event=name)
    )
    return Select(
        prompt,
        right,
        wrong=tuple((lit(event & (spin == a)), either) for spin in space),
        hint=tr("Look at both spins of each outcome in turn."),
        worked=asking.in_steps(tr("Which outcomes fit?"), step, diagram=right),
    )


SETTINGS = (list_in_order, two_choices, tap_the_outcomes)
