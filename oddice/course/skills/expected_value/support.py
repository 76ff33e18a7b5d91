"""A table half done, one spinner, and one prize."""

from collections.abc import Mapping

from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.chance.diagrams import Table
from oddice.chance.spaces.space import Space
from oddice.chance.trials.words import face
from oddice.chance.workings.sums import added, number, product
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, goes, pictures
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.expected_value.common import (
    POINTS,
    PROBABILITY,
    as_a_fraction,
    chances_of,
    in_decimals,
    is_it_fair,
    shared_out,
    typical_mistakes,
    worked_out,
)


def table_of_products(draw: Draw) -> Question:
    points = shared_out(draw, sorted(draw.some(3, [1, 2, 3, 4, 5, 6, 8, 10, 20])), 10)
    chances = chances_of(points)
    shares = {value: value * chance.value for value, chance in chances.items()}
    first, *others = shares
    # A box below 1 would be marked as a chance.
    need(*(shares[value] >= 1 for value in others))
    blanks = {value: Blank(shares[value]) for value in others}
    total = (shares[first] + blanks[others[0]] + blanks[others[1]]).but(
        mistakes=asking.apart(points.mean, typical_mistakes(points))
    )

    def table(cells: Mapping[int, object]) -> Table:
        rows = [
            [face(value), decimal(chance.value), cells.get(value, decimal(shares[value]))]
            for value, chance in chances.items()
        ]
        return Table([POINTS, PROBABILITY, tr("Points × probability")], rows)

    steps = [
        product([number(value), chances[value]]).step(
            tr("Multiply {n} points by their probability.", n=value)
        )
        for value in others
    ]
    steps.append(added(map(number, shares.values())).step(tr("Add up the last column.")))
    return Complete(
        tr(
            "One go at a game scores {values} points, with the probabilities in the table. Complete"
            " the table.",
            values=listed(shares, "or"),
        ),
        table(blanks),
        then={tr("What is the expected number of points?"): total},
        hint=tr("Follow the first row. The expected value is the total of the last column."),
        worked=in_decimals(table({}), *steps),
    )


def number_spinner(draw: Draw) -> Question:
    size, values = draw.one_of([4, 5, 6, 8]), sorted(draw.some(3, range(1, 11)))
    points = shared_out(draw, values, size)
    need((2 * points.mean).denominator == 1)
    faces = [n for n, chance in points.distribution.items() for _ in range(int(chance * size))]
    prompt = tr(
        "This fair spinner is spun once, and you score the number that it lands on. What is the"
        " expected value of your score?"
    )
    worked, picture = (
        worked_out(POINTS, chances_of(points, size)),
        pictures.spinner(draw.shuffled(faces)),
    )
    return as_a_fraction(prompt, points.mean, typical_mistakes(points), worked, picture=picture)


def fair_with_a_die(draw: Draw) -> Question:
    go = goes.with_a_die(draw, draw.one_of([6, 6, 8, 10]))
    need(2 * go.fit < go.out_of)
    tokens = go.event.chance.denominator * draw.between(2, 8)
    rules = tr(
        "You roll a fair die numbered 1 to {sides}. You win {prize} tokens for {event}, and"
        " otherwise nothing.",
        sides=go.out_of,
        prize=tokens,
        event=go.name,
    )
    prize = Space({0: 1 - go.event.chance, tokens: go.event.chance})[0]
    return is_it_fair(draw, rules, prize, go.out_of)


SETTINGS = (table_of_products, number_spinner, fair_with_a_die)
