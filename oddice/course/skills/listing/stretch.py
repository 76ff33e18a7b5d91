"""Conditions, groups in any order, and backwards from a total."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import combinations_with_replacement, compress

from oddice.base.messages import sentences, tr
from oddice.chance.diagrams import Listing
from oddice.chance.spaces.space import Space
from oddice.chance.trials.words import any_of
from oddice.chance.workings.outcomes import DIVIDE
from oddice.chance.workings.sums import added, falling, gathered, number, over, power, product
from oddice.chance.workings.working import Working
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.listing.common import (
    ADDED,
    CONDITION,
    DOUBLED,
    EACH_WITH_EACH,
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

_DIE = range(1, 7)


def with_a_condition(draw: Draw) -> Question:
    digits = sorted(draw.some(draw.between(4, 7), range(1, 10)))
    n, edge = len(digits), draw.between(3, 7)
    kinds: list[tuple[str, int, Callable[[int], bool]]] = [
        (tr("How many different even numbers can be made?"), 2, lambda digit: digit % 2 == 0),
        (tr("How many different odd numbers can be made?"), 2, lambda digit: digit % 2 == 1),
        (
            tr("How many different numbers greater than {n} can be made?", n=100 * edge),
            0,
            lambda digit: digit >= edge,
        ),
    ]
    ask, place, suits = draw.one_of(kinds)
    fit = list(filter(suits, digits))
    need(1 < len(fit) < n)
    space = Space.draw(digits, 3)
    story = tr("Three of these cards are put side by side to make a three-digit number.")
    every = tr("That is all the three-digit numbers. Only some of them meet the condition.")
    mistakes = [
        (len(fit) * n * n, ONE_CARD),
        (ways_of(space), CONDITION.reply(every)),
        by_adding([len(fit), n - 1, n - 2]),
    ]
    first = tr("The first digit must be {digits}. Count its choices.", digits=any_of(fit))
    last = tr("The last digit must be {digits}. Count its choices.", digits=any_of(fit))
    rest = falling(n - 1, 2)
    worked = asking.in_steps(
        HOW_MANY,
        number(len(fit)).step(last if place else first),
        rest.step(tr("Fill the other two places from the cards that are left.")),
        product([number(len(fit)), rest.result]).step(EACH_WITH_EACH),
    )
    answer = space[place].isin(fit).chance * ways_of(space)
    hint = tr("Start with the place that the condition is about.")
    picture = pictures.cards(digits)
    return asking.number(sentences(story, ask), answer, mistakes, hint, worked, picture=picture)


def missing_choice(draw: Draw) -> Question:
    a, b, c = draw.between(3, 6), draw.between(4, 12), draw.between(3, 9)
    _, prompt = three_choices_stories(draw, a, b, c)
    total, pairs = ways_of(Space(range(a), range(b), range(c))), product([number(a), number(b)])
    reply = ADDED.reply(tr("The first two choices don’t make {a} + {b} pairs. Multiply.", a=a, b=b))
    worked = asking.in_steps(
        HOW_MANY,
        pairs.step(tr("Multiply, to count the ways to make the first two choices.")),
        over(number(total), pairs.result).step(tr("Divide the total by that.")),
    )
    mistakes: asking.Mistakes = [(total - a - b, reply), (Fraction(total, a + b), reply)]
    hint = tr("How would you find the total if you knew all three numbers? Undo that.")
    return asking.number(prompt, c, mistakes, hint, worked)


def in_any_order(draw: Draw) -> Question:
    n = draw.between(5, 20)
    size, prompt = draw.one_of(
        [
            (
                2,
                tr(
                    "{n} people play in a chess tournament. Each plays every other once. How many"
                    " games are there?",
                    n=n,
                ),
            ),
            (
                2,
                tr(
                    "A shop has {n} flavours of ice cream. How many ways are there to choose two"
                    " different flavours for one tub?",
                    n=n,
                ),
            ),
            (
                3,
                tr(
                    "Three of {n} students are chosen for a quiz team. How many different teams"
                    " are possible?",
                    n=n,
                ),
            ),
        ]
    )
    space, orders = Space.draw(range(n), size), falling(size, size)
    answer = 1 / (space.count(range(size)) == size).chance
    again = tr(
        "That counts each group {n} times, once for each of its orders.", n=int(orders.value)
    )
    mistakes = [(ways_of(space), DOUBLED.reply(again)), (n**size, same_again(n))]
    worked = asking.in_steps(
        HOW_MANY,
        falling(n, size).step(tr("Count the ways to choose them one after another.")),
        orders.step(tr("Count the orders in which the same group can be chosen.")),
        over(falling(n, size).result, orders.result).step(tr("Divide, so each group counts once.")),
    )
    hint = tr("Does choosing A and then B give anything different from B and then A?")
    return asking.number(prompt, answer, mistakes, hint, worked)


def inverted_three(draw: Draw) -> Question:
    boxes = sorted(draw.some(draw.between(1, 2), [6, 7, 8, 9, 10, 15, 16, 17, 18]))
    name = tr("a result of {n}", n=any_of(boxes))
    space = Space(_DIE, times=3)
    event = space.inverted().isin(boxes)
    prompt = tr(
        "In Inverted Dice, the result is the sum of the faces that no die shows. So with three"
        " dice, 2, 2 and 6 give 1 + 3 + 4 + 5 = 13. Three fair dice are rolled. What is the"
        " probability of {event}?",
        event=name,
    )
    hands = list(combinations_with_replacement(_DIE, 3))
    reply = ORDER.reply(
        tr("The same faces in another order are another roll. Count every order, out of 216.")
    )
    share = share_of(event, hands)
    mistakes = [(share, reply), (share * len(hands) / 216, reply)]
    hint = tr(
        "All six faces add up to 21. List the sets of faces that can show, then their orders."
    )

    def worked() -> Working:
        rolls = outcomes_of(space)
        orders = Counter(tuple(sorted(roll)) for roll in compress(rolls, event.term.values(rolls)))
        fit = added(gathered(map(number, sorted(orders.values(), reverse=True))))
        steps = (
            number(len(orders)).step(tr("List the dice that fit, with the smallest face first.")),
            fit.step(
                tr("Three different faces have 6 orders, a pair 3 and a triple 1. Add them up.")
            ),
            over(fit.result, power(number(6), 3)).step(DIVIDE),
        )
        hands = Listing(list(orders), frozenset(), list(orders.values()), of_dice=True)
        return asking.in_steps(
            tr("What is the probability?"), *steps, diagram=hands, is_a_chance=True
        )()

    return asking.chance(prompt, event, mistakes, hint, worked=worked, sketch=True)


SETTINGS = (with_a_condition, missing_choice, in_any_order, inverted_three)
