"""Level 2."""

from itertools import combinations

from oddice.base.messages import sentences, tr
from oddice.base.words import listed
from oddice.chance.workings.sums import minus, number
from oddice.course.making import asking, pictures
from oddice.course.making.building import BuildARoll
from oddice.course.making.draw import Draw, need
from oddice.course.making.singles import INVERTED_RULE, NAMES
from oddice.course.plan import dice as inline
from oddice.course.questions import Question
from oddice.course.skills.inverted_sum.common import (
    RESULT,
    SHOWN,
    by_missing,
    by_shown,
    gave_the_shown,
    repeated,
    some_roll,
    taken_twice,
    total_of,
    working,
)
from oddice.inverted.scoring import Explanation, explain

_SHOWINGS = [faces for n in range(1, 6) for faces in combinations(range(1, 7), n)]


def score_a_roll(draw: Draw) -> Question:
    roll = some_roll(draw, draw.between(2, 3))
    return asking.number(
        sentences(INVERTED_RULE, RESULT),
        roll.result,
        [taken_twice(roll), gave_the_shown(roll)],
        tr("All six faces together make 21."),
        working(RESULT, roll, *by_shown(roll)),
        picture=pictures.roll(roll.dice),
    )


def build_a_roll(draw: Draw) -> Question:
    # Results are drawn evenly, as rolls would seldom give a high one.
    wanted = draw.between(3, 18)
    roll = _with_result(draw, wanted)
    turned = _with_result(draw, 21 - wanted)
    ask = tr(
        "{name} needs a result of {result}. What could the five dice show? Write five numbers.",
        name=draw.one_of(NAMES),
        result=wanted,
    )
    reply = tr(
        "Your faces add up to {sum}. Make the missing faces add up to {sum} instead.", sum=wanted
    )
    steps = (
        total_of(roll.missing).step(
            sentences(
                tr("Any five dice with this result are right."),
                tr("Choose different faces that add up to the result."),
            )
        ),
        minus(number(21), total_of(roll.shown)).step(
            tr(
                "Show all the other faces, as in {dice}. Then check.",
                dice=listed(sorted(roll.dice)),
            )
        ),
    )
    return BuildARoll(
        sentences(INVERTED_RULE, ask),
        tuple(sorted(roll.dice)),
        wrong={tuple(sorted(turned.dice)): SHOWN.reply(reply)},
        hint=tr("First choose the faces to leave out. Every other face must show."),
        worked=working(ask, roll, *steps),
    )


def _with_result(draw: Draw, result: int) -> Explanation:
    shown = draw.one_of(one for one in _SHOWINGS if sum(one) == 21 - result)
    return explain([*shown, *(draw.one_of(shown) for _ in range(5 - len(shown)))])


def which_roll(draw: Draw) -> Question:
    roll = some_roll(draw, draw.between(2, 4))
    # One roll shows that sum, and another would leave it if its repeats counted.
    turned = _with_result(draw, 21 - roll.result)
    need(roll.result <= 14)
    first = [draw.between(1, (21 - roll.result) // 3) for _ in range(4)]
    last = 21 - roll.result - sum(first)
    need(1 <= last <= 6)
    doubled = explain([*first, last])
    need(doubled.result != roll.result, doubled.result != turned.result)
    ask = tr("Which roll has the result {result}?", result=roll.result)
    return asking.choice(
        draw,
        sentences(INVERTED_RULE, ask),
        inline(sorted(roll.dice)),
        [
            (inline(sorted(turned.dice)), gave_the_shown(turned)[1]),
            (inline(sorted(doubled.dice)), repeated(doubled)),
        ],
        tr("Work out the result of each roll."),
        working(ask, roll, by_missing(roll)),
    )


def stickers(draw: Draw) -> Question:
    most = draw.between(7, 10)
    owned = some_roll(draw, draw.between(3, 5), draw.between(6, 7), most)
    story = tr(
        "A full set of stickers has the numbers 1 to {n}. They add up to {all}. {name} has these"
        " stickers.",
        n=most,
        all=sum(owned.faces),
        name=draw.one_of(NAMES),
    )
    ask = tr("What do the missing stickers add up to?")
    return asking.number(
        sentences(story, ask),
        owned.result,
        [taken_twice(owned), gave_the_shown(owned)],
        tr("A second copy of a sticker fills no gap."),
        working(ask, owned, *by_shown(owned), of_dice=False),
        picture=pictures.cards(owned.dice),
    )


SETTINGS = score_a_roll, build_a_roll, which_roll, stickers
