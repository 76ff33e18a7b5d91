"""The slips, and what the levels share."""

from collections.abc import Sequence
from fractions import Fraction

from oddice.base.messages import tr
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.chance.trials.trial import Outcome
from oddice.course.making.asking import Exact
from oddice.course.making.draw import Draw
from oddice.course.making.skill import Slip

ORDER = Slip("ignored-order", tr("Ignored the order"))
ADDED = Slip("added-choices", tr("Added the choices instead of multiplying"))
REUSED = Slip("used-twice", tr("Let one thing be chosen twice"))
DOUBLED = Slip("counted-orders", tr("Counted orders that make no difference"))
CONDITION = Slip("missed-condition", tr("Missed a condition"))
SLIPS = (ORDER, ADDED, REUSED, DOUBLED, CONDITION)

HOW_MANY = tr("How many ways are there?")
EACH_WITH_EACH = tr("Each choice goes with each of the others, so multiply.")
FIX_THE_FIRST = tr(
    "Keep the first choice the same, and list all that can follow it. Then change it."
)
ONE_CARD = REUSED.reply(tr("There is only one of each card, so no digit can be used twice."))


def outcomes_of(space: Space) -> list[Outcome]:
    return [outcome for outcome, _, _ in space.trial.outcomes()]


def ways_of(space: Space) -> int:
    """Its outcomes are all equally likely."""
    _, top, bottom = next(iter(space.trial.outcomes()))
    return bottom // top


def share_of(event: Event, outcomes: Sequence[Outcome]) -> Fraction:
    """What a student gets whose list has only these."""
    return Fraction(sum(map(bool, event.term.values(outcomes))), len(outcomes))


def by_adding(choices: Sequence[int]) -> tuple[Exact, str]:
    reply = tr(
        "You added {sum}. But each choice can go with every choice that follows it.",
        sum=" + ".join(map(str, choices)),
    )
    return sum(choices), ADDED.reply(reply)


def three_choices_stories(draw: Draw, a: int, b: int, c: int) -> tuple[str, str]:
    """A story that asks for the total, and one that asks for `c`."""
    n = a * b * c
    return draw.one_of(
        [
            (
                tr(
                    "A menu has {a} starters, {b} main courses and {c} desserts. A meal is one of"
                    " each. How many different meals are there?",
                    a=a,
                    b=b,
                    c=c,
                ),
                tr(
                    "A menu has {a} starters, {b} main courses and some desserts. A meal is one of"
                    " each, and there are {n} different meals. How many desserts are there?",
                    a=a,
                    b=b,
                    n=n,
                ),
            ),
            (
                tr(
                    "A bicycle is sold in {a} sizes and {b} colours, with a choice of {c} saddles."
                    " Any combination can be ordered. How many different bicycles are there?",
                    a=a,
                    b=b,
                    c=c,
                ),
                tr(
                    "A bicycle is sold in {a} sizes and {b} colours, with a choice of saddles. Any"
                    " combination can be ordered, which makes {n} different bicycles. How many"
                    " saddles are there to choose from?",
                    a=a,
                    b=b,
                    n=n,
                ),
            ),
        ]
    )


def same_again(n: int) -> str:
    return REUSED.reply(tr("After the first choice, there are no longer {n} to choose from.", n=n))
