"""Missing chances, costs, and several prizes."""

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import added, minus, number
from oddice.course.making import asking, goes, pictures
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.expected_value.common import (
    A_LOSS,
    ADD_TO_ONE,
    EXACTLY,
    HINT,
    LEFT_OUT,
    TOKENS,
    WEIGH,
    as_a_fraction,
    chances_of,
    costs,
    each_face,
    in_decimals,
    is_it_fair,
    last_die,
    shared_out,
    table_of,
    take_the_cost,
    typical_mistakes,
    weighed,
)


def missing_chance(draw: Draw) -> Question:
    story, heading, least = draw.one_of(
        [
            (
                tr(
                    "The table shows the probabilities for the number of goals that a team scores"
                    " in a match."
                ),
                tr("Goals"),
                0,
            ),
            (
                tr(
                    "The table shows the probabilities for the number of people in a car that"
                    " crosses a bridge."
                ),
                tr("People"),
                1,
            ),
            (
                tr(
                    "The table shows the probabilities for the number of days that a parcel takes"
                    " to arrive."
                ),
                tr("Days"),
                2,
            ),
        ]
    )
    count = shared_out(draw, range(least, least + 4), 20)
    chances, gap = chances_of(count), draw.between(max(least, 1), least + 3)
    need(count.distribution.mode < least + 2, 2 * max(count.distribution.values()) <= 1)
    need(chances[least + 3].value <= chances[least + 2].value)
    ask = tr(
        "No other number is possible, and one probability is missing. Find the expected value."
    )
    cells = {value: decimal(chance.value) for value, chance in chances.items()}
    without = LEFT_OUT.reply(tr("You left out {n}. Find its probability first.", n=gap))
    mistakes = [*typical_mistakes(count), (count.mean - gap * chances[gap].value, without)]
    rest = minus(number(1), added(chance for value, chance in chances.items() if value != gap))
    worked = in_decimals(
        table_of(heading, cells, cells.values()),
        rest.step(ADD_TO_ONE),
        weighed(chances).step(WEIGH),
    )
    picture = pictures.diagram(table_of(heading, cells, (cells | {gap: "?"}).values()))
    return asking.number(sentences(story, ask), count.mean, mistakes, HINT, worked, picture=picture)


def lucky_dip(draw: Draw) -> Question:
    held, few, more = draw.one_of([20, 25, 40, 50, 100]), draw.between(2, 4), draw.between(5, 12)
    large, small, cost = draw.between(20, 50, 10), draw.between(4, 10), draw.between(2, 6)
    need(held > few + 2 * more, small > cost)
    prize = Space.draw({0: held - few - more, small: more, large: few})[0]
    gain = (prize - cost).mean
    need((100 * gain).denominator == 1, abs(gain) < 2)
    rules = tr(
        "You take one of {n} envelopes at random. Of these, {few} hold {large} tokens each, {more}"
        " hold {small} tokens each, and the rest are empty. What is your expected gain in tokens,"
        " after the cost?",
        n=held,
        few=few,
        large=large,
        more=more,
        small=small,
    )
    unpaid = LEFT_OUT.reply(
        tr("That is the expected prize. You also pay {cost} tokens.", cost=cost)
    )
    mistakes = [*typical_mistakes(prize, cost), (prize.mean, unpaid)]
    chances = chances_of(prize, held)
    table = table_of(TOKENS, chances, (decimal(one.value) for one in chances.values()))
    worked = in_decimals(table, weighed(chances).step(WEIGH), take_the_cost(prize, cost))
    return asking.number(sentences(costs(cost), rules, A_LOSS), gain, mistakes, HINT, worked)


def fair_with_a_spinner(draw: Draw) -> Question:
    size = draw.one_of([5, 6, 8, 10])
    sectors = goes.colours(draw, 3, size)
    rare, middling, common = sorted(sectors, key=sectors.__getitem__)
    need(sectors[common] > sectors[middling])
    small = draw.between(2, 8)
    large = draw.one_of(
        n
        for n in range(small + 2, 31)
        if (n * sectors[rare] + small * sectors[middling]) % size == 0
    )
    rules = tr(
        "You spin this fair spinner once. You win {large} tokens for “{a}” and {small} tokens for"
        " “{b}”, and otherwise nothing.",
        large=large,
        a=rare,
        small=small,
        b=middling,
    )
    prize = Space({0: sectors[common], small: sectors[middling], large: sectors[rare]})[0]
    return is_it_fair(draw, rules, prize, size, picture=goes.spinner(draw, sectors))


def inverted_last_roll(draw: Draw) -> Question:
    kept, _, points, rules = last_die(draw)
    ask = tr(
        "You keep {dice}, and roll the last die once. What is the expected number of points?",
        dice=listed(kept),
    )
    prompt = sentences(rules, ask, EXACTLY)
    return as_a_fraction(prompt, points.mean, typical_mistakes(points), each_face(kept, points))


SETTINGS = (missing_chance, lucky_dip, fair_with_a_spinner, inverted_last_roll)
