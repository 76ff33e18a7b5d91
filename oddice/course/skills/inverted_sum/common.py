"""The slips, and what the levels share."""

from collections.abc import Iterable, Sequence

from oddice.base.messages import tr
from oddice.base.words import listed
from oddice.chance.diagrams import Listing
from oddice.chance.workings.sums import Sum, added, minus, number
from oddice.chance.workings.working import Step
from oddice.course.making import asking
from oddice.course.making.draw import Draw, need
from oddice.course.making.skill import Slip
from oddice.inverted.scoring import Explanation, explain

TWICE = Slip("repeat-counted-twice", tr("Counted a repeated face twice"))
SHOWN = Slip("shown-for-missing", tr("Used the faces shown, not the missing ones"))
COUNTED = Slip("counted-the-missing", tr("Counted the missing faces instead of adding them"))
STOPPED = Slip("stopped-early", tr("Stopped a step too soon"))
SIX_FACES = Slip("always-21", tr("Used 21 for other dice"))

RESULT = tr("What is the result of this roll?")


def some_roll(draw: Draw, different: int, dice: int = 5, sides: int = 6) -> Explanation:
    shown = draw.some(different, range(1, sides + 1))
    repeats = [draw.one_of(shown) for _ in range(dice - different)]
    return explain(draw.shuffled(shown + repeats), sides)


def total_of(numbers: Iterable[int]) -> Sum:
    return added(map(number, numbers))


def faces_of(roll: Explanation, lit: Sequence[int], of_dice: bool = True) -> Listing:
    places = frozenset(face - 1 for face in lit)
    return Listing([(face,) for face in roll.faces], places, of_dice=of_dice)


def by_missing(roll: Explanation) -> Step:
    words = tr("Add what is missing: {missing}.", missing=listed(roll.missing))
    return total_of(roll.missing).step(words)


def by_shown(roll: Explanation) -> list[Step]:
    shown, every = total_of(roll.shown), sum(roll.faces)
    return [
        shown.step(tr("Add the numbers that you can see, each only once.")),
        minus(number(every), shown.result).step(tr("Take that away from {all}.", all=every)),
    ]


def working(ask: str, roll: Explanation, *steps: Step, of_dice: bool = True) -> asking.Worked:
    return asking.in_steps(ask, *steps, diagram=faces_of(roll, roll.missing, of_dice))


def repeated(roll: Explanation) -> str:
    repeats = [face for face in roll.shown if roll.dice.count(face) > 1]
    words = tr(
        "Count each number only once. You can see {faces} more than once.", faces=listed(repeats)
    )
    return TWICE.reply(words)


def gave_the_shown(roll: Explanation) -> tuple[int, str]:
    words = tr(
        "{sum} is the sum of what you can see. You need what is missing.", sum=sum(roll.shown)
    )
    return sum(roll.shown), SHOWN.reply(words)


def taken_twice(roll: Explanation) -> tuple[int, str]:
    left = sum(roll.faces) - sum(roll.dice)
    need(left > 0)
    return left, repeated(roll)
