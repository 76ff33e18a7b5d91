"""Stories of a cause and a sign of it: trees whose second stage depends on their first."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from oddice.base.messages import figures, sentences, tr, trc
from oddice.chance.spaces.events import Event
from oddice.chance.spaces.space import Space
from oddice.course.making import asking, paths
from oddice.course.making.draw import Draw
from oddice.course.making.stages import Stages

LATE, ON_TIME = trc("a bus or train", "late"), trc("a bus or train", "on time")
FAULTY, SOUND = trc("a bolt", "faulty"), trc("a bolt", "not faulty")
PICK_A_BOLT = tr("One bolt is chosen at random.")
IS_FAULTY = tr("the bolt is faulty")


class Causes(NamedTuple):
    """The first branch of the tree is the cause, and the first of each later fork is the sign."""

    about: str
    rates: str
    pick: str
    stages: Stages
    clauses: tuple[str, str, str]
    """They say that the cause is there, that the sign is, and that the sign is not."""

    @property
    def in_full(self) -> str:
        return sentences(self.about, self.rates, self.pick)

    @property
    def cause(self) -> Event:
        return self.stages.event(self.clauses[0], lambda path: path[0] == self.stages.paths[0][0])

    def sign(self, is_there: bool = True) -> Event:
        face = self.stages.paths[0 if is_there else 1][1]
        return self.stages.event(self.clauses[1 if is_there else 2], lambda path: path[1] == face)


def percent(n: int) -> str:
    return figures(f"{n}%")


def _staged(
    titles: Sequence[str], causes: Sequence[str], signs: Sequence[str], *percents: int
) -> Stages:
    base, hit, false = percents
    rates = {causes[0]: hit, causes[1]: false}
    space = Space({causes[0]: base, causes[1]: 100 - base})
    space = space.then(lambda cause: {signs[0]: rates[cause], signs[1]: 100 - rates[cause]})
    return Stages(space, titles, in_decimals=True)


def _percents(base: int, hit: int, false: int) -> dict[str, str]:
    return {"base": percent(base), "hit": percent(hit), "false": percent(false)}


def spam(draw: Draw, is_easy: bool = False) -> Causes:
    step = 10 if is_easy else 5
    rates = draw.between(10, 40, step), draw.between(70, 95, step), draw.between(step, 20, step)
    return Causes(
        tr("A filter tries to block spam emails, but it makes mistakes."),
        tr(
            "{base} of all emails are spam. The filter blocks {hit} of the spam, and {false} of"
            " the other emails.",
            **_percents(*rates),
        ),
        tr("One email is chosen at random."),
        _staged(
            (tr("Email"), tr("Filter")),
            (trc("an email", "spam"), trc("an email", "not spam")),
            (trc("an email", "blocked"), trc("an email", "let through")),
            *rates,
        ),
        (tr("the email is spam"), tr("the email is blocked"), tr("the email is let through")),
    )


def allergy(draw: Draw, is_easy: bool = False) -> Causes:
    if is_easy:
        rates = draw.one_of((5, 10, 20, 25)), draw.between(70, 90, 10), draw.one_of((10, 20))
    else:
        rates = draw.between(2, 12), draw.between(80, 95, 5), draw.between(5, 20, 5)
    return Causes(
        tr("A clinic tests people for an allergy. The test is not always right."),
        tr(
            "{base} of the people have the allergy. The test is positive for {hit} of those who"
            " have it, and for {false} of those who do not.",
            **_percents(*rates),
        ),
        tr("One of the people is chosen at random."),
        _staged(
            (trc("a stage", "Person"), trc("at a clinic", "Test")),
            (trc("a branch", "allergy"), trc("a branch", "no allergy")),
            (trc("a test", "positive"), trc("a test", "negative")),
            *rates,
        ),
        (tr("this person has the allergy"), tr("the test is positive"), tr("the test is negative")),
    )


def bolts(draw: Draw, is_easy: bool = False) -> Causes:
    if is_easy:
        rates = draw.between(20, 60, 10), draw.between(15, 25, 5), draw.one_of((5, 10))
    else:
        rates = draw.between(10, 45, 5), draw.between(5, 12), draw.between(1, 4)
    return Causes(
        tr("A factory makes bolts on two machines, an old one and a new one."),
        tr(
            "The old machine makes {base} of the bolts. {hit} of its bolts are faulty, and so are"
            " {false} of those from the new machine.",
            **_percents(*rates),
        ),
        PICK_A_BOLT,
        _staged(
            (tr("Machine"), tr("Bolt")),
            (trc("a machine", "old"), trc("a machine", "new")),
            (FAULTY, SOUND),
            *rates,
        ),
        (tr("the bolt comes from the old machine"), IS_FAULTY, tr("the bolt is not faulty")),
    )


def rain(draw: Draw) -> Causes:
    rates = draw.between(15, 45, 5), draw.between(30, 70, 10), draw.between(5, 25, 5)
    base, hit, false = (asking.decimal(Fraction(rate, 100)) for rate in rates)
    rains = tr("it rains")
    return Causes(
        tr("{name} takes the bus to school tomorrow.", name=paths.someone(draw)),
        sentences(
            paths.stated(rains, base),
            late_in_rain(hit),
            tr(
                "If it does not rain, the probability that the bus is late is {value}.", value=false
            ),
        ),
        "",
        _staged(
            (tr("Weather"), tr("Bus")),
            (trc("a branch", "rain"), trc("a branch", "no rain")),
            (LATE, ON_TIME),
            *rates,
        ),
        (rains, tr("the bus is late"), tr("the bus is on time")),
    )


def late_in_rain(value: str) -> str:
    return tr("If it rains, the probability that the bus is late is {value}.", value=value)


IN_PERCENTS: tuple[Callable[[Draw, bool], Causes], ...] = (spam, allergy, bolts)
