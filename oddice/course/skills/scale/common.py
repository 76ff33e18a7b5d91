"""The slips, and what the levels share."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from oddice.base.messages import sentences, tr, trc
from oddice.chance.diagrams import Listing
from oddice.chance.spaces.events import Event
from oddice.chance.workings.sums import ratio
from oddice.chance.workings.working import Step
from oddice.course.blanks import Blank
from oddice.course.making import asking
from oddice.course.making.draw import Draw, need
from oddice.course.making.skill import Slip
from oddice.course.questions import Choice, Question
from oddice.course.tapping import OnTheLine
from oddice.drawing.likelihood import word_for

EVENS = Slip("uncertain-is-evens", tr("Took anything uncertain for an even chance"))
ENDS = Slip("ends-of-the-scale", tr("Misused “impossible” or “certain”"))
SIDE = Slip("wrong-side-of-half", tr("On the wrong side of one half"))
COUNTS = Slip("counts-not-shares", tr("Compared counts, not shares"))
RANGE = Slip("outside-the-scale", tr("Unsure what a probability can be"))
MISCOUNTED = Slip("miscounted", tr("Miscounted the outcomes that fit"))

_HALF = Fraction(1, 2)
WORDS = {
    trc("how likely", "Impossible"): tr("Impossible means that it can never happen."),
    trc("how likely", "Unlikely"): tr("Unlikely means more than 0, but less than half."),
    trc("how likely", "Even chance"): tr("An even chance is exactly half. It is not just “maybe”."),
    trc("how likely", "Likely"): tr("Likely means more than half, but less than 1."),
    trc("how likely", "Certain"): tr("Certain means that it must happen every time."),
}
PLACE = tr("Put each event on the line, at its probability.")
_LINE_HINT = tr("0 is impossible, and 1 is certain. How many of the outcomes fit each event?")
HALF_HINT = tr("Can it happen? Must it? If it only might, compare it with one half.")


def so_many(draw: Draw, total: int) -> int:
    """Out of an even total. Each word is as often right as the others.

    None is just off a half, where "even chance" would be a fair description too.
    """
    few = draw.between(1, total * 3 // 8)
    return draw.one_of((0, few, total // 2, total - few, total))


def in_a_word(
    story: str, chance: Fraction, fact: str, step: Step, in_decimals: bool = False, **others: Any
) -> Question:
    """The words keep the order of the scale. `fact` follows each wrong one's meaning."""
    ask, answer = tr("Choose the best description."), word_for(chance)
    right, options = list(WORDS).index(answer), {}
    for place, (word, meaning) in enumerate(WORDS.items()):
        slip = ENDS if {place, right} & {0, 4} else EVENS if place == 2 else SIDE
        options[word] = "" if place == right else slip.reply(sentences(meaning, fact))
    last = step._replace(text=sentences(step.text, WORDS[answer]))
    worked = asking.in_steps(ask, last, is_a_chance=True, in_decimals=in_decimals)
    return Choice(sentences(story, ask), options, answer, hint=HALF_HINT, worked=worked, **others)


def _counted(event: Event, total: int) -> Step:
    words = tr(
        "Count the outcomes that fit “{event}”, out of {n}.", event=event.describe(), n=total
    )
    return ratio(int(event.chance * total), total).step(words)


def word_for_event(story: str, event: Event, total: int, **others: Any) -> Question:
    fact = tr("How many of the {n} outcomes fit?", n=total)
    return in_a_word(story, event.chance, fact, _counted(event, total), **others)


def place_for(name: str, chance: Fraction) -> Blank:
    mistakes = {}
    if chance != _HALF:
        words = tr(
            "“{event}” goes in the other half of the line. The more likely, the nearer to 1.",
            event=name,
        )
        mistakes[1 - chance] = SIDE.reply(words)
        words = tr("The middle is for exactly half. Is “{event}” exactly half?", event=name)
        mistakes[_HALF] = (EVENS if 0 < chance < 1 else ENDS).reply(words)
    return Blank(chance, mistakes=mistakes)


def on_the_line(
    story: str, events: Sequence[Event], total: int, diagram: Listing | None = None, **others: Any
) -> Question:
    need(len({event.chance for event in events}) == len(events))
    return OnTheLine(
        sentences(story, PLACE),
        {one.describe(): place_for(one.describe(), one.chance) for one in events},
        steps=total,
        hint=_LINE_HINT,
        worked=asking.in_steps(PLACE, *(_counted(one, total) for one in events), diagram=diagram),
        **others,
    )
