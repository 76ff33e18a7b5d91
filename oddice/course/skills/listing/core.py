"""Three choices, order that matters, and a chance from a list."""

import math

from oddice.base.messages import tr
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import falling, number, product
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.listing.common import (
    EACH_WITH_EACH,
    FIX_THE_FIRST,
    HOW_MANY,
    ONE_CARD,
    ORDER,
    by_adding,
    outcomes_of,
    same_again,
    share_of,
    three_choices_stories,
    ways_of,
)


def _both_orders(first: object, second: object) -> str:
    return ORDER.reply(
        tr("{first} and {second} are different outcomes. List both.", first=first, second=second)
    )


def three_choices(draw: Draw) -> Question:
    choices = draw.between(3, 6), draw.between(4, 12), draw.between(2, 8)
    prompt, _ = three_choices_stories(draw, *choices)
    pairs = product(map(number, choices[:2]))
    worked = asking.in_steps(
        HOW_MANY,
        pairs.step(tr("Multiply, to count the ways to make the first two choices.")),
        product([pairs.result, number(choices[2])]).step(
            tr("Each of those goes with every third choice.")
        ),
    )
    ways = ways_of(Space(*map(range, choices)))
    return asking.number(prompt, ways, [by_adding(choices)], FIX_THE_FIRST, worked)


def chance_from_a_list(draw: Draw) -> Question:
    digits = sorted(draw.some(4, range(1, 10)))
    space = Space.draw(digits, 2)
    made, edge = 10 * space[0] + space[1], draw.between(25, 75, 5)
    name, event = draw.one_of(
        [
            (tr("a number greater than {n}", n=edge), made > edge),
            (tr("a number less than {n}", n=edge), made < edge),
            (tr("a multiple of {n}", n=4), made % 4 == 0),
            (tr("an odd number"), made % 2 == 1),
        ]
    )
    need(0 < event.chance < 1)
    prompt = tr(
        "Two of these cards are taken at random, one after the other, and put side by side in that"
        " order to make a two-digit number. List the possible numbers. What is the probability of"
        " making {event}?",
        event=name,
    )
    rising = share_of(event, [pair for pair in outcomes_of(space) if pair[0] < pair[1]])
    low, high = digits[:2]
    mistakes = [(rising, _both_orders(10 * low + high, 10 * high + low))]
    if (reused := share_of(event, outcomes_of(Space(digits, times=2)))) != event.chance:
        mistakes.append((reused, ONE_CARD))
    picture = pictures.cards(digits)
    return asking.chance(
        prompt,
        event.named(name),
        mistakes,
        FIX_THE_FIRST,
        method="list",
        picture=picture,
        sketch=True,
    )


def first_and_second(draw: Draw) -> Question:
    n = draw.between(5, 24)
    prompt = draw.one_of(
        [
            tr(
                "{n} runners are in a race, and there are no ties. In how many ways can the gold"
                " and the silver medal be won?",
                n=n,
            ),
            tr(
                "A club has {n} members. One is chosen as captain and another as treasurer. In how"
                " many ways can that be done?",
                n=n,
            ),
            tr(
                "A league has {n} teams. Each plays every other team twice, once at home and once"
                " away. How many matches are there?",
                n=n,
            ),
        ]
    )
    mistakes = [
        (
            math.comb(n, 2),
            ORDER.reply(tr("That counts each pair once, but here their order matters.")),
        ),
        (n * n, same_again(n)),
        by_adding([n, n - 1]),
    ]
    worked = asking.in_steps(
        HOW_MANY,
        number(n - 1).step(tr("For each of the {n} first choices, count the second choices.", n=n)),
        falling(n, 2).step(EACH_WITH_EACH),
    )
    return asking.number(prompt, ways_of(Space.draw(range(n), 2)), mistakes, FIX_THE_FIRST, worked)


SETTINGS = (three_choices, chance_from_a_list, first_and_second)
