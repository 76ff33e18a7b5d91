"""Level 1."""

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.diagrams import Table
from oddice.chance.workings.sums import minus, number
from oddice.course.blanks import Blank, Complete
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw
from oddice.course.making.singles import INVERTED_RULE, NAMES
from oddice.course.plan import dice as inline
from oddice.course.questions import Question
from oddice.course.skills.inverted_sum.common import (
    COUNTED,
    RESULT,
    SHOWN,
    by_missing,
    by_shown,
    faces_of,
    gave_the_shown,
    repeated,
    some_roll,
    taken_twice,
    working,
)
from oddice.course.tapping import Select
from oddice.inverted.scoring import Explanation, explain

_LOOK = tr("Say the numbers in order, from 1. Which ones can’t you find?")


def _counted(roll: Explanation) -> tuple[int, str]:
    words = tr("{n} is how many are missing. Now add them up.", n=len(roll.missing))
    return len(roll.missing), COUNTED.reply(words)


def tap_the_missing(draw: Draw) -> Question:
    roll = some_roll(draw, draw.between(2, 4))
    ask = tr("Choose every face that is missing from this roll: {dice}.", dice=inline(roll.dice))
    reply = SHOWN.reply(tr("Those are the faces that you can see. Choose the others."))
    unseen = minus(number(6), number(len(roll.shown)))
    step = unseen.step(
        tr(
            "Cross off {shown}. That leaves {missing}. So this many faces are missing:",
            shown=listed(roll.shown),
            missing=listed(roll.missing),
        )
    )
    return Select(
        ask,
        faces_of(roll, roll.missing),
        wrong=((faces_of(roll, roll.shown), reply),),
        hint=_LOOK,
        worked=working(ask, roll, step),
    )


def add_the_missing(draw: Draw) -> Question:
    roll = some_roll(draw, draw.between(3, 4))
    return asking.number(
        sentences(INVERTED_RULE, RESULT),
        roll.result,
        [gave_the_shown(roll), _counted(roll), taken_twice(roll)],
        _LOOK,
        working(RESULT, roll, by_missing(roll)),
        picture=pictures.roll(roll.dice),
    )


def take_from_21(draw: Draw) -> Question:
    roll = some_roll(draw, draw.between(2, 3))
    ask = tr("Look at this roll: {dice}. Fill in the table.", dice=inline(roll.dice))

    def table(seen: object, missing: object) -> Table:
        rows = [
            (tr("Faces that show, each counted once"), seen),
            (tr("Faces that are missing"), missing),
            (tr("All six faces"), sum(roll.faces)),
        ]
        return Table(("", tr("Their sum")), rows)

    seen = sum(roll.shown)
    box = Blank(seen, mistakes=asking.apart(seen, [(sum(roll.dice), repeated(roll))]))
    return Complete(
        ask,
        table(box, sum(roll.faces) - box),
        hint=tr("The faces that show and the missing faces make 21 together."),
        worked=asking.in_steps(ask, *by_shown(roll), diagram=table(seen, roll.result)),
    )


def lost_cards(draw: Draw) -> Question:
    most = draw.between(5, 7)
    left = explain(draw.some(most - draw.between(2, 3), range(1, most + 1)), most)
    story = tr(
        "{name} had cards with the numbers 1 to {n}. Only these are left.",
        name=draw.one_of(NAMES),
        n=most,
    )
    ask = tr("What do the lost cards add up to?")
    return asking.number(
        sentences(story, ask),
        left.result,
        [gave_the_shown(left), _counted(left)],
        _LOOK,
        working(ask, left, by_missing(left), of_dice=False),
        picture=pictures.cards(left.dice),
    )


SETTINGS = tap_the_missing, add_the_missing, take_from_21, lost_cards
