"""Level 2."""

from fractions import Fraction
from functools import cache

from oddice.base.messages import sentences, tr
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import added, minus, number, product, ratio
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, singles
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import NAMES
from oddice.course.questions import Question
from oddice.course.skills.complement.common import (
    FILL,
    FROM_ONE,
    LEFT_OUT,
    MAKE_ONE,
    SPINNER,
    UNSHARED,
    coloured,
    copied,
    not_subtracted,
    one_gap,
    shared_equally,
    shared_out,
    table_of,
    working,
)


def gap_in_hundredths(draw: Draw) -> Question:
    weights = singles.split(draw, 100, 4, draw.one_of((1, 5)))
    need(min(weights) >= 5)
    return one_gap(draw, coloured(draw, weights))


def win_draw_lose(draw: Draw) -> Question:
    total = draw.one_of((8, 10, 12, 15, 20))
    weights = singles.split(draw, total, 3)
    result = Space(dict(enumerate(weights)))[0]
    win, tie = (result == 0).chance, (result == 1).chance
    need(win.denominator != tie.denominator, total in (win.denominator, tie.denominator))
    need(tie < Fraction(1, 2))
    story = tr(
        "{name} plays a game of chess. The probability of a win is ${win}$. The probability of a"
        " draw is ${tie}$.",
        name=draw.one_of(NAMES),
        win=str(win),
        tie=str(tie),
    )
    ask = tr("What is the probability of losing?")
    known = added(ratio(weight, total) for weight in weights[:2])
    steps = (
        known.step(tr("Give the two fractions the same denominator, and add them.")),
        minus(number(1), known.result).step(FROM_ONE),
    )
    drawn = tr("That is the probability of not winning, which includes a draw.")
    return asking.chance(
        sentences(story, ask),
        result == 2,
        [
            shared_equally((1 - win) / 2),
            (1 - win, LEFT_OUT.reply(drawn)),
            not_subtracted(win + tie, str(win + tie)),
        ],
        MAKE_ONE,
        worked=asking.in_steps(ask, *steps, is_a_chance=True),
    )


def two_gaps(draw: Draw) -> Question:
    times, part = draw.between(2, 4), draw.between(4, 20)
    left = 100 - (times + 1) * part
    need(left >= 20)
    chances = coloured(draw, [*singles.split(draw, left, 2), times * part, part])
    *_, large, small = chances
    known = list(chances.values())[:2]
    need(min(known) >= Fraction(1, 20))
    rest = chances[large] + chances[small]
    story = tr(
        "Landing on {large} is {n} times as likely as landing on {small}.",
        large=large,
        n=times,
        small=small,
    )
    if times == 2:
        story = tr(
            "Landing on {large} is twice as likely as landing on {small}.", large=large, small=small
        )
    whole = tr("{p} is for both missing colours together. Now share it out.", p=decimal(rest))
    mistakes = [shared_equally(rest / 2), (rest, UNSHARED.reply(whole))]
    low, high = (
        Blank(one, mistakes=asking.apart(one, mistakes), written=str(decimal(one)))
        for one in (chances[small], chances[large])
    )
    high = (low * times).but(mistakes=high.mistakes, written=high.written)
    steps = (
        minus(number(1), added(map(number, known))).step(tr("Find what is left for the two gaps.")),
        shared_out(
            rest,
            times + 1,
            tr("Share it into {n} equal parts. One is for {colour}.", n=times + 1, colour=small),
        ),
        product([number(times), number(chances[small])]).step(
            tr("The other parts are for {colour}.", colour=large)
        ),
    )
    return Complete(
        sentences(SPINNER, story, FILL),
        table_of(chances, {large: high, small: low}),
        hint=tr("Find what is left of 1. How many equal parts must it be shared into?"),
        worked=working(FILL, *steps, diagram=table_of(chances)),
    )


@cache
def _other_than(result: int) -> Event:
    return Space(range(1, 7), times=5).inverted() != result


def missed_box(draw: Draw) -> Question:
    result = draw.between(1, 15)
    chance = 1 - _other_than(result).chance
    need(chance.denominator <= 1296)
    story = tr(
        "In Inverted Dice, each roll gives one result from 1 to 20. {name} needs {result}. The"
        " probability of that in one roll is ${p}$.",
        name=draw.one_of(NAMES),
        result=result,
        p=str(chance),
    )
    ask = tr("What is the probability of any other result? Give a fraction.")
    whole = ratio(chance.denominator, chance.denominator)
    return asking.chance(
        sentences(story, ask),
        _other_than(result),
        [copied(chance, str(chance)), shared_equally(Fraction(19, 20))],
        MAKE_ONE,
        worked=asking.in_steps(ask, minus(whole, number(chance)).step(MAKE_ONE), is_a_chance=True),
    )


SETTINGS = gap_in_hundredths, win_draw_lose, two_gaps, missed_box
