"""Level 1."""

from fractions import Fraction

from oddice.base.messages import sentences, tr
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.workings.sums import minus, number, ratio
from oddice.course.making import asking, pictures, singles
from oddice.course.making.asking import decimal
from oddice.course.making.draw import Draw
from oddice.course.making.singles import NAMES, PLAIN_COLOURS
from oddice.course.questions import Question
from oddice.course.skills.complement.common import (
    LEFT_OUT,
    MAKE_ONE,
    SHARED,
    coloured,
    copied,
    one_gap,
    rest_of,
    working,
)


def _story(draw: Draw, p: str) -> tuple[str, str]:
    name = draw.one_of(NAMES)
    return draw.one_of(
        (
            (
                tr("The probability of rain tomorrow is {p}.", p=p),
                tr("What is the probability of **no** rain?"),
            ),
            (
                tr("{name} takes a shot. The probability of a goal is {p}.", name=name, p=p),
                tr("What is the probability of **no** goal?"),
            ),
            (
                tr("{name} plants a seed. The probability that it grows is {p}.", name=name, p=p),
                tr("What is the probability that it does **not** grow?"),
            ),
        )
    )


def _opposite(top: int, bottom: int) -> tuple[Fraction, Event]:
    happens = Space({1: top, 0: bottom - top})[0] == 1
    return happens.chance, ~happens


def decimal_or_percent(draw: Draw) -> Question:
    top = draw.between(10, 90, 5)
    chance, event = _opposite(top, 100)
    is_percent = draw.one_of((True, False))
    write = singles.percent if is_percent else decimal
    story, ask = _story(draw, write(chance))
    worked = working(ask, *rest_of([chance]), is_a_chance=True)
    hint = tr("It happens or it doesn’t. Together those make 1, or 100%.")
    if is_percent:
        steps = (
            minus(number(100), number(top)).step(tr("Take the percentage away from 100.")),
            ratio(100 - top, 100).step(tr("Per cent means out of 100.")),
        )
        worked = asking.in_steps(ask, *steps, is_a_chance=True)
    half = SHARED.reply(tr("There are two outcomes, but they are not equally likely."))
    return asking.chance(
        sentences(story, ask),
        event,
        [copied(chance, write(chance)), (Fraction(1, 2), half)],
        hint,
        worked=worked,
        written=str(write(event.chance)),
    )


def not_this_colour(draw: Draw) -> Question:
    colour, *others = draw.some(3, PLAIN_COLOURS)
    total = draw.one_of((5, 6, 7, 8, 10))
    held = dict(zip((colour, *others), singles.split(draw, total, 3), strict=True))
    event = Space(singles.spread(held))[0] == colour
    written = f"{held[colour]}/{total}"
    story = tr("The probability of {colour} is ${p}$.", colour=colour, p=written)
    ask = tr("What is the probability that it does **not** land on {colour}?", colour=colour)
    step = minus(ratio(total, total), ratio(held[colour], total)).step(
        tr(
            "The whole spinner is 1, or {n}/{n}. Take away the part that is {colour}.",
            n=total,
            colour=colour,
        )
    )
    one = tr("That is only one of the other colours. Both of them count.")
    return asking.chance(
        sentences(singles.SPUN, story, ask),
        ~event,
        [
            copied(event.chance, written),
            (Fraction(held[others[0]], total), LEFT_OUT.reply(one)),
        ],
        MAKE_ONE,
        picture=pictures.spinner(singles.spread(held)),
        worked=asking.in_steps(ask, step, is_a_chance=True),
        written=f"{total - held[colour]}/{total}",
    )


def gap_in_tenths(draw: Draw) -> Question:
    return one_gap(draw, coloured(draw, singles.split(draw, 10, 3)))


SETTINGS = decimal_or_percent, not_this_colour, gap_in_tenths
