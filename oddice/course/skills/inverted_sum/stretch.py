"""Level 3."""

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.workings.sums import minus, number
from oddice.course.making import asking, pictures
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import INVERTED_RULE, NAMES
from oddice.course.questions import Question
from oddice.course.skills.inverted_sum.common import (
    RESULT,
    SHOWN,
    SIX_FACES,
    STOPPED,
    by_missing,
    by_shown,
    gave_the_shown,
    repeated,
    some_roll,
    taken_twice,
    total_of,
    working,
)
from oddice.inverted.scoring import score


def hidden_die(draw: Draw) -> Question:
    seen = some_roll(draw, draw.between(2, 4), 4)
    hidden = draw.one_of(seen.missing)
    result = score([*seen.dice, hidden])
    need(result != hidden)
    ask = tr("One die is hidden. The result is {result}. What does that die show?", result=result)
    early = tr("{n} is the result without the hidden die. How much too big is it?", n=seen.result)
    shown = tr("{n} is the sum of all the faces that show. Which of them is hidden?", n=21 - result)
    step = minus(number(seen.result), number(result)).step(
        tr("The hidden die takes its own number off that.")
    )
    return asking.number(
        sentences(INVERTED_RULE, ask),
        hidden,
        [(seen.result, STOPPED.reply(early)), (21 - result, STOPPED.reply(shown))],
        tr("Work out the result of the four dice first. How much too big is it?"),
        working(ask, seen, by_missing(seen), step),
        picture=pictures.roll([*seen.dice, None]),
    )


def other_dice(draw: Draw) -> Question:
    sides = draw.one_of((8, 10, 12))
    roll = some_roll(draw, draw.between(3, 4), sides=sides)
    need(sum(roll.shown) < 21)
    reply = tr("21 is for six faces. Add up all the faces from 1 to {n}.", n=sides)
    every = total_of(roll.faces).step(tr("Add all the faces of one die."))
    return asking.number(
        sentences(
            INVERTED_RULE, tr("Each of these dice has the numbers 1 to {n}.", n=sides), RESULT
        ),
        roll.result,
        [(21 - sum(roll.shown), SIX_FACES.reply(reply)), taken_twice(roll), gave_the_shown(roll)],
        tr("What do all the faces of one die add up to?"),
        working(RESULT, roll, every, *by_shown(roll)),
        picture=pictures.roll(roll.dice, sides),
    )


def lowest_result(draw: Draw) -> Question:
    hidden = draw.between(1, 2)
    kept = some_roll(draw, draw.between(2, 3), 5 - hidden)
    need(len(kept.shown) < len(kept.dice))
    large, small = kept.missing[-hidden:], kept.missing[:hidden]
    ask = tr("Each die with a ? is still to be rolled. What is the **smallest** possible result?")
    early = tr(
        "{n} is the result if no new face shows. A new face makes it smaller.", n=kept.result
    )
    low = tr("Showing {faces} takes off only a little. What takes off more?", faces=listed(small))
    step = minus(number(kept.result), total_of(large)).step(
        tr("The result falls most if you roll {faces}.", faces=listed(large))
    )
    return asking.number(
        sentences(INVERTED_RULE, ask),
        score([*kept.dice, *large]),
        [(kept.result, STOPPED.reply(early)), (score([*kept.dice, *small]), SHOWN.reply(low))],
        tr("A face that shows is no longer missing. Which would you like to roll?"),
        working(ask, kept, by_missing(kept), step),
        picture=pictures.roll([*kept.dice, *[None] * hidden]),
    )


def sticker_packet(draw: Draw) -> Question:
    most = draw.between(7, 9)
    owned = some_roll(draw, draw.between(3, 4), 5, most)
    new = draw.one_of(owned.missing)
    after = score([*owned.dice, new], most)
    need(after != new)
    ask = tr(
        "A full set of stickers has the numbers 1 to {n}. {name} has these, and then gets one more."
        " Now the missing stickers add up to {sum}. Which number is on the new sticker?",
        n=most,
        name=draw.one_of(NAMES),
        sum=after,
    )
    early = tr("{n} is the sum that was missing before. How much has it gone down?", n=owned.result)
    doubled = taken_twice(owned)[0] - after
    step = minus(number(owned.result), number(after)).step(
        tr("The new sticker takes its own number off that.")
    )
    return asking.number(
        ask,
        new,
        [(owned.result, STOPPED.reply(early)), *[(doubled, repeated(owned))] * (doubled > 0)],
        tr("What did the missing stickers add up to before?"),
        working(ask, owned, by_missing(owned), step, of_dice=False),
        picture=pictures.cards(owned.dice),
    )


SETTINGS = hidden_die, other_dice, lowest_result, sticker_packet
