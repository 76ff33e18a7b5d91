"""Questions about a tree's paths, with the slips that students make on any tree."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, NamedTuple

from oddice.base.messages import figures, joined, sentences, tr
from oddice.chance.equations import decimal
from oddice.chance.lab.faces import COLOURS
from oddice.chance.spaces.events import Event
from oddice.chance.workings import sums
from oddice.chance.workings.working import Step
from oddice.course.making import asking
from oddice.course.making.draw import Draw
from oddice.course.making.skill import Slip
from oddice.course.making.stages import Path, Stages, named
from oddice.course.questions import Question
from oddice.course.tapping import Select

ADDED = Slip("added-along-a-branch", tr("Added along a branch"))
MISSED = Slip("missed-a-path", tr("Missed a path"))
EXTRA = Slip("path-does-not-fit", tr("Took a path that does not fit"))
EVEN = Slip("paths-equally-likely", tr("Took all paths to be equally likely"))

RED, BLUE = COLOURS[:2]
NEITHER, ONE, TWO, ALIKE, SOME = (0,), (1,), (2,), (0, 2), (1, 2)
COMPLETE = tr("Complete the tree diagram.")
HINT = tr("Find every path that fits. Multiply along a path, and add different paths.")
_NAMES = ("Maya", "Leo", "Sara", "Tom", "Nina", "Malik", "Lina", "David", "Zara", "Noah", "Mei")

Times = tuple[int, ...]
"""How often a face may come up on a path that fits."""


class Story(NamedTuple):
    """Its `events` are about how often one `face` comes up. `facts` give chances in words."""

    text: str
    stages: Stages
    face: str
    events: Mapping[Times, str]
    facts: tuple[str, ...] = ()
    reasons: Mapping[Times, Sequence[Step]] = MappingProxyType({})
    """The first steps for an event that does not say outright which paths fit it."""

    @property
    def in_full(self) -> str:
        return sentences(self.text, *self.facts)

    def reason(self, times: Times) -> Sequence[Step]:
        return self.reasons.get(times, ())

    def event(self, times: Times) -> Event:
        return self.stages.event(self.events[times], lambda path: path.count(self.face) in times)


def someone(draw: Draw) -> str:
    """No name starts with a vowel, before which French would need “qu’”."""
    return draw.one_of(_NAMES)


def picks(count: int) -> list[str]:
    return [tr("Pick {n}", n=n + 1) for n in range(count)]


def counters_held(red: int, blue: int) -> str:
    return tr("A bag holds {red} red counters and {blue} blue counters.", red=red, blue=blue)


def two_bags(red: int, blue: int, reds: int, blues: int) -> str:
    return tr(
        "Bag A holds {red} red and {blue} blue counters. Bag B holds {reds} red and {blues} blue"
        " counters.",
        red=red,
        blue=blue,
        reds=reds,
        blues=blues,
    )


TWO_COUNTERS: Mapping[Times, str] = {
    TWO: tr("both counters are red"),
    NEITHER: tr("both counters are blue"),
    ONE: tr("the counters are different colours"),
    ALIKE: tr("the counters are the same colour"),
    SOME: tr("at least one counter is red"),
}


def work_out(event: Event) -> str:
    # Translators: the event is a whole clause, such as "both counters are red".
    return tr("Work out the probability that {event}.", event=event.describe())


def stated(event: str, value: str) -> str:
    # Translators: the event is a whole clause, such as "the bus is late".
    return tr("The probability that {event} is {value}.", event=event, value=value)


def shown(stages: Stages, value: Fraction) -> str:
    return figures(decimal(value) if stages.in_decimals else str(value))


def the_rest(stages: Stages, path: Path) -> Step:
    """The step that finds the other branch at this one’s fork."""
    text = tr("The branches from one point add up to 1. Use this at each fork, as here:")
    return sums.minus(sums.number(1), stages.branch(path)).step(text)


def mistakes(stages: Stages, event: Event) -> list[tuple[asking.Exact, str]]:
    """The likeliest comes first."""
    fit = stages.fitting(event)
    even = tr(
        "You counted {fit} out of {all} paths, but the paths are not equally likely. Use the"
        " probabilities on the branches.",
        fit=len(fit),
        all=len(stages.paths),
    )
    counted = Fraction(len(fit), len(stages.paths)), EVEN.reply(even)
    if len(fit) == 1:
        return [added(stages, fit[0]), counted]
    if len(fit) > 2 and (unmixed := _unmixed(fit)):
        left_out = tr("You left out the path “{path}”, which fits too.", path=named(unmixed[0]))
        return [(event.chance - stages.chance(unmixed[0]), MISSED.reply(left_out)), counted]
    alone = {stages.chance(path): path for path in reversed(fit[:2])}
    return [*(_only(stages, path) for path in reversed(alone.values())), counted]


def added(stages: Stages, path: Path) -> tuple[Fraction, str]:
    terms = joined(" + ", (stages.written(path[: n + 1]) for n in range(len(path))))
    reply = tr(
        "You added: {sum}. Every step of a path must happen, which is less likely than any one of"
        " them. Multiply along it.",
        sum=terms,
    )
    return sum(stages.weights(path), Fraction()), ADDED.reply(reply)


def _only(stages: Stages, path: Path) -> tuple[Fraction, str]:
    reply = tr(
        "{value} is the probability of just one path, such as “{path}”. What else fits?",
        value=shown(stages, stages.chance(path)),
        path=named(path),
    )
    return stages.chance(path), MISSED.reply(reply)


def _unmixed(paths: list[Path]) -> list[Path]:
    return [path for path in paths if len(set(path)) == 1]


def chance(
    text: str, stages: Stages, event: Event, slips: asking.Mistakes, hint: str, **others: Any
) -> Question:
    """With no `picture`, a paper leaves room to draw the tree."""
    others.setdefault("worked", stages.working(event))
    return asking.chance(
        sentences(text, work_out(event)),
        event,
        slips,
        hint,
        written=decimal(event.chance) if stages.in_decimals else "",
        sketch="picture" not in others,
        **others,
    )


def select(text: str, stages: Stages, event: Event) -> Question:
    """The event has two paths or more."""
    fit, said = stages.fitting(event), event.describe()
    unmixed, unfit = _unmixed(fit), stages.fitting(~event)[0]
    fewer = [path for path in fit if path != unmixed[-1]] if unmixed else fit[:1]
    missed = tr("All that you marked fit “{event}”, but so does another path.", event=said)
    extra = tr("Look again at “{path}”. Does it fit “{event}”?", path=named(unfit), event=said)
    prompt = tr("Mark every path that you need for the probability that {event}.", event=said)
    found = tr(
        "Follow each path from left to right. These fit “{event}”: {paths}. So the number of paths"
        " is:",
        event=said,
        paths=joined("; ", map(named, fit)),
    )
    tree = stages.tree(lit=fit)
    return Select(
        sentences(text, prompt),
        tree,
        wrong=(
            (stages.tree(lit=fewer), MISSED.reply(missed)),
            (stages.tree(lit=[*fit, unfit]), EXTRA.reply(extra)),
        ),
        hint=tr("Read each path from left to right, and say what happens on it. Does that fit?"),
        worked=asking.in_steps(prompt, sums.number(len(fit)).step(found), diagram=tree),
    )
