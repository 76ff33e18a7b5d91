"""The slips, and what the levels share."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from oddice.base.messages import tr
from oddice.chance.spaces.events import Event
from oddice.chance.workings.working import Working
from oddice.course.making import asking
from oddice.course.making.asking import Exact
from oddice.course.making.draw import need
from oddice.course.making.singles import Kind
from oddice.course.making.skill import Slip
from oddice.course.questions import Question

ODDS = Slip("wanted-over-unwanted", tr("Wanted over unwanted"))
KINDS = Slip("kinds-equally-likely", tr("Took every kind to be equally likely"))
OPPOSITE = Slip("opposite-event", tr("Gave the chance of the opposite"))
MISCOUNTED = Slip("miscounted", tr("Miscounted the outcomes that fit"))
OLD_TOTAL = Slip("old-total", tr("Kept the total after the bag changed"))
WHOLE = Slip("whole-for-part", tr("Gave the whole instead of the part"))

_COUNT = tr("How many outcomes fit? How many are there in all?")


def over_unwanted(fit: int, total: int) -> tuple[Exact, str]:
    need(0 < fit < total)
    words = tr(
        "You divided by the ones that don’t fit ({n}). Divide by all of them.", n=total - fit
    )
    return Fraction(fit, total - fit), ODDS.reply(words)


def _opposite(fit: int, total: int) -> list[tuple[Exact, str]]:
    words = tr("That is the chance that it does not happen. Count the ones that fit.")
    return [(Fraction(total - fit, total), OPPOSITE.reply(words))] * (2 * fit != total)


def by_kinds(kinds: int, wanted: int = 1) -> tuple[Exact, str]:
    words = tr("There are {n} kinds, but not the same number of each. Count one by one.", n=kinds)
    return Fraction(wanted, kinds), KINDS.reply(words)


def _by_list(event: Event) -> Working:
    """The first step is put more simply than the engine puts it for a bag."""
    own = event.working("list")
    first, *others = own.steps
    words = tr("Count all the outcomes. They are equally likely.")
    return replace(own, steps=(first._replace(text=words), *others))


def ask_chance(
    prompt: str,
    event: Event,
    total: int,
    *others: tuple[Exact, str],
    hint: str = _COUNT,
    **more: Any,
) -> Question:
    """The event is of one part, which has `total` equally likely outcomes."""
    fit = int(event.chance * total)
    mistakes = [over_unwanted(fit, total), *others, *_opposite(fit, total)][:3]
    more.setdefault("worked", lambda: _by_list(event))
    more.setdefault("written", f"{fit}/{total}")
    return asking.chance(prompt, event, mistakes, hint, **more)


def ask_colour(colour: str) -> str:
    return tr("What is the probability that the counter is {colour}?", colour=colour)


def at_the_edge(kind: Kind, numbers: Sequence[int]) -> list[tuple[Exact, str]]:
    if kind.edge is None or kind.edge not in numbers:
        return []
    fit = sum(kind.fits(one) != (one == kind.edge) for one in numbers)
    words = tr("Look again at the number {n}. Does it fit “{event}”?", n=kind.edge, event=kind.name)
    return [(Fraction(fit, len(numbers)), MISCOUNTED.reply(words))]
