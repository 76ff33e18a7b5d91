"""Backwards from a count, and counts that take several steps."""

from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import minus, number, over, product, ratio
from oddice.course.making import asking, goes
from oddice.course.making.draw import Draw, need
from oddice.course.questions import Question
from oddice.course.skills.expected_count.common import (
    BIASED,
    DIE,
    EQUALLY,
    HOW_MANY,
    STOPPED,
    WRONG_WHOLE,
    biased_chances,
    chance_only,
    gap_table,
    in_decimals,
    times_the_trials,
    whole_count,
    worked_out,
)


def from_one_colour(draw: Draw) -> Question:
    chances, spins = biased_chances(draw), draw.between(60, 400, 20)
    seen, gap = draw.some(2, chances)
    count = whole_count(chances[seen], spins)
    picture, filling = gap_table(chances, gap)
    ask = tr(
        "It is spun many times, and lands on “{seen}” {n} times. Work out an estimate for the"
        " number of times that it lands on “{colour}”.",
        seen=seen,
        n=count,
        colour=gap,
    )
    part = tr("{n} counts only “{colour}”, not all the spins.", n=count, colour=seen)
    every = tr("That is all the spins. How many of them land on “{colour}”?", colour=gap)
    mistakes: asking.Mistakes = [
        (chances[gap] * count, WRONG_WHOLE.reply(part)),
        (spins, STOPPED.reply(every)),
    ]
    dividing = over(number(count), number(chances[seen])).step(
        tr("Divide the count of “{colour}” by its probability, to estimate the spins.", colour=seen)
    )
    return asking.number(
        sentences(BIASED, ask),
        chances[gap] * spins,
        mistakes,
        tr("First estimate how many spins there were in all."),
        in_decimals(filling, dividing, times_the_trials(number(chances[gap]), spins)),
        picture=picture,
    )


def what_is_in_the_bag(draw: Draw) -> Question:
    red, blue = draw.between(3, 15), draw.between(3, 25)
    chance = (Space.draw({0: red, 1: blue})[0] == 0).chance
    draws = draw.between(40, 400, 10)
    expected = whole_count(chance, draws)
    need(draws > red + blue, red != blue)
    prompt = tr(
        "A bag holds {red} red counters and some blue ones, and no others. One is taken at random"
        " and put back, {n} times in all. The expected number of reds is {expected}. How many blue"
        " counters are in the bag?",
        red=red,
        n=draws,
        expected=expected,
    )
    whole = tr("That is all the counters, and {red} of them are red.", red=red)
    times = tr("{n} is how often to expect blue, not how many are in the bag.", n=draws - expected)
    mistakes = [(red + blue, STOPPED.reply(whole)), (draws - expected, WRONG_WHOLE.reply(times))]
    worked = asking.in_steps(
        tr("What is in the bag?"),
        ratio(expected, draws).step(tr("Divide, to get the probability of red.")),
        over(number(red), number(chance)).step(
            tr("The red counters are that share of the bag. Divide, to get all the counters.")
        ),
        minus(number(red + blue), number(red)).step(tr("Take away the red ones.")),
    )
    hint = tr("What share of the draws should be red? The bag has the same share.")
    return asking.number(prompt, blue, mistakes, hint, worked)


def stall(draw: Draw) -> Question:
    go = goes.with_a_die(draw, 6)
    coin = draw.between(1, 2)
    space = Space({1: go.fit, 0: 6 - go.fit}, Space([0, 1], times=coin))
    chance = (space.count(0) == 0).chance
    players, cost = chance.denominator * draw.between(5, 30, 5), draw.between(2, 5)
    prize, winners = draw.between(cost + 2, 20), whole_count(chance, players)
    need(Fraction(cost, 3) <= chance * prize < cost)
    rules = (
        tr(
            "A player tosses a fair coin and rolls a fair six-sided die, and wins with heads and"
            " {event}.",
            event=go.name,
        ),
        tr(
            "A player tosses two fair coins and rolls a fair six-sided die, and wins with two"
            " heads and {event}.",
            event=go.name,
        ),
    )
    prompt = sentences(
        tr("A game at a school fair costs {cost} tokens a go.", cost=cost),
        rules[coin - 1],
        tr(
            "The stall keeps every payment, and gives each winner {prize} tokens. How many tokens"
            " of profit should it expect from {n} goes?",
            prize=prize,
            n=players,
        ),
    )
    paid = tr("That is what the prizes cost. The stall also takes {cost} tokens a go.", cost=cost)
    half = tr("Winning and losing are not equally likely, so it is not half of {n}.", n=players)
    mistakes: asking.Mistakes = [
        (winners * prize, STOPPED.reply(paid)),
        (players * cost - Fraction(players, 2) * prize, EQUALLY.reply(half)),
    ]
    both = product([*[ratio(1, 2)] * coin, ratio(go.fit, 6)])
    profit = minus(product(map(number, (players, cost))), product(map(number, (winners, prize))))
    worked = asking.in_steps(
        HOW_MANY,
        both.step(tr("The results are independent, so multiply their chances.")),
        times_the_trials(number(chance), players),
        profit.step(tr("Take the cost of the prizes from what the players pay.")),
    )
    hint = tr("How many winners should the stall expect?")
    return asking.number(prompt, players * cost - winners * prize, mistakes, hint, worked)


def inverted_pair(draw: Draw) -> Question:
    result, edge = Space(DIE, times=2).inverted(), draw.between(12, 18)
    name, event = draw.one_of(
        [
            (tr("a result of {n}", n=edge), result == edge),
            (tr("a result of {n} or more", n=edge), result >= edge),
            (tr("a result of {n} or less", n=edge), result <= edge),
        ]
    )
    rolls = draw.between(72, 720, 36)
    prompt = tr(
        "In Inverted Dice, the result is the sum of the faces that no die shows. So with two dice,"
        " 2 and 5 give 1 + 3 + 4 + 6 = 14. Two fair dice are rolled {n} times. How many times would"
        " you expect {event}?",
        n=rolls,
        event=name,
    )
    results = result.distribution
    fit = len(result.given(event))
    even = tr("The {n} possible results are not equally likely. Count rolls.", n=len(results))
    mistakes = [
        (round(Fraction(fit * rolls, len(results))), EQUALLY.reply(even)),
        chance_only(event.chance, rolls),
    ]
    hint = tr("Draw a grid of the 36 rolls, and take care with the doubles.")
    worked = worked_out(event.named(name), rolls, "grid")
    return asking.number(prompt, event.chance * rolls, mistakes, hint, worked, sketch=True)


SETTINGS = (from_one_colour, what_is_in_the_bag, stall, inverted_pair)
