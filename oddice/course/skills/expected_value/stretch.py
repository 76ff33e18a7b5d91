"""Backwards from an expected value, and games of several steps."""

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import added, minus, number, over, product, ratio
from oddice.course.making import asking
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.expected_value.common import (
    A_LOSS,
    ADD_TO_ONE,
    DIE,
    EXACTLY,
    LEFT_OUT,
    POINTS,
    UNWEIGHTED,
    as_a_fraction,
    chances_of,
    costs,
    each_face,
    in_decimals,
    last_die,
    shared_out,
    table_of,
    typical_mistakes,
    weighed,
    worked_out,
)
from oddice.inverted.scoring import score


def inverted_stick_or_roll(draw: Draw) -> Question:
    kept, boxes, points, rules = last_die(draw)
    last = draw.one_of(one for one in DIE if score([*kept, one]) == boxes[0])
    ask = tr(
        "Your dice show {dice}, so you could score now. Instead you roll the {last} once more, and"
        " must take the new result. How many points do you expect to gain by that?",
        dice=listed(sorted([*kept, last])),
        last=last,
    )
    given_up = LEFT_OUT.reply(
        tr("That is the expected score after the roll. What did you give up?")
    )
    mistakes = [*typical_mistakes(points, boxes[0]), (points.mean, given_up)]
    taken = minus(number(points.mean), number(boxes[0])).step(
        tr("Take away the points that you could have scored.")
    )
    prompt = sentences(rules, ask, A_LOSS, EXACTLY)
    return as_a_fraction(prompt, (points - boxes[0]).mean, mistakes, each_face(kept, points, taken))


def fair_prize(draw: Draw) -> Question:
    # An odd total is never a double.
    space, edge = Space(DIE, times=2), draw.between(3, 11, 2)
    top, double = (space.sum() == edge).chance, (space[0] == space[1]).chance
    cost, small = draw.between(2, 9), draw.between(3, 18)
    left = cost - small * double
    large = left / top
    need(large.denominator == 1, large > small > cost)
    rules = tr(
        "You roll two fair dice. You win {small} tokens for a double, a bigger prize for a total of"
        " {n}, and otherwise nothing. How many tokens must the bigger prize be for a fair game?",
        small=small,
        n=edge,
    )
    forgot = tr("The {small} tokens for a double already pay back part of the cost.", small=small)
    share = tr("That is what the bigger prize must give on average. It is not won every time.")
    mistakes = [(cost / top, LEFT_OUT.reply(forgot)), (left, UNWEIGHTED.reply(share))]
    chance = ratio(int(36 * top), 36)
    worked = asking.in_steps(
        tr("Which prize makes the game fair?"),
        chance.step(tr("Find the probability of a total of {n}.", n=edge)),
        minus(number(cost), product([number(small), ratio(6, 36)])).step(
            tr("The expected prize must equal the cost. Take away what the doubles give.")
        ),
        over(number(left), chance.result).step(
            tr("Divide by the probability of the bigger prize.")
        ),
    )
    hint = tr("A game is fair if its expected prize equals its cost.")
    return asking.number(sentences(costs(cost), rules), large, mistakes, hint, worked)


def from_the_mean(draw: Draw) -> Question:
    low, middle, high = values = sorted(draw.some(3, range(1, 11)))
    points = shared_out(draw, values, 10)
    chances = chances_of(points)
    rest, wanted = minus(number(1), chances[low]), chances[high].value
    prompt = tr(
        "One go at a game scores {values} points. The probability of scoring {low} is {p}, and the"
        " expected score is {mean}. What is the probability of scoring {high}?",
        values=listed(values, "or"),
        low=low,
        p=decimal(chances[low].value),
        mean=decimal(points.mean),
        high=high,
    )
    halved = tr("{a} and {b} need not be equally likely. Use the expected score.", a=middle, b=high)
    other = tr("That is for {a} and {b} together.", a=middle, b=high)
    mistakes = [(rest.value / 2, UNWEIGHTED.reply(halved)), (rest.value, LEFT_OUT.reply(other))]
    least = weighed({low: chances[low], middle: rest.result})
    extra = minus(number(points.mean), least.result)
    worked = in_decimals(
        table_of(POINTS, values, (decimal(one.value) for one in chances.values())),
        rest.step(ADD_TO_ONE),
        least.step(tr("Find the expected score if all of that went to {n}.", n=middle)),
        over(extra, minus(number(high), number(middle))).step(
            tr(
                "The rest comes from scoring {b} in place of {a}. Divide it by their difference.",
                a=middle,
                b=high,
            )
        ),
        question=tr("What is the missing probability?"),
    )
    hint = tr("Call it p. Write the other missing probability with p, and then the expected score.")
    event = points == high
    return asking.chance(prompt, event, mistakes, hint, worked=worked, written=str(decimal(wanted)))


def two_counters(draw: Draw) -> Question:
    red, blue = draw.between(2, 6), draw.between(2, 6)
    won, lost = draw.between(3, 15), draw.between(2, 8)
    space = Space.draw({0: red, 1: blue}, 2)
    points = space.map(lambda pair: won if pair[0] == pair[1] else -lost)
    prompt = tr(
        "A bag holds {red} red counters and {blue} blue ones. You take two at random, without"
        " putting the first back. You win {won} points if they are the same colour, and otherwise"
        " lose {lost} points. What is your expected gain?",
        red=red,
        blue=blue,
        won=won,
        lost=lost,
    )
    held, chances = red + blue, chances_of(points)
    same = added(product([ratio(n, held), ratio(n - 1, held - 1)]) for n in (red, blue))
    before = [
        same.step(tr("Find the probability of two reds or two blues.")),
        minus(number(1), same.result).step(ADD_TO_ONE),
    ]
    unpaid = LEFT_OUT.reply(tr("You left out the {n} points that can be lost.", n=lost))
    mistakes = [*typical_mistakes(points), (won * chances[won].value, unpaid)]
    worked = worked_out(POINTS, chances, before=before)
    return as_a_fraction(sentences(prompt, A_LOSS, EXACTLY), points.mean, mistakes, worked)


SETTINGS = (fair_prize, from_the_mean, two_counters, inverted_stick_or_roll)
