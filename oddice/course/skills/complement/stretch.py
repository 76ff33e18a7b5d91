"""Level 3."""

from fractions import Fraction

from oddice.base.messages import joined, sentences, tr
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import added, minus, number, product
from oddice.chance.workings.working import Step
from oddice.course.making import asking, pictures, singles
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.complement.common import (
    LEFT_OUT,
    MAKE_ONE,
    SPINNER,
    TOTAL,
    coloured,
    not_subtracted,
    shared_equally,
    shared_out,
    table_of,
    working,
)


def table_with_x(draw: Draw) -> Question:
    x, times, extra = draw.between(4, 20), draw.between(2, 4), draw.between(5, 20, 5)
    left = 100 - (times + 2) * x - extra
    need(left >= 5)
    chances = coloured(draw, [left, x, times * x, x + extra])
    known, one, many, more = chances
    plus = Fraction(extra, 100)
    terms = {one: "x", many: f"{times}x", more: joined(" + ", ["x", decimal(plus)])}
    ask = tr("What is the probability of {colour}?", colour=many)
    rest = minus(number(1), added([number(chances[known]), number(plus)]))
    steps = (
        rest.step(
            tr("Everything adds up to 1. Take away the numbers, which leaves {n}x.", n=times + 2)
        ),
        shared_out(rest.value, times + 2, tr("Divide to find x.")),
        product([number(times), number(chances[one])]).step(tr("Now find {n}x.", n=times)),
    )
    just_x = tr("{p} is x. The question asks for {n}x.", p=decimal(chances[one]), n=times)
    return asking.chance(
        sentences(SPINNER, ask),
        Space(dict(chances))[0] == many,
        [(chances[one], LEFT_OUT.reply(just_x)), shared_equally((1 - chances[known]) / 3)],
        tr("Add up all four, and make the total equal to 1."),
        picture=pictures.diagram(table_of(chances, terms)),
        worked=working(ask, *steps, diagram=table_of(chances), is_a_chance=True),
        written=str(decimal(chances[many])),
    )


def counters_from_a_table(draw: Draw) -> Question:
    total = draw.one_of((20, 40, 60, 80, 120))
    counts = [part * total // 20 for part in singles.split(draw, 20, 3)]
    chances = coloured(draw, counts)
    first, second, gap = chances
    need(min(counts) > 1)
    story = tr(
        "A bag holds counters of only these colours. The table shows the probability of taking"
        " each at random. There are {n} {colour} counters.",
        n=counts[0],
        colour=first,
    )
    ask = tr("How many {colour} counters are there?", colour=gap)
    steps = (
        minus(number(1), added(number(chances[one]) for one in (first, second))).step(
            tr("Find the missing probability.")
        ),
        Step(
            tr("Find how many counters there are in all."),
            f"{counts[0]} / ({chances[first]})",
            Fraction(total),
        ),
        product([number(chances[gap]), number(total)]).step(
            tr("Multiply by the probability of {colour}.", colour=gap)
        ),
    )
    whole = tr("{n} is all the counters. Only some are {colour}.", n=total, colour=gap)
    mistakes = [(total, TOTAL.reply(whole)), shared_equally(Fraction(total - counts[0], 2))]
    return asking.number(
        sentences(story, ask),
        counts[2],
        mistakes,
        tr("Find the missing probability. Then find how many counters there are in all."),
        working(ask, *steps, diagram=table_of(chances)),
        picture=pictures.diagram(table_of(chances, {gap: "?"})),
    )


def two_nots(draw: Draw) -> Question:
    chances = coloured(draw, singles.split(draw, 100, 3, 5))
    first, second, third = chances
    a, b = 1 - chances[first], 1 - chances[second]
    story = tr(
        "A spinner can land only on {first}, {second} or {third}. The probability that it does"
        " **not** land on {first} is {a}. The probability that it does **not** land on {second} is"
        " {b}.",
        first=first,
        second=second,
        third=third,
        a=decimal(a),
        b=decimal(b),
    )
    ask = tr("What is the probability of {colour}?", colour=third)
    steps = [
        minus(number(1), number(unlike)).step(tr("Find the probability of {colour}.", colour=one))
        for one, unlike in ((first, a), (second, b))
    ]
    known = added(number(chances[one]) for one in (first, second))
    return asking.chance(
        sentences(story, ask),
        Space(dict(chances))[0] == third,
        [shared_equally(a / 2), not_subtracted(known.value, decimal(known.value))],
        tr("First find the probability of each of the other two colours."),
        worked=working(ask, *steps, minus(number(1), known).step(MAKE_ONE), is_a_chance=True),
        written=str(decimal(chances[third])),
    )


SETTINGS = table_with_x, counters_from_a_table, two_nots
